"""Sums a player does at the table: what can strike, what it would do, and who should strike."""

from decklab.engine.compiling import inline, kernel
from decklab.engine.native import lowest_bit
from decklab.games.hallowed_grounds.compiled.board import can_act, wounds_now
from decklab.games.hallowed_grounds.compiled.state import (
    ATTACK_BRAVE,
    CASTLE_SITE,
    Brave,
    Game,
    Player,
)

OUT_OF_REACH = 1 << 30
NOBODY = -1

# Totals that a set of attackers can make are kept as bits of one number, up to this total.
_EXACT_TOTALS = 62
_TOTALS_MASK = (1 << _EXACT_TOTALS) - 1


@inline
def ready_brave(game: Game, ready: int) -> Brave:
    return game.players[game.to_move].braves[game.ready[ready]]


@inline
def field_attack(game: Game, player: Player) -> int:
    """The Attack of all of a player's Braves that will get to act."""
    return player.ground_attack + player.sites[CASTLE_SITE].attack * game.rules.castle_braves_attack


@inline
def _with_attacker(game: Game, totals: int, attack: int) -> int:
    before = totals if game.rules.attacks_combine else 1
    return totals | (before << min(attack, _EXACT_TOTALS)) & _TOTALS_MASK


@inline
def muster(game: Game) -> tuple[int, int]:
    """The ready Braves' Attack, and as bits the totals they can make against one target."""
    power, totals = 0, 1
    for ready in range(game.ready_count):
        attack = ready_brave(game, ready).attack
        power += attack
        totals = _with_attacker(game, totals, attack)
    return power, totals


@kernel
def weakest_able(game: Game, needed: int) -> int:
    """The weakest ready Brave with at least the needed Attack."""
    weakest, least = NOBODY, OUT_OF_REACH
    for ready in range(game.ready_count):
        attack = ready_brave(game, ready).attack
        if needed <= attack < least:
            weakest, least = ready, attack
    return weakest


@inline
def strongest(game: Game) -> int:
    best = 0
    for ready in range(game.ready_count):
        best = max(best, ready_brave(game, ready).attack << 8 | ready)
    return best & 0xFF


@kernel
def _rough_price(game: Game, needed: int) -> int:
    alone = weakest_able(game, needed)
    if alone != NOBODY:
        return ready_brave(game, alone).attack
    return needed if game.rules.attacks_combine else OUT_OF_REACH


@inline
def price(game: Game, needed: int, power: int, totals: int) -> int:
    """The least Attack that must be spent to reach a total, overkill included."""
    if needed > power:
        return OUT_OF_REACH
    enough = totals >> min(needed, _EXACT_TOTALS)
    return needed + int(lowest_bit(enough)) if enough else _rough_price(game, needed)


@inline
def attacker_for(game: Game, needed: int, cost: int) -> int:
    """One of the Braves who together pay that price."""
    if cost < _EXACT_TOTALS:
        totals = 1
        for ready in range(game.ready_count):
            totals = _with_attacker(game, totals, ready_brave(game, ready).attack)
            if totals >> cost & 1:
                return ready
    alone = weakest_able(game, needed)
    return strongest(game) if alone == NOBODY else alone


@inline
def needed_against(game: Game, owner: Player, verb: int, target: int) -> int:
    """The further Attack that would discard a Brave or a Ground."""
    if verb == ATTACK_BRAVE:
        defense, wounds = owner.braves[target].defense, owner.braves[target].wounds
    else:
        site = owner.sites[target]
        defense, wounds = owner.cards[site.kind].defense + site.guard, site.wounds
    return max(1, defense + 1 - wounds_now(game, wounds) * game.rules.attacks_combine)


@inline
def castle_damage(game: Game, owner: Player, power: int) -> int:
    """The life a Castle would lose to all ready Braves. Below 0: how far short of its guard."""
    castle = owner.sites[CASTLE_SITE]
    if game.rules.attacks_combine:
        paid = owner.life_lost * (castle.wounds.turn == game.turn)
        return power + wounds_now(game, castle.wounds) - castle.guard - paid
    damage = 0
    for ready in range(game.ready_count):
        damage += max(0, ready_brave(game, ready).attack - castle.guard)
    return damage


@inline
def threat_from(game: Game, enemy: Player, guard: int) -> int:
    """The life that an enemy's Braves in play could take from a Castle with this guard."""
    if game.rules.attacks_combine:
        return field_attack(game, enemy) - guard
    damage = 0
    for index in range(enemy.brave_count):
        brave = enemy.braves[index]
        damage += max(0, brave.attack - guard) * can_act(game, enemy.sites[brave.site])
    return damage
