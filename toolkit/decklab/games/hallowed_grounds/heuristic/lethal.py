"""Finds a way to bring down a Castle this turn: by attacks, by cards first, or by making room."""

from typing import Annotated

from decklab.engine.actions import NO_ACTION, make_action
from decklab.engine.state import MAX_DECK_CARDS
from decklab.games.hallowed_grounds.heuristic.deck_lists import Units
from decklab.games.hallowed_grounds.heuristic.deploy import best_ground, best_rescue, has_stranded
from decklab.games.hallowed_grounds.heuristic.forces import (
    castle_damage,
    ready_attack,
    ready_brave,
    strongest,
)
from decklab.games.hallowed_grounds.rules.legal import move_action
from decklab.games.hallowed_grounds.rules.state import CASTLE_SITE, Card, Move, Player, Type, View
from decklab.jit.kernels import inline, kernel
from decklab.jit.native import lowest_bit
from decklab.jit.records import I16, I32, U8, Array, List, Record

# Both searches are exhaustive on ordinary boards, and give up on huge ones.
_PACKING_STEPS = 2_000
_GUARDS_CONSIDERED = 8
_UNTRIED = -1
# With so many Braves in hand, a search that fails is slow enough to be worth ruling out first.
_BIG_HAND, _PRICE_PARTS = 4, 6


class _Packing(Record):
    """Working out which Braves in hand fit on which Grounds. Each copy of a Brave is an item."""

    count: I32
    choices: Annotated[Array[U8], MAX_DECK_CARDS]
    sites: Annotated[Array[I16], MAX_DECK_CARDS]  # Where each item is being tried.
    attack_left: Annotated[Array[I32], MAX_DECK_CARDS]  # Of an item and all those after it.
    rooms: Annotated[Array[I32], MAX_DECK_CARDS]


class _Siege(Record):
    """The guards that could be killed, and the Attack that each ready Brave has yet to spend."""

    guards: Annotated[List[U8], MAX_DECK_CARDS]
    attacks: Annotated[Array[I16], MAX_DECK_CARDS]


@inline
def _card_of(view: View, packing: _Packing, item: int) -> Card:
    return view.cards[view.hand.choices[packing.choices[item]]]


@inline
def _attack_of(packing: _Packing, item: int) -> int:
    return packing.attack_left[item] - packing.attack_left[item + 1]


@inline
def _added_damage(view: View, attack: int, guard: int) -> int:
    """What one more attacker adds to the damage."""
    return attack if view.rules.attacks_combine else max(0, attack - guard)


@inline
def _reserves(view: View, player: Player) -> int:
    """The most Attack that the cards in hand could possibly add this turn."""
    arriving, grounds = 0, False
    for number in view.hand.choices:
        arriving += view.cards[number].attack * view.hand.copies[number]
        grounds |= view.cards[number].type == Type.GROUND
    total = arriving * view.rules.ready_on_arrival
    if has_stranded(player) and grounds:
        for site in player.sites:
            total += site.attack * (site.type == Type.STRANDED)
    return total


@kernel
def _list_hand(view: View, packing: _Packing, guard: int) -> None:
    for choice, number in enumerate(view.hand.choices):
        card = view.cards[number]
        if card.type == Type.BRAVE and _added_damage(view, card.attack, guard):
            for _ in range(view.hand.copies[number]):
                packing.choices[packing.count] = choice
                packing.count += 1
    packing.attack_left[packing.count] = 0
    for item in range(packing.count - 1, -1, -1):
        damage = _added_damage(view, _card_of(view, packing, item).attack, guard)
        packing.attack_left[item] = packing.attack_left[item + 1] + damage


@kernel
def _measure_rooms(view: View, player: Player, packing: _Packing) -> None:
    for index, site in enumerate(player.sites):
        packing.rooms[index] = site.room
    if not (view.rules.castle_braves_attack and view.rules.deploy_to_castle):
        packing.rooms[CASTLE_SITE] = -1


@kernel
def _next_site(view: View, player: Player, packing: _Packing, item: int) -> int:
    """The next site to try for a Brave in hand. One past the last site leaves it in hand."""
    card = _card_of(view, packing, item)
    index = packing.sites[item] + 1
    while index < player.sites.count:
        site = player.sites[index]
        welcome = index == CASTLE_SITE or (site.type == Type.GROUND and site.colour == card.colour)
        if welcome and card.cost <= packing.rooms[index]:
            break
        index += 1
    return index


@kernel
def _place(view: View, player: Player, packing: _Packing, item: int, sign: int) -> int:
    """Put a Brave on its trial site (sign 1) or lift it off (-1), and return the Attack gained."""
    if not 0 <= packing.sites[item] < player.sites.count:
        return 0
    cost = _card_of(view, packing, item).cost
    packing.rooms[packing.sites[item]] -= sign * cost
    return sign * _attack_of(packing, item)


@kernel
def _lacks_room(view: View, player: Player, packing: _Packing, needed: int) -> bool:
    """Whether even Braves that could be cut to fit, on Grounds of any colour, would fall short."""
    room = 0
    for index, site in enumerate(player.sites):
        room += max(0, packing.rooms[index]) * (site.type != Type.STRANDED)
    room = max(1, room)
    # At any price for Area, Braves add at most the room's price and what each brings above its own.
    # Prices are in parts of the one at which the room would just do.
    for parts in range(_PRICE_PARTS - 1, 0, -1):
        surplus = 0
        for item in range(packing.count):
            price = parts * needed * _card_of(view, packing, item).cost
            surplus += max(0, _attack_of(packing, item) * _PRICE_PARTS * room - price)
        if surplus < (_PRICE_PARTS - parts) * needed * room:
            return True
    return False


