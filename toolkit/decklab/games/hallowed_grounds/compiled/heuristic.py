"""The scripted player. It wins if it can, builds its board, survives, then trades or races.

It sees the boards, its own hand, and how many cards the others hold.
"""

from decklab.engine.actions import NO_ACTION, make_action, side_of, target_of, verb_of
from decklab.engine.compiling import inline, kernel
from decklab.engine.dice import Dice, roll
from decklab.games.hallowed_grounds.compiled.deploy import develop, post_guard
from decklab.games.hallowed_grounds.compiled.forces import (
    OUT_OF_REACH,
    attacker_for,
    muster,
    needed_against,
    price,
    ready_brave,
    strongest,
    threat_from,
)
from decklab.games.hallowed_grounds.compiled.legal import move_action
from decklab.games.hallowed_grounds.compiled.lethal import lethal_action
from decklab.games.hallowed_grounds.compiled.state import (
    ATTACK_SITE,
    CASTLE_SITE,
    END_TURN,
    Game,
    Player,
    Style,
)
from decklab.games.hallowed_grounds.compiled.targets import best_target, cuttable_attack


@inline
def strike(game: Game, aim: int, power: int, totals: int) -> int:
    """An attack on the target of `aim` by the right Brave, unless the target is out of reach."""
    verb, target, side = verb_of(aim), target_of(aim), side_of(aim)
    if verb == ATTACK_SITE and target == CASTLE_SITE:
        ready = strongest(game)
        guard = game.players[side].sites[CASTLE_SITE].guard
        futile = ready_brave(game, ready).attack <= guard * (not game.rules.attacks_combine)
        return NO_ACTION if futile else make_action(verb, ready, target, side)
    needed = needed_against(game, game.players[side], verb, target)
    cost = price(game, needed, power, totals)
    if cost == OUT_OF_REACH:
        return NO_ACTION
    return make_action(verb, attacker_for(game, needed, cost), target, side)


@kernel
def _retreat(game: Game, player: Player, side: int, by_kills: int) -> int:
    """Move a Brave into the Castle, if guards and kills together can stop a lethal attack."""
    action, best, by_guards, room = NO_ACTION, 0.0, 0, player.sites[CASTLE_SITE].room
    for ready in range(game.ready_count):
        brave, move = ready_brave(game, ready), move_action(game, player, ready, CASTLE_SITE)
        if move == NO_ACTION:
            continue
        if brave.cost <= room:
            by_guards, room = by_guards + brave.defense, room - brave.cost
        merit = brave.defense / (1 + brave.attack)
        if merit > best:
            action, best = move, merit
    guard = player.sites[CASTLE_SITE].guard + by_guards
    saved = threat_from(game, game.players[side], guard) - by_kills < player.life
    return action if saved else NO_ACTION


@inline
def _opponents(game: Game, dice: Dice) -> tuple[int, int]:
    """Both opponents in random order, so that no tie favours a seat; the only one twice."""
    first = game.after[game.to_move]
    if game.survivors == 2:
        return first, first
    second = game.after[first]
    return (first, second) if roll(dice, 2) else (second, first)


@inline
def _unseen_attack(game: Game, style: Style, enemy: Player) -> float:
    """What an opponent may add to their next attack, judged by their deck list and their board."""
    room = 0
    for index in range(1, enemy.site_count):
        room = max(room, enemy.sites[index].room)
    has_room = room * enemy.attack_per_area >= enemy.typical_attack
    per_card = style.unseen_with_room if has_room else style.unseen_without_room
    braves = max(0.0, style.unseen_draw + per_card * enemy.hand.count)
    return braves * enemy.typical_attack * game.rules.ready_on_arrival


@kernel
def _holds_back(game: Game, style: Style, player: Player, enemy: Player) -> bool:
    if enemy.brave_count or not game.rules.ready_on_arrival:
        return False
    if player.library.count < game.seats * style.patience:
        return False
    attack = area = 0
    for choice in range(player.hand.choices):
        kind = player.hand.kinds[choice]
        card, copies = player.cards[kind], player.hand.copies[kind]
        attack += card.attack * copies
        area += card.area * min(copies, card.capacity)
    return min(attack, area * player.attack_per_area) < style.worth_committing * enemy.life


@inline
def _fight(game: Game, style: Style, first: int, second: int, power: int, totals: int) -> int:
    """With the board built: guard if need be, attack, and post spare Braves in the Castle."""
    player = game.players[game.to_move]
    guard = player.sites[CASTLE_SITE].guard
    worst, threat = first, threat_from(game, game.players[first], guard)
    if second != first and threat_from(game, game.players[second], guard) > threat:
        worst, threat = second, threat_from(game, game.players[second], guard)
    unseen = _unseen_attack(game, style, game.players[worst])
    excess, feared = int(threat + style.wariness * unseen) - player.life + 1, threat + unseen
    action = NO_ACTION
    if excess > 0 and game.ready_count:
        by_kills = cuttable_attack(game, game.players[worst], power, totals)
        if by_kills < excess:
            action = post_guard(game, player, 0)
            action = _retreat(game, player, worst, by_kills) if action == NO_ACTION else action
    if action == NO_ACTION and power and game.may_attack:
        if excess > 0:
            first = second = worst
        aim = best_target(game, style, first, second, feared, excess > 0, power, totals)
        if aim != NO_ACTION:
            action = strike(game, aim, power, totals)
    if action == NO_ACTION:
        pressed = excess > 0 or feared > style.guard_threat * player.life
        action = post_guard(game, player, 0 if pressed else style.reserve)
    return END_TURN if action == NO_ACTION else action


@inline
def _prepare(game: Game, style: Style, first: int, second: int, power: int) -> int:
    """What comes before any fighting: a lethal, holding back, or a card for the board."""
    player, action = game.players[game.to_move], NO_ACTION
    if game.may_attack:
        action = lethal_action(game, first, power)
        if action == NO_ACTION and second != first:
            action = lethal_action(game, second, power)
    if action != NO_ACTION:
        return action
    uncommitted = (player.site_count == 1) & (game.turn <= game.seats * style.patience)
    waits = uncommitted and _holds_back(game, style, player, game.players[first])
    if waits and _holds_back(game, style, player, game.players[second]):
        return END_TURN
    return develop(game, player, style)


@kernel
def scripted_action(game: Game, style: Style, dice: Dice) -> int:
    power, totals = muster(game)
    if game.last_attack != NO_ACTION and power:
        action = strike(game, game.last_attack, power, totals)
        if action != NO_ACTION:
            return action
    first, second = _opponents(game, dice)
    if not game.hand_is_idle:
        action = _prepare(game, style, first, second, power)
        if action != NO_ACTION:
            return action
        game.hand_is_idle = True
    return _fight(game, style, first, second, power, totals)
