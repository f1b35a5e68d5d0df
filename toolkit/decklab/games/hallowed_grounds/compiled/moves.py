"""What each action does."""

from decklab.engine.actions import NO_ACTION, side_of, subject_of, target_of, verb_of
from decklab.engine.compiling import inline, kernel
from decklab.engine.tabletop import play_from_hand
from decklab.games.hallowed_grounds.compiled.board import (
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
from decklab.games.hallowed_grounds.compiled.state import (
    ATTACK_BRAVE,
    ATTACK_SITE,
    CASTLE_FELL,
    CASTLE_SITE,
    END_TURN,
    MOVE,
    PLAY_BRAVE,
    PLAY_GROUND,
    Game,
    Player,
    Wounds,
)
from decklab.games.hallowed_grounds.compiled.turns import eliminate, start_turn


@inline
def _play_brave(game: Game, player: Player, kind: int, site: int) -> None:
    card, brave = player.cards[kind], player.braves[player.brave_count]
    brave.kind, brave.attack, brave.defense, brave.cost = kind, card.attack, card.defense, card.cost
    brave.wounds.turn = 0
    enter(player, brave, site)
    able = game.rules.ready_on_arrival & can_act(game, player.sites[site])
    make_ready(game, player.brave_count, able)
    player.brave_count += 1


@kernel
def _rescue(game: Game, player: Player, kind: int, site: int) -> None:
    lay_ground(player, player.sites[site], kind)
    for index in range(player.brave_count):
        make_ready(game, index, player.braves[index].site == site)


@inline
def _wound(game: Game, wounds: Wounds, attack: int) -> int:
    """The total against a target, with one more attack."""
    total = attack + wounds_now(game, wounds) * game.rules.attacks_combine
    wounds.turn, wounds.total = game.turn, total
    return total


@inline
def _attack_brave(game: Game, owner: Player, index: int, attack: int) -> bool:
    brave = owner.braves[index]
    falls = _wound(game, brave.wounds, attack) > brave.defense
    if falls:
        discard_brave(owner, index)
    return falls


@inline
def _attack_ground(game: Game, owner: Player, index: int, attack: int) -> bool:
    site = owner.sites[index]
    falls = _wound(game, site.wounds, attack) > owner.cards[site.kind].defense + site.guard
    if falls:
        discard_ground(owner, index)
    return falls


@inline
def _attack_castle(game: Game, side: int, attack: int) -> bool:
    owner = game.players[side]
    castle = owner.sites[CASTLE_SITE]
    paid = owner.life_lost * ((castle.wounds.turn == game.turn) & game.rules.attacks_combine)
    owner.life_lost = max(paid, _wound(game, castle.wounds, attack) - castle.guard)
    owner.life -= owner.life_lost - paid
    if owner.life <= 0:
        eliminate(game, side, CASTLE_FELL)
    return owner.life <= 0


@inline
def _attack(game: Game, action: int) -> None:
    attack = spend(game, subject_of(action)).attack
    side, target = side_of(action), target_of(action)
    if verb_of(action) == ATTACK_BRAVE:
        fell = _attack_brave(game, game.players[side], target, attack)
    elif target == CASTLE_SITE:
        fell = _attack_castle(game, side, attack)
    else:
        fell = _attack_ground(game, game.players[side], target, attack)
    game.last_attack = NO_ACTION if fell else action


@inline
def apply(game: Game, action: int) -> None:
    verb, subject, target = verb_of(action), subject_of(action), target_of(action)
    if verb >= ATTACK_SITE:
        _attack(game, action)
        return
    player = game.players[game.to_move]
    game.last_attack, game.hand_is_idle = NO_ACTION, False
    if verb == END_TURN:
        start_turn(game, game.after[game.to_move])
    elif verb == MOVE:
        brave = spend(game, subject)
        leave(player, brave)
        enter(player, brave, target)
    else:
        kind = play_from_hand(player.hand, player.usage, subject)
        if verb == PLAY_BRAVE:
            _play_brave(game, player, kind, target)
        elif verb == PLAY_GROUND:
            lay_ground(player, open_site(player), kind)
        else:
            _rescue(game, player, kind, target)
