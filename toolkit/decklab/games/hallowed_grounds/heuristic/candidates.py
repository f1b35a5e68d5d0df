"""The moves a search tries. One attack stands for its target: the scripted player finishes it."""

from decklab.engine.actions import Actions, make_action, offer, offer_if_legal
from decklab.games.hallowed_grounds.heuristic.decisions import strike
from decklab.games.hallowed_grounds.heuristic.forces import possible_totals
from decklab.games.hallowed_grounds.rules.legal import can_target, card_action, move_action
from decklab.games.hallowed_grounds.rules.state import CASTLE_SITE, Move, Player, Type, View
from decklab.jit.kernels import kernel


@kernel
def _has_earlier_twin(player: Player, index: int) -> bool:
    brave = player.braves[index]
    for earlier in range(index):
        other = player.braves[earlier]
        if other.card == brave.card and other.site == brave.site:
            return True
    return False


@kernel
def _offer_strike(view: View, aim: int, actions: Actions) -> None:
    offer_if_legal(actions, strike(view, aim, possible_totals(view)))


@kernel
def _offer_attacks(view: View, side: int, actions: Actions) -> None:
    owner = view.players[side]
    for index, site in enumerate(owner.sites):
        if site.type != Type.STRANDED:
            _offer_strike(view, make_action(Move.ATTACK_SITE, 0, index, side), actions)
    for index in range(owner.braves.count):
        if can_target(view, owner, index) and not _has_earlier_twin(owner, index):
            _offer_strike(view, make_action(Move.ATTACK_BRAVE, 0, index, side), actions)


@kernel
def list_candidates(view: View, actions: Actions) -> None:
    player = view.players[view.board.to_move]
    offer(actions, Move.END_TURN)
    for choice in range(view.hand.choices.count):
        for index in range(player.sites.count):
            offer_if_legal(actions, card_action(view, player, choice, index))
    for ready in range(view.board.ready.count):
        offer_if_legal(actions, move_action(view, player, ready, CASTLE_SITE))
    if view.board.ready.count and view.board.may_attack:
        for side in range(view.rules.seats):
            if side != view.board.to_move:
                _offer_attacks(view, side, actions)
