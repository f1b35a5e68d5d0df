"""Attacks: who may be attacked, and the combat table."""

from decklab.engine.compiling import inline, kernel
from decklab.games.living_hell.compiled.field import (
    attack_of,
    change_life,
    defense_of,
    find_creature,
)
from decklab.games.living_hell.compiled.state import (
    COMBAT,
    NOBODY,
    THE_PLAYER,
    Creature,
    Game,
    Player,
    Task,
)
from decklab.games.living_hell.compiled.tasks import destroy, is_trapped, offer_traps, push
from decklab.games.living_hell.effects.language import Trigger


@inline
def attacks_allowed(game: Game) -> bool:
    return game.turn > game.rules.no_attack_turns


@inline
def is_ready(creature: Creature) -> bool:
    return not (creature.defending | creature.spent)


@inline
def has_guard(player: Player) -> bool:
    guards = 0
    for index in range(player.creature_count):
        guards |= player.creatures[index].guard
    return guards > 0


@inline
def can_reach(attacker: Creature, enemy: Player, target: int) -> bool:
    if target == THE_PLAYER:
        return (enemy.creature_count == 0) | (attacker.direct > 0)
    return enemy.creatures[target].guard > 0 or not has_guard(enemy)


@kernel
def _fight_creature(game: Game, index: int, target: int) -> None:
    us, them = game.on_turn, 1 - game.on_turn
    attacker, blocker = game.players[us].creatures[index], game.players[them].creatures[target]
    if blocker.defending:
        excess = attack_of(attacker) - defense_of(blocker)
        if excess > 0:
            change_life(game, them, -excess * (attacker.pierce > 0))
            destroy(game, them, target)
        else:
            change_life(game, us, excess * game.rules.defense_rebound)
        return
    excess = attack_of(attacker) - attack_of(blocker)
    change_life(game, them if excess > 0 else us, -abs(excess))
    # The attacker leaves last, so that its `destroyed` ability is on top and goes first.
    if excess >= 0:
        destroy(game, them, target)
    if excess <= 0:
        destroy(game, us, index)


@inline
def _fight(game: Game, index: int, target: int) -> None:
    if target == THE_PLAYER:
        change_life(game, 1 - game.on_turn, -attack_of(game.players[game.on_turn].creatures[index]))
    else:
        _fight_creature(game, index, target)


@inline
def declare_attack(game: Game, index: int, target: int) -> None:
    us = game.on_turn
    attacker = game.players[us].creatures[index]
    attacker.spent = True
    if is_trapped(game, us, Trigger.ENEMY_ATTACK):
        blocker = NOBODY if target == THE_PLAYER else game.players[1 - us].creatures[target].serial
        push(game, COMBAT, us, attacker.serial, blocker)
        offer_traps(game, us, Trigger.ENEMY_ATTACK, attacker.serial)
    else:
        _fight(game, index, target)


@kernel
def target_of_combat(game: Game, combat: Task) -> int:
    """THE_PLAYER, the blocker's index, or NOBODY if it has left."""
    enemy = game.players[1 - combat.owner]
    return THE_PLAYER if combat.other == NOBODY else find_creature(enemy, combat.other)


@kernel
def resume_attack(game: Game, combat: Task) -> None:
    """After a Trap, the attack goes on unless either creature has left."""
    index = find_creature(game.players[combat.owner], combat.me)
    target = target_of_combat(game, combat)
    if index != NOBODY and target != NOBODY:
        _fight(game, index, target)
