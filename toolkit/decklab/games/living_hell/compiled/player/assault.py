"""The most life that this turn's attacks could take, on the real board or a slightly changed one.

`imagine` copies the board into the player's mind, where it may be altered before `best_damage`.
"""

from decklab.engine.actions import NO_ACTION, make_action
from decklab.engine.compiling import inline, kernel
from decklab.games.living_hell.compiled.combat import attacks_allowed, is_ready
from decklab.games.living_hell.compiled.field import attack_of, defense_of
from decklab.games.living_hell.compiled.state import (
    ATTACK,
    NOBODY,
    POSITIONS,
    THE_PLAYER,
    Creature,
    Fighter,
    Game,
)
from decklab.games.living_hell.schema import MAX_SLOTS

NEWCOMER = MAX_SLOTS  # The index of an attacker who is not on the board yet.


@inline
def can_strike(game: Game, creature: Creature) -> bool:
    """For a creature of the player on turn. Until positions are set, any of them might."""
    return (game.phase == POSITIONS) | is_ready(creature)


@inline
def ready_attack(game: Game) -> int:
    player, total = game.players[game.on_turn], 0
    for index in range(player.creature_count):
        total += attack_of(player.creatures[index]) * can_strike(game, player.creatures[index])
    return total * attacks_allowed(game)


@inline
def wall_of(creature: Creature) -> int:
    """The stat that an attacker is measured against."""
    return defense_of(creature) if creature.defending else attack_of(creature)


@inline
def as_attacker(fighter: Fighter, creature: Creature) -> None:
    fighter.power, fighter.used = attack_of(creature), False
    fighter.exposed, fighter.special = creature.pierce > 0, creature.direct > 0


@kernel
def imagine(game: Game) -> None:
    player, enemy = game.players[game.on_turn], game.players[1 - game.on_turn]
    game.mind.attackers[NEWCOMER].used = True
    for index in range(MAX_SLOTS):
        game.mind.attackers[index].used = game.mind.blockers[index].used = True
    for index in range(player.creature_count):
        as_attacker(game.mind.attackers[index], player.creatures[index])
        game.mind.attackers[index].used = not can_strike(game, player.creatures[index])
    for index in range(enemy.creature_count):
        blocker, creature = game.mind.blockers[index], enemy.creatures[index]
        blocker.power, blocker.used = wall_of(creature), False
        blocker.exposed, blocker.special = not creature.defending, creature.guard > 0


@inline
def _has_bit(bits: int, index: int) -> bool:
    return bool(bits >> index & 1)


@inline
def _beats(attacker: Fighter, blocker: Fighter) -> bool:
    return attacker.power + blocker.exposed > blocker.power


@inline
def _through(attacker: Fighter, blocker: Fighter) -> int:
    return (attacker.power - blocker.power) * (attacker.exposed | blocker.exposed)


@kernel
def _cheapest_killer(game: Game, free: int, blocker: Fighter) -> int:
    """The free attacker who gives up the least damage by destroying a blocker."""
    killer, least = NOBODY, 0
    for index in range(NEWCOMER + 1):
        attacker = game.mind.attackers[index]
        if _has_bit(free, index) and _beats(attacker, blocker):
            given_up = (attacker.power - _through(attacker, blocker)) * (1 << 20) + attacker.power
            if killer == NOBODY or given_up < least:
                killer, least = index, given_up
    return killer


@kernel
def _next_blocker(game: Game, standing: int) -> int:
    """Guards first, since they must be. Then the highest wall, which fewest can beat."""
    best = NOBODY
    for index in range(MAX_SLOTS):
        if _has_bit(standing, index):
            blocker, rival = game.mind.blockers[index], game.mind.blockers[max(0, best)]
            higher = blocker.special == rival.special and blocker.power > rival.power
            if best == NOBODY or blocker.special > rival.special or higher:
                best = index
    return best


@kernel
def _by_clearing(game: Game, free: int, standing: int) -> tuple[int, int]:
    """The damage, and first attack, of clearing every blocker and then attacking the player."""
    damage, first = 0, NO_ACTION
    while standing:
        target = _next_blocker(game, standing)
        killer = _cheapest_killer(game, free, game.mind.blockers[target])
        if killer == NOBODY:
            return 0, NO_ACTION
        damage += _through(game.mind.attackers[killer], game.mind.blockers[target])
        free, standing = free ^ 1 << killer, standing ^ 1 << target
        first = make_action(ATTACK, killer, target, 0) if first == NO_ACTION else first
    for index in range(NEWCOMER + 1):
        if _has_bit(free, index):
            damage += game.mind.attackers[index].power
            first = make_action(ATTACK, index, THE_PLAYER, 0) if first == NO_ACTION else first
    return damage, first


@kernel
def _hardest_blow(game: Game, free: int, standing: int) -> tuple[int, int, int]:
    """The attacker, blocker and damage of the attack that gets the most through a blocker."""
    guard = _next_blocker(game, standing)
    if game.mind.blockers[guard].special:
        killer = _cheapest_killer(game, free, game.mind.blockers[guard])
        return (
            killer,
            guard,
            _through(game.mind.attackers[max(0, killer)], game.mind.blockers[guard]),
        )
    best = NOBODY, NOBODY, 0
    for index in range(NEWCOMER + 1):
        for target in range(MAX_SLOTS if _has_bit(free, index) else 0):
            through = _through(game.mind.attackers[index], game.mind.blockers[target])
            if _has_bit(standing, target) and through > best[2]:
                best = index, target, through
    return best


@kernel
def _by_slipping_past(game: Game, free: int, standing: int) -> tuple[int, int]:
    """The same, when `direct` attackers go at the player and the rest get what they can through."""
    damage, first = 0, NO_ACTION
    for index in range(NEWCOMER + 1):
        if _has_bit(free, index) and game.mind.attackers[index].special:
            damage, free = damage + game.mind.attackers[index].power, free ^ 1 << index
            first = make_action(ATTACK, index, THE_PLAYER, 0)
    while standing:
        index, target, through = _hardest_blow(game, free, standing)
        if index == NOBODY:
            break
        damage, free, standing = damage + through, free ^ 1 << index, standing ^ 1 << target
        first = make_action(ATTACK, index, target, 0) if first == NO_ACTION else first
    return damage, first


@kernel
def best_damage(game: Game) -> tuple[int, int]:
    """The life that the imagined attackers take, and the attack to begin with."""
    free = standing = 0
    for index in range(NEWCOMER + 1):
        attacker = game.mind.attackers[index]
        free |= ((not attacker.used) & (attacker.power > 0)) << index
    for index in range(MAX_SLOTS):
        standing |= (not game.mind.blockers[index].used) << index
    clearing = _by_clearing(game, free, standing)
    if not standing:
        return clearing
    slipping = _by_slipping_past(game, free, standing)
    return clearing if clearing[0] > slipping[0] else slipping


@inline
def is_lethal(game: Game) -> bool:
    return best_damage(game)[0] >= game.players[1 - game.on_turn].life
