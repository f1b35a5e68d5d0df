"""Which cards the scripted player puts on the board, and where."""

from typing import Annotated

from decklab.engine.actions import NO_ACTION, make_action
from decklab.engine.state import MAX_DECK_CARDS
from decklab.games.hallowed_grounds.heuristic.deck_lists import Units
from decklab.games.hallowed_grounds.heuristic.forces import INDEX_BITS, INDEX_MASK, OUT_OF_REACH
from decklab.games.hallowed_grounds.heuristic.memory import Memory
from decklab.games.hallowed_grounds.rules.legal import can_lay, can_rescue, fits_ground
from decklab.games.hallowed_grounds.rules.state import CASTLE_SITE, Card, Move, Player, Type, View
from decklab.jit.kernels import inline, kernel
from decklab.jit.records import U8, List, Record


class _Braves(Record):
    choices: Annotated[List[U8], MAX_DECK_CARDS]


@inline
def _quality(ground: Card, units: Units) -> float:
    return 2 * ground.area / units.area + ground.defense / units.point


@inline
def sturdiness(attack: int, defense: int, units: Units) -> float:
    """How much better a Brave serves as a guard than in the field."""
    return defense / (units.point + attack)


@inline
def has_stranded(player: Player) -> bool:
    return player.sites.count > player.ground_count + 1


@kernel
def best_rescue(view: View, player: Player) -> int:
    """A Ground for the stranded group with the most Attack."""
    action, best = NO_ACTION, -1
    for index in range(1, player.sites.count):
        site = player.sites[index]
        if site.type != Type.STRANDED or site.attack <= best:
            continue
        snuggest = OUT_OF_REACH
        for choice, number in enumerate(view.hand.choices):
            card = view.cards[number]
            fits = card.type == Type.GROUND and can_rescue(card, site)
            if fits and can_lay(view, player, number) and card.area < snuggest:
                action = make_action(Move.RESCUE, choice, index, 0)
                best, snuggest = site.attack, card.area
    return action


@inline
def best_ground(view: View, player: Player, brave: Card, units: Units) -> int:
    """The best Ground in hand that would take a Brave."""
    action, best = NO_ACTION, 0.0
    for choice, number in enumerate(view.hand.choices):
        card = view.cards[number]
        takes = (card.colour == brave.colour) & (brave.cost <= card.area)
        usable = (card.type == Type.GROUND) & takes & can_lay(view, player, number)
        if usable and _quality(card, units) >= best:
            action = make_action(Move.PLAY_GROUND, choice, CASTLE_SITE, 0)
            best = _quality(card, units)
    return action


@inline
def _snuggest_site(player: Player, choice: int, brave: Card) -> int:
    """The Ground with the least room that still fits, which keeps big gaps for big Braves."""
    best = OUT_OF_REACH
    for index in range(1, player.sites.count):
        site = player.sites[index]
        fit = site.room << INDEX_BITS | index
        best = min(best, fit if fits_ground(brave, site) else OUT_OF_REACH)
    if best == OUT_OF_REACH:
        return NO_ACTION
    return make_action(Move.PLAY_BRAVE, choice, best & INDEX_MASK, 0)


@inline
def _sort_hand(view: View, player: Player, braves: _Braves) -> int:
    """List the Braves in hand, and return the most Area of any Ground that could be laid."""
    area, choices = -1, braves.choices
    for choice, number in enumerate(view.hand.choices):
        card = view.cards[number]
        choices[choices.count] = choice
        choices.count += card.type == Type.BRAVE
        usable = (card.type == Type.GROUND) & can_lay(view, player, number)
        area = max(area, (card.area + 1) * usable - 1)
    return area


@inline
def _most_room(view: View, player: Player) -> int:
    room = player.sites[CASTLE_SITE].room if view.rules.castle_braves_attack else -1
    for index in range(1, player.sites.count):
        room = max(room, player.sites[index].room)
    return room


@inline
def develop(view: View, player: Player, memory: Memory) -> int:
    """Field the best Brave that can be fielded. A Ground is safe in hand until one needs it."""
    if has_stranded(player):
        rescue = best_rescue(view, player)
        if rescue != NO_ACTION:
            return rescue
    braves, style, units = _Braves(), memory.style, memory.units
    area = _sort_hand(view, player, braves)
    # No Brave that costs more than this can be fielded, which spares looking for its place.
    action, best, roomiest = NO_ACTION, 0.0, max(area, _most_room(view, player))
    for choice in braves.choices:
        card = view.cards[view.hand.choices[choice]]
        strength = card.attack / units.point + style.own_defense * (card.defense / units.point)
        merit = strength / (1 + style.thrift * (card.cost / units.area))
        if (card.cost <= roomiest) & (merit > best):
            way = _way_in(view, player, choice, card, units)
            if way != NO_ACTION:
                action, best = way, merit
    return action


@inline
def _way_in(view: View, player: Player, choice: int, brave: Card, units: Units) -> int:
    action = _snuggest_site(player, choice, brave)
    if action == NO_ACTION:
        action = best_ground(view, player, brave, units)
    castle_fights = view.rules.castle_braves_attack & view.rules.deploy_to_castle
    if action == NO_ACTION and castle_fights and brave.cost <= player.sites[CASTLE_SITE].room:
        action = make_action(Move.PLAY_BRAVE, choice, CASTLE_SITE, 0)
    return action


@inline
def post_guard(view: View, player: Player, reserve: float, units: Units) -> int:
    """Send the sturdiest Brave in hand to the Castle, if more than `reserve` are waiting."""
    action, best, waiting = NO_ACTION, 0.0, 0
    for choice, number in enumerate(view.hand.choices):
        card = view.cards[number]
        if card.type == Type.BRAVE:
            waiting += view.hand.copies[number]
            merit = sturdiness(card.attack, card.defense, units)
            if merit > best and card.cost <= player.sites[CASTLE_SITE].room:
                action, best = make_action(Move.PLAY_BRAVE, choice, CASTLE_SITE, 0), merit
    return action if view.rules.deploy_to_castle and waiting > reserve else NO_ACTION
