"""The most life that this turn's attacks could take, on the real board or a slightly changed one.

`picture_assault` copies the board into an `Assault`, where it may be altered before `best_damage`.
"""

from typing import Annotated

from decklab.engine.actions import NO_ACTION, make_action
from decklab.games.living_hell.effects.language import Keyword
from decklab.games.living_hell.heuristic.memory import Notes
from decklab.games.living_hell.rules.combat import attacks_allowed, is_ready, wall_of
from decklab.games.living_hell.rules.pieces import attack_of, has, with_bit
from decklab.games.living_hell.rules.state import (
    NOBODY,
    THE_PLAYER,
    Creature,
    Move,
    Phase,
    View,
    player_off_turn,
    player_on_turn,
)
from decklab.games.living_hell.schema import MAX_SLOTS
from decklab.jit.kernels import inline, kernel
from decklab.jit.native import lowest_bit
from decklab.jit.records import I32, I64, Array, Record

NEWCOMER = MAX_SLOTS  # The index of an attacker who is not on the board yet.
_TIE_BREAK = 1 << 20  # Scales the damage given up, so that among equals the weakest attacks.
_NO_WAY_THROUGH = 1 << 20


class Fighter(Record):
    """A creature in an imagined attack: `power` is its Attack, or a blocker's stat that counts."""

    power: I64
    pierce: bool
    direct: bool
    guard: bool
    exposed: bool  # A blocker in attack position.


class Assault(Record):
    """`able` has a bit for each attacker that takes part, and `standing` for each blocker."""

    able: I32
    standing: I32
    attackers: Annotated[Array[Fighter], MAX_SLOTS + 1]
    blockers: Annotated[Array[Fighter], MAX_SLOTS]


@inline
def can_strike(view: View, creature: Creature) -> bool:
    """For a creature of the player on turn. Until positions are set, any of them might."""
    is_unset = view.board.phase == Phase.POSITIONS
    return is_ready(creature) | (is_unset & (creature.most_attacks > 0))


@inline
def note_strikers(view: View, notes: Notes) -> None:
    total = strikers = 0
    for index, creature in enumerate(player_on_turn(view).creatures):
        strikes = can_strike(view, creature)
        total, strikers = total + attack_of(creature) * strikes, strikers | strikes << index
    notes.ready_attack, notes.strikers = total * attacks_allowed(view), strikers


@inline
def as_attacker(assault: Assault, index: int, creature: Creature, is_able: bool) -> Fighter:
    fighter = assault.attackers[index]
    fighter.power, assault.able = attack_of(creature), with_bit(assault.able, index, is_able)
    fighter.pierce, fighter.direct = has(creature, Keyword.PIERCE), has(creature, Keyword.DIRECT)
    return fighter


@kernel
def picture_assault(view: View, assault: Assault) -> None:
    player, enemy = player_on_turn(view), player_off_turn(view)
    for index, creature in enumerate(player.creatures):
        as_attacker(assault, index, creature, can_strike(view, creature))
    assault.standing = (1 << enemy.creatures.count) - 1
    for index, creature in enumerate(enemy.creatures):
        blocker = assault.blockers[index]
        blocker.power = wall_of(creature)
        blocker.exposed, blocker.guard = not creature.defending, has(creature, Keyword.GUARD)


@inline
def _beats(attacker: Fighter, blocker: Fighter) -> bool:
    return attacker.power + blocker.exposed > blocker.power


@inline
def _through(attacker: Fighter, blocker: Fighter) -> int:
    return (attacker.power - blocker.power) * (attacker.pierce | blocker.exposed)


@kernel
def _cheapest_killer(assault: Assault, free: int, blocker: Fighter) -> int:
    """The free attacker who gives up the least damage by destroying a blocker."""
    killer, least = NOBODY, 0
    while free:
        index, free = lowest_bit(free), free & free - 1
        attacker = assault.attackers[index]
        if _beats(attacker, blocker):
            given_up = (attacker.power - _through(attacker, blocker)) * _TIE_BREAK + attacker.power
            if killer == NOBODY or given_up < least:
                killer, least = index, given_up
    return killer