@kernel
def _pack(view: View, player: Player, packing: _Packing, needed: int) -> int:
    """Backtrack through the ways to play the hand, for one that adds the needed Attack."""
    if packing.count >= _BIG_HAND and _lacks_room(view, player, packing, needed):
        return NO_ACTION
    item = 0
    packing.sites[item] = _UNTRIED
    for _ in range(_PACKING_STEPS):
        needed -= _place(view, player, packing, item, -1)
        packing.sites[item] = _next_site(view, player, packing, item)
        if packing.sites[item] > player.sites.count or packing.attack_left[item] < needed:
            item -= 1
            if item < 0:
                break
            continue
        needed -= _place(view, player, packing, item, 1)
        if needed <= 0:
            return make_action(Move.PLAY_BRAVE, packing.choices[item], packing.sites[item], 0)
        if item + 1 < packing.count:
            item += 1
            packing.sites[item] = _UNTRIED
    return NO_ACTION


@kernel
def _make_room(view: View, player: Player, packing: _Packing, needed: int, guard: int) -> int:
    """A move that gives up one Brave's attack to let stronger ones in."""
    for ready in range(view.board.ready.count):
        brave = ready_brave(view, ready)
        with_loss = needed + _added_damage(view, brave.attack, guard)
        if with_loss > packing.attack_left[0]:
            continue
        for index in range(player.sites.count):
            move = move_action(view, player, ready, index)
            if move != NO_ACTION:
                _measure_rooms(view, player, packing)
                packing.rooms[brave.site] += brave.cost
                packing.rooms[index] -= brave.cost
                if _pack(view, player, packing, with_loss) != NO_ACTION:
                    return move
    return NO_ACTION


@kernel
def _reinforce(view: View, player: Player, needed: int, guard: int, units: Units) -> int:
    action = best_rescue(view, player) if has_stranded(player) else NO_ACTION
    if action != NO_ACTION or not view.rules.ready_on_arrival:
        return action
    packing = _Packing()
    _list_hand(view, packing, guard)
    if packing.attack_left[0] < needed:
        return NO_ACTION
    _measure_rooms(view, player, packing)
    action = _pack(view, player, packing, needed)
    for item in range(packing.count):
        if action == NO_ACTION:
            action = best_ground(view, player, _card_of(view, packing, item), units)
    return _make_room(view, player, packing, needed, guard) if action == NO_ACTION else action


@kernel
def _try_guards(view: View, side: int, siege: _Siege, chosen: int) -> int:
    """The first blow against a chosen set of guards, if the Castle then falls to the others."""
    owner, attacks = view.players[side], siege.attacks
    for ready in range(view.board.ready.count):
        attacks[ready] = ready_brave(view, ready).attack
    guard, action = owner.sites[CASTLE_SITE].guard, NO_ACTION
    while chosen:
        index = siege.guards[lowest_bit(chosen)]
        chosen &= chosen - 1
        killer = -1
        for ready in range(view.board.ready.count):
            able = attacks[ready] > owner.braves[index].defense
            if able and (killer < 0 or attacks[ready] < attacks[killer]):
                killer = ready
        if killer < 0:
            return NO_ACTION
        attacks[killer] = 0
        guard -= owner.braves[index].defense
        action = make_action(Move.ATTACK_BRAVE, killer, index, side)
    damage = 0
    for ready in range(view.board.ready.count):
        damage += max(0, attacks[ready] - guard)
    return action if damage >= owner.life else NO_ACTION


@kernel
def _clear_guards(view: View, side: int) -> int:
    """When attacks stand alone, each guard killed makes every later attack bite deeper."""
    owner = view.players[side]
    best_attack = ready_brave(view, strongest(view)).attack
    siege = _Siege()
    for index, brave in enumerate(owner.braves):
        if brave.site == CASTLE_SITE and brave.defense < best_attack:
            siege.guards[siege.guards.count] = index
            siege.guards.count += 1
    for chosen in range(1, 1 << min(siege.guards.count, _GUARDS_CONSIDERED)):
        action = _try_guards(view, side, siege, chosen)
        if action != NO_ACTION:
            return action
    return NO_ACTION


@inline
def lethal_action(view: View, side: int, units: Units) -> int:
    """The next step towards bringing down an opponent's Castle this turn, if that is in reach."""
    player, owner = view.players[view.board.to_move], view.players[side]
    needed = owner.life - castle_damage(view, owner)
    if needed <= 0 and view.board.ready.count:
        return make_action(Move.ATTACK_SITE, strongest(view), CASTLE_SITE, side)
    action = NO_ACTION
    if needed <= _reserves(view, player):
        action = _reinforce(view, player, max(1, needed), owner.sites[CASTLE_SITE].guard, units)
    guards_matter = view.rules.target_sheltered_braves and not view.rules.attacks_combine
    if action == NO_ACTION and guards_matter and ready_attack(view) >= owner.life:
        action = _clear_guards(view, side)
    return action
