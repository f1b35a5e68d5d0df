"""Sums a player does at the table: what can strike, what it would do, and who should strike."""

from decklab.games.hallowed_grounds.rules.board import can_act, wounds_now
from decklab.games.hallowed_grounds.rules.state import CASTLE_SITE, Brave, Move, Player, View
from decklab.jit.kernels import inline, kernel
from decklab.jit.native import lowest_bit

OUT_OF_REACH = 1 << 30
NOBODY = -1

# A merit and an index are packed into one number, so that `max` picks the best without a branch.
INDEX_BITS = 8
INDEX_MASK = (1 << INDEX_BITS) - 1

# Totals that a set of attackers can make are kept as bits of one number, up to this total.
_EXACT_TOTALS = 62
_TOTALS_MASK = (1 << _EXACT_TOTALS) - 1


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


@kernel
def weakest_able(view: View, needed: int) -> int:
    """The weakest ready Brave with at least the needed Attack."""
    weakest, least = NOBODY, OUT_OF_REACH
    for ready in range(view.board.ready.count):
        attack = ready_brave(view, ready).attack
        if needed <= attack < least:
            weakest, least = ready, attack
    return weakest


@inline
def strongest(view: View) -> int:
    best = 0
    for ready in range(view.board.ready.count):
        best = max(best, ready_brave(view, ready).attack << INDEX_BITS | ready)
    return best & INDEX_MASK


@kernel
def _rough_price(view: View, needed: int) -> int:
    alone = weakest_able(view, needed)
    if alone != NOBODY:
        return ready_brave(view, alone).attack
    return needed if view.rules.attacks_combine else OUT_OF_REACH


@inline
def price(view: View, needed: int, totals: int) -> int:
    """The least Attack that must be spent to reach a total, overkill included."""
    if needed > ready_attack(view):
        return OUT_OF_REACH
    enough = totals >> min(needed, _EXACT_TOTALS)
    return needed + lowest_bit(enough) if enough else _rough_price(view, needed)


@inline
def attacker_for(view: View, needed: int, cost: int) -> int:
    """One of the Braves who together pay that price."""
    if cost < _EXACT_TOTALS:
        totals = 1
        for ready in range(view.board.ready.count):
            totals = _with_attacker(view, totals, ready_brave(view, ready).attack)
            if totals >> cost & 1:
                return ready
    alone = weakest_able(view, needed)
    return strongest(view) if alone == NOBODY else alone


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