@kernel
def _next_blocker(assault: Assault, standing: int) -> int:
    """Guards first, since they must be. Then the highest wall, which fewest can beat."""
    best = lowest_bit(standing)
    while standing:
        index, standing = lowest_bit(standing), standing & standing - 1
        blocker, rival = assault.blockers[index], assault.blockers[best]
        higher = (blocker.guard == rival.guard) & (blocker.power > rival.power)
        best = index if higher | (blocker.guard > rival.guard) else best
    return best


@kernel
def _by_clearing(assault: Assault, free: int, standing: int) -> tuple[int, int]:
    """The damage, and first attack, of clearing every blocker and then attacking the player."""
    damage, first = 0, NO_ACTION
    while standing:
        target = _next_blocker(assault, standing)
        killer = _cheapest_killer(assault, free, assault.blockers[target])
        if killer == NOBODY:
            return 0, NO_ACTION
        damage += _through(assault.attackers[killer], assault.blockers[target])
        free, standing = free ^ 1 << killer, standing ^ 1 << target
        first = make_action(Move.ATTACK, killer, target, 0) if first == NO_ACTION else first
    while free:
        index, free = lowest_bit(free), free & free - 1
        damage += assault.attackers[index].power
        first = make_action(Move.ATTACK, index, THE_PLAYER, 0) if first == NO_ACTION else first
    return damage, first


@kernel
def _hardest_blow(assault: Assault, free: int, standing: int) -> tuple[int, int, int]:
    """The attacker, blocker and damage of the attack that gets the most through a blocker."""
    first = _next_blocker(assault, standing)
    if assault.blockers[first].guard:
        killer = _cheapest_killer(assault, free, assault.blockers[first])
        return killer, first, _through(assault.attackers[max(0, killer)], assault.blockers[first])
    best = NOBODY, NOBODY, 0
    while free:
        index, free, targets = lowest_bit(free), free & free - 1, standing
        while targets:
            target, targets = lowest_bit(targets), targets & targets - 1
            through = _through(assault.attackers[index], assault.blockers[target])
            if through > best[2]:
                best = index, target, through
    return best


@kernel
def _by_slipping_past(assault: Assault, free: int, standing: int) -> tuple[int, int]:
    """The same, when `direct` attackers go at the player and the rest get what they can through."""
    damage, first = 0, NO_ACTION
    attackers = free
    while attackers:
        index, attackers = lowest_bit(attackers), attackers & attackers - 1
        if assault.attackers[index].direct:
            damage, free = damage + assault.attackers[index].power, free ^ 1 << index
            first = make_action(Move.ATTACK, index, THE_PLAYER, 0)
    while standing:
        index, target, through = _hardest_blow(assault, free, standing)
        if index == NOBODY:
            break
        damage, free, standing = damage + through, free ^ 1 << index, standing ^ 1 << target
        first = make_action(Move.ATTACK, index, target, 0) if first == NO_ACTION else first
    return damage, first


@inline
def _least_stopped(assault: Assault, pierce: bool) -> int:
    """Attackers who go through a wall lose that much, and to get past them all they lose more."""
    least, total, standing = _NO_WAY_THROUGH, 0, assault.standing
    while standing:
        blocker, standing = assault.blockers[lowest_bit(standing)], standing & standing - 1
        least = min(least, blocker.power if pierce | blocker.exposed else _NO_WAY_THROUGH)
        total += blocker.power
    return min(least, total)


@kernel
def best_damage(assault: Assault, needed: int) -> tuple[int, int]:
    """The life that the imagined attackers take, and the attack to begin with.

    It is 0 where they plainly cannot take what is `needed`.
    """
    able, standing = assault.able, assault.standing
    free, power, pierce, direct = 0, 0, False, False
    while able:
        index, able = lowest_bit(able), able & able - 1
        attacker = assault.attackers[index]
        free, power = free | (attacker.power > 0) << index, power + attacker.power
        pierce, direct = pierce | attacker.pierce, direct | attacker.direct
    if power - _least_stopped(assault, pierce) * (not direct) < needed:
        return 0, NO_ACTION
    clearing = _by_clearing(assault, free, standing)
    if not standing:
        return clearing
    slipping = _by_slipping_past(assault, free, standing)
    return clearing if clearing[0] > slipping[0] else slipping


@inline
def is_lethal(view: View, assault: Assault, burn: int) -> bool:
    """With so much damage dealt besides."""
    needed = player_off_turn(view).life - burn
    return best_damage(assault, needed)[0] >= needed
