"""The moves a search tries. One attack stands for its target: the scripted player finishes it."""

from decklab.engine.actions import Actions, make_action, offer, offer_if_legal
from decklab.engine.compiling import kernel
from decklab.games.hallowed_grounds.compiled.forces import muster
from decklab.games.hallowed_grounds.compiled.heuristic import strike
from decklab.games.hallowed_grounds.compiled.legal import (
    can_target,
    card_action,
    move_action,
)
from decklab.games.hallowed_grounds.compiled.state import (
    ATTACK_BRAVE,
    ATTACK_SITE,
    CASTLE_SITE,
    END_TURN,
    STRANDED,
    Game,
    Player,
)


@kernel
def _has_earlier_twin(player: Player, index: int) -> bool:
    brave = player.braves[index]
    for earlier in range(index):
        other = player.braves[earlier]
        if other.kind == brave.kind and other.site == brave.site:
            return True
    return False


@kernel
def _offer_strike(game: Game, aim: int, actions: Actions) -> None:
    power, totals = muster(game)
    offer_if_legal(actions, strike(game, aim, power, totals))


@kernel
def _offer_attacks(game: Game, side: int, actions: Actions) -> None:
    owner = game.players[side]
    for index in range(owner.site_count):
        if owner.sites[index].type != STRANDED:
            _offer_strike(game, make_action(ATTACK_SITE, 0, index, side), actions)
    for index in range(owner.brave_count):
        if can_target(game, owner, index) and not _has_earlier_twin(owner, index):
            _offer_strike(game, make_action(ATTACK_BRAVE, 0, index, side), actions)


@kernel
def list_candidates(game: Game, actions: Actions) -> None:
    player = game.players[game.to_move]
    offer(actions, END_TURN)
    for choice in range(player.hand.choices):
        for index in range(player.site_count):
            offer_if_legal(actions, card_action(game, player, choice, index))
    for ready in range(game.ready_count):
        offer_if_legal(actions, move_action(game, player, ready, CASTLE_SITE))
    if game.ready_count and game.may_attack:
        for side in range(game.seats):
            if side != game.to_move:
                _offer_attacks(game, side, actions)
