"""Sums a player does at the table: what can strike, what it would do, and who should strike."""

from typing import Annotated

from decklab.games.hallowed_grounds.rules.board import can_act, wounds_now
from decklab.games.hallowed_grounds.rules.state import CASTLE_SITE, Brave, Move, Player, View
from decklab.jit.kernels import inline, kernel
from decklab.jit.native import lowest_bit
from decklab.jit.records import I32, List, Record

OUT_OF_REACH = 1 << 30

# A merit and an index are packed into one number, so that `max` picks the best without a branch.
INDEX_BITS = 8
INDEX_MASK = (1 << INDEX_BITS) - 1

# Totals that a set of attackers can make are kept as bits of one number, up to this total.
_EXACT_TOTALS = 62
_TOTALS_MASK = (1 << _EXACT_TOTALS) - 1


class _Totals(Record):
    """Bigger ones are listed, which is slower."""

    short: Annotated[List[I32], _EXACT_TOTALS]


@inline
def ready_brave(view: View, ready: int) -> Brave:
    return view.players[view.board.to_move].braves[view.board.ready[ready]]


@inline
def ready_attack(view: View) -> int:
    """The Attack of all the Braves that can still act this turn."""
    total = 0
    for ready in range(view.board.ready.count):
        total += ready_brave(view, ready).attack
    return total


@inline
def field_attack(view: View, player: Player) -> int:
    """The Attack of all of a player's Braves that will get to act."""
    return player.ground_attack + player.sites[CASTLE_SITE].attack * view.rules.castle_braves_attack


@inline
def _with_attacker(view: View, totals: int, attack: int) -> int:
    before = totals if view.rules.attacks_combine else 1
    return totals | (before << min(attack, _EXACT_TOTALS)) & _TOTALS_MASK


@inline
def possible_totals(view: View) -> int:
    """As bits, the totals that the ready Braves can make against one target."""
    totals = 1
    for ready in range(view.board.ready.count):
        totals = _with_attacker(view, totals, ready_brave(view, ready).attack)
    return totals


@inline
def strongest(view: View) -> int:
    best = 0
    for ready in range(view.board.ready.count):
        best = max(best, ready_brave(view, ready).attack << INDEX_BITS | ready)
    return best & INDEX_MASK


@kernel
def _cheapest_by_listing(view: View, needed: int) -> tuple[int, int]:
    """The least total that is enough, and the last of the Braves who make it."""
    totals, least, last = _Totals(), OUT_OF_REACH, 0
    short = totals.short
    short.count = 1
    for ready in range(view.board.ready.count):
        # Backwards, so that a total which is replaced has been used.
        for index in range(short.count - 1, -1, -1):
            total = short[index] + ready_brave(view, ready).attack
            if needed <= total < least:
                least, last = total, ready
            elif total < needed and view.rules.attacks_combine:
                _list_total(totals, total)
    return least, last


@inline
def _list_total(totals: _Totals, total: int) -> None:
    """A full list takes only a new highest, in its last place, so no target seems out of reach."""
    short, highest = totals.short, 0
    for listed in short:
        if listed == total:
            return
        highest = max(highest, listed)
    if short.count < _EXACT_TOTALS or total > highest:
        short.count = min(short.count + 1, _EXACT_TOTALS)
        short[short.count - 1] = total


@inline
def price(view: View, needed: int, totals: int) -> int:
    """The least Attack that must be spent to reach a total, overkill included."""
    if needed > ready_attack(view):
        return OUT_OF_REACH
    enough = totals >> min(needed, _EXACT_TOTALS)
    return needed + lowest_bit(enough) if enough else _cheapest_by_listing(view, needed)[0]


@inline
def attacker_for(view: View, needed: int, cost: int) -> int:
    """One of the Braves who together pay that price."""
    if cost < _EXACT_TOTALS:
        totals = 1
        for ready in range(view.board.ready.count):
            totals = _with_attacker(view, totals, ready_brave(view, ready).attack)
            if totals >> cost & 1:
                return ready
    return _cheapest_by_listing(view, needed)[1]


@inline
def needed_against(view: View, owner: Player, verb: int, target: int) -> int:
    """The further Attack that would discard a Brave or a Ground."""
    if verb == Move.ATTACK_BRAVE:
        defense, wounds = owner.braves[target].defense, owner.braves[target].wounds
    else:
        site = owner.sites[target]
        defense, wounds = view.cards[site.card].defense + site.guard, site.wounds
    return max(1, defense + 1 - wounds_now(view, wounds) * view.rules.attacks_combine)


@inline
def castle_damage(view: View, owner: Player) -> int:
    """The life a Castle would lose to all ready Braves. Below 0: how far short of its guard."""
    castle = owner.sites[CASTLE_SITE]
    if view.rules.attacks_combine:
        paid = owner.life_lost * (castle.wounds.turn == view.board.turn)
        return ready_attack(view) + wounds_now(view, castle.wounds) - castle.guard - paid
    damage = 0
    for ready in range(view.board.ready.count):
        damage += max(0, ready_brave(view, ready).attack - castle.guard)
    return damage


@inline
def threat_from(view: View, enemy: Player, guard: int) -> int:
    """The life that an enemy's Braves in play could take from a Castle with this guard."""
    if view.rules.attacks_combine:
        return field_attack(view, enemy) - guard
    damage = 0
    for brave in enemy.braves:
        damage += max(0, brave.attack - guard) * can_act(view, enemy.sites[brave.site])
    return damage
