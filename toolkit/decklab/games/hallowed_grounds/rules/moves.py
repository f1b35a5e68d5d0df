"""What each action does."""

from decklab.engine.actions import NO_ACTION, side_of, subject_of, target_of, verb_of
from decklab.engine.events import turn_ends
from decklab.engine.zones import play_from_hand
from decklab.games.hallowed_grounds.rules import events
from decklab.games.hallowed_grounds.rules.board import (
    can_act,
    discard_brave,
    discard_ground,
    enter,
    lay_ground,
    leave,
    make_ready,
    open_site,
    spend,
    wounds_now,
)
from decklab.games.hallowed_grounds.rules.state import (
    CASTLE_SITE,
    Brave,
    Ending,
    Game,
    Move,
    Player,
    Wounds,
)
from decklab.games.hallowed_grounds.rules.turns import eliminate, start_turn
from decklab.jit.kernels import inline, kernel


@inline
def _play_brave(game: Game, player: Player, number: int, site: int) -> None:
    events.brave_played(player, number, site)
    card, brave = game.cards[number], player.braves[player.braves.count]
    brave.card, brave.wounds.turn = number, 0
    brave.attack, brave.defense, brave.cost = card.attack, card.defense, card.cost
    enter(player, brave, site)
    able = game.rules.ready_on_arrival & can_act(game, player.sites[site])
    make_ready(game, player.braves.count, able)
    player.braves.count += 1


@kernel
def _rescue(game: Game, player: Player, number: int, site: int) -> None:
    events.ground_played(game, player, number, site)
    lay_ground(game, player, player.sites[site], number)
    for index, brave in enumerate(player.braves):
        make_ready(game, index, brave.site == site)


@inline
def _wound(game: Game, wounds: Wounds, attack: int) -> int:
    """The total against a target, with one more attack."""
    total = attack + wounds_now(game, wounds) * game.rules.attacks_combine
    wounds.turn, wounds.total = game.board.turn, total
    return total


@inline
def _attack_brave(game: Game, owner: Player, index: int, attacker: Brave) -> bool:
    brave = owner.braves[index]
    falls = _wound(game, brave.wounds, attacker.attack) > brave.defense
    events.brave_hit(owner, index, attacker, falls)
    if falls:
        discard_brave(owner, index)
    return falls


@inline
def _attack_ground(game: Game, owner: Player, index: int, attacker: Brave) -> bool:
    site = owner.sites[index]
    falls = _wound(game, site.wounds, attacker.attack) > game.cards[site.card].defense + site.guard
    events.ground_hit(owner, index, attacker, falls)
    if falls:
        discard_ground(game, owner, index)
    return falls


@inline
def _attack_castle(game: Game, owner: Player, attacker: Brave) -> bool:
    castle = owner.sites[CASTLE_SITE]
    paid = owner.life_lost * ((castle.wounds.turn == game.board.turn) & game.rules.attacks_combine)
    owner.life_lost = max(paid, _wound(game, castle.wounds, attacker.attack) - castle.guard)
    owner.life -= owner.life_lost - paid
    events.castle_hit(owner, attacker, owner.life_lost - paid)
    if owner.life <= 0:
        eliminate(game, owner.place, Ending.CASTLE)
    return owner.life <= 0


@inline
def _attack(game: Game, action: int) -> None:
    events.attacked(game, action)
    attacker = spend(game, subject_of(action))
    owner, target = game.players[side_of(action)], target_of(action)
    if verb_of(action) == Move.ATTACK_BRAVE:
        fell = _attack_brave(game, owner, target, attacker)
    elif target == CASTLE_SITE:
        fell = _attack_castle(game, owner, attacker)
    else:
        fell = _attack_ground(game, owner, target, attacker)
    game.board.last_attack = NO_ACTION if fell else action


@inline
def apply(game: Game, action: int) -> None:
    verb, subject, target = verb_of(action), subject_of(action), target_of(action)
    if verb >= Move.ATTACK_SITE:
        _attack(game, action)
        return
    board = game.board
    player = game.players[board.to_move]
    board.last_attack = NO_ACTION
    board.peaceful_actions += 1
    if verb == Move.END_TURN:
        turn_ends(board.to_move)
        start_turn(game, board.after[board.to_move])
    elif verb == Move.MOVE:
        events.brave_moved(player, board.ready[subject], target)
        brave = spend(game, subject)
        leave(player, brave)
        enter(player, brave, target)
    else:
        number = play_from_hand(player, game.hands[board.to_move], subject)
        if verb == Move.PLAY_BRAVE:
            _play_brave(game, player, number, target)
        elif verb == Move.PLAY_GROUND:
            events.ground_played(game, player, number, player.sites.count)
            lay_ground(game, player, open_site(player), number)
        else:
            _rescue(game, player, number, target)
