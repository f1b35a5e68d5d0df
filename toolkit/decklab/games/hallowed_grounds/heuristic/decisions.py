"""The scripted player. It wins if it can, builds its board, survives, then trades or races."""

from decklab.engine.actions import NO_ACTION, make_action, side_of, target_of, verb_of
from decklab.engine.dice import Dice, roll
from decklab.games.hallowed_grounds.heuristic.deploy import develop, post_guard, sturdiness
from decklab.games.hallowed_grounds.heuristic.forces import (
    OUT_OF_REACH,
    attacker_for,
    needed_against,
    possible_totals,
    price,
    ready_attack,
    ready_brave,
    strongest,
    threat_from,
)
from decklab.games.hallowed_grounds.heuristic.lethal import lethal_action
from decklab.games.hallowed_grounds.heuristic.memory import Memory
from decklab.games.hallowed_grounds.heuristic.targets import best_target, cuttable_attack
from decklab.games.hallowed_grounds.rules.legal import move_action
from decklab.games.hallowed_grounds.rules.state import CASTLE_SITE, Move, Player, Type, View
from decklab.jit.kernels import inline, kernel


@inline
def strike(view: View, aim: int, totals: int) -> int:
    """An attack on the target of `aim` by the right Brave, unless the target is out of reach."""
    verb, target, side = verb_of(aim), target_of(aim), side_of(aim)
    if verb == Move.ATTACK_SITE and target == CASTLE_SITE:
        ready = strongest(view)
        guard = view.players[side].sites[CASTLE_SITE].guard
        futile = ready_brave(view, ready).attack <= guard * (not view.rules.attacks_combine)
        return NO_ACTION if futile else make_action(verb, ready, target, side)
    needed = needed_against(view, view.players[side], verb, target)
    cost = price(view, needed, totals)
    if cost == OUT_OF_REACH:
        return NO_ACTION
    return make_action(verb, attacker_for(view, needed, cost), target, side)


@kernel
def _retreat(view: View, memory: Memory, player: Player, side: int, by_kills: int) -> int:
    """Move a Brave into the Castle, if guards and kills together can stop a lethal attack."""
    action, best, by_guards, room = NO_ACTION, 0.0, 0, player.sites[CASTLE_SITE].room
    for ready in range(view.board.ready.count):
        brave, move = ready_brave(view, ready), move_action(view, player, ready, CASTLE_SITE)
        if move == NO_ACTION:
            continue
        if brave.cost <= room:
            by_guards, room = by_guards + brave.defense, room - brave.cost
        merit = sturdiness(brave.attack, brave.defense, memory.units)
        if merit > best:
            action, best = move, merit
    guard = player.sites[CASTLE_SITE].guard + by_guards
    saved = threat_from(view, view.players[side], guard) - by_kills < player.life
    return action if saved else NO_ACTION


@inline
def _opponents(view: View, dice: Dice) -> tuple[int, int]:
    """Both opponents in random order, so that no tie favours a seat; the only one twice."""
    first = view.board.after[view.board.to_move]
    if view.board.survivors == 2:
        return first, first
    second = view.board.after[first]
    return (first, second) if roll(dice, 2) else (second, first)


@inline
def _unseen_attack(view: View, memory: Memory, enemy: Player) -> float:
    """What an opponent may add to their next attack, judged by their deck list and their board."""
    style, deck, room = memory.style, memory.decks[enemy.place], 0
    for index in range(1, enemy.sites.count):
        room = max(room, enemy.sites[index].room)
    has_room = room * deck.attack_per_area >= deck.typical_attack
    per_card = style.unseen_with_room if has_room else style.unseen_without_room
    braves = max(0.0, style.unseen_draw + per_card * enemy.hand_size)
    return braves * deck.typical_attack * view.rules.ready_on_arrival


@kernel
def _holds_back(view: View, memory: Memory, player: Player, enemy: Player) -> bool:
    if enemy.braves.count or not view.rules.ready_on_arrival:
        return False
    if player.library_size < view.rules.seats * memory.style.patience:
        return False
    attack = cost = area = 0
    for number in view.hand.choices:
        card, copies = view.cards[number], view.hand.copies[number]
        attack += card.attack * copies
        cost += card.cost * copies * (card.type == Type.BRAVE)
        area += card.area * min(copies, card.capacity)
    # By the hand itself: with a deck's average, one swapped copy would change every opening.
    could_field = attack * area / cost if area < cost else attack * (area > 0)
    return could_field < memory.style.worth_committing * enemy.life


@inline
def _fight(view: View, memory: Memory, first: int, second: int) -> int:
    """With the board built: guard if need be, attack, and post spare Braves in the Castle."""
    player = view.players[view.board.to_move]
    if not view.board.ready.count and post_guard(view, player, 0, memory.units) == NO_ACTION:
        return Move.END_TURN
    guard, totals = player.sites[CASTLE_SITE].guard, possible_totals(view)
    worst, threat = first, threat_from(view, view.players[first], guard)
    if second != first and threat_from(view, view.players[second], guard) > threat:
        worst, threat = second, threat_from(view, view.players[second], guard)
    unseen = _unseen_attack(view, memory, view.players[worst])
    feared = threat + unseen
    # More Attack than this must be stopped for the Castle to stand.
    excess = threat + memory.style.wariness * unseen - player.life
    action = NO_ACTION
    if excess >= 0 and view.board.ready.count:
        by_kills = cuttable_attack(view, view.players[worst], totals)
        if by_kills <= excess:
            action = post_guard(view, player, 0, memory.units)
            action = (
                _retreat(view, memory, player, worst, by_kills) if action == NO_ACTION else action
            )
    if action == NO_ACTION and ready_attack(view) and view.board.may_attack:
        if excess >= 0:
            first = second = worst
        aim = best_target(view, memory, first, second, feared, excess >= 0, totals)
        if aim != NO_ACTION:
            action = strike(view, aim, totals)
    if action == NO_ACTION:
        pressed = excess >= 0 or feared > memory.style.guard_threat * player.life
        action = post_guard(view, player, 0 if pressed else memory.style.reserve, memory.units)
    return Move.END_TURN if action == NO_ACTION else action


@inline
def _prepare(view: View, memory: Memory, first: int, second: int) -> int:
    """What comes before any fighting: a lethal, holding back, or a card for the board."""
    player, action = view.players[view.board.to_move], NO_ACTION
    if view.board.may_attack:
        action = lethal_action(view, first, memory.units)
        if action == NO_ACTION and second != first:
            action = lethal_action(view, second, memory.units)
    if action != NO_ACTION:
        return action
    early = view.board.turn <= view.rules.seats * memory.style.patience
    uncommitted = (player.sites.count == 1) & early
    waits = uncommitted and _holds_back(view, memory, player, view.players[first])
    if waits and _holds_back(view, memory, player, view.players[second]):
        return Move.END_TURN
    return develop(view, player, memory)


@kernel
def scripted_action(view: View, memory: Memory, dice: Dice) -> int:
    if view.board.last_attack != NO_ACTION and ready_attack(view):
        action = strike(view, view.board.last_attack, possible_totals(view))
        if action != NO_ACTION:
            return action
    first, second = _opponents(view, dice)
    if view.board.peaceful_actions >= memory.notes.idle_until:
        action = _prepare(view, memory, first, second)
        if action != NO_ACTION:
            return action
        memory.notes.idle_until = view.board.peaceful_actions + 1
    return _fight(view, memory, first, second)
