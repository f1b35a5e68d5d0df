"""Attacks: who may be attacked, and the combat table."""

from decklab.engine.events import Cause
from decklab.games.living_hell.effects.language import Trigger
from decklab.games.living_hell.rules import events
from decklab.games.living_hell.rules.field import attack_of, change_life, defense_of, find_creature
from decklab.games.living_hell.rules.state import (
    NOBODY,
    THE_PLAYER,
    Creature,
    Game,
    Player,
    Public,
    Task,
    TaskType,
    player_on_turn,
)
from decklab.games.living_hell.rules.tasks import destroy, is_trapped, offer_traps, push
from decklab.jit.kernels import inline, kernel


@inline
def attacks_allowed(game: Public) -> bool:
    return game.board.turn > game.rules.no_attack_turns


@inline
def is_ready(creature: Creature) -> bool:
    return not (creature.defending | creature.spent)


@inline
def has_guard(player: Player) -> bool:
    guards = 0
    for creature in player.creatures:
        guards |= creature.guard
    return guards > 0


@inline
def can_reach(attacker: Creature, enemy: Player, target: int) -> bool:
    if target == THE_PLAYER:
        return (enemy.creatures.count == 0) | (attacker.direct > 0)
    return enemy.creatures[target].guard > 0 or not has_guard(enemy)


@inline
def _hurt(game: Game, side: int, damage: int, by: Creature) -> None:
    events.life_changes(game, side, -damage, Cause("combat", by.card))
    change_life(game, side, -damage)


@inline
def _defeat(game: Game, side: int, index: int, by: int) -> None:
    events.creature_leaves(game, "destroy", side, index, Cause("combat", by))
    destroy(game, side, index)


@kernel
def _fight_creature(game: Game, index: int, target: int) -> None:
    us, them = game.board.on_turn, 1 - game.board.on_turn
    attacker, blocker = game.players[us].creatures[index], game.players[them].creatures[target]
    if blocker.defending:
        excess = attack_of(attacker) - defense_of(blocker)
        if excess > 0:
            _hurt(game, them, excess * (attacker.pierce > 0), attacker)
            _defeat(game, them, target, attacker.card)
        else:
            events.withstands(them, blocker, attacker)
            _hurt(game, us, -excess * game.rules.defense_rebound, blocker)
        return
    excess, blocker_card = attack_of(attacker) - attack_of(blocker), blocker.card
    _hurt(game, them if excess > 0 else us, abs(excess), attacker if excess > 0 else blocker)
    # The attacker leaves last, so that its `destroyed` ability is on top and goes first.
    if excess >= 0:
        _defeat(game, them, target, attacker.card)
    if excess <= 0:
        _defeat(game, us, index, blocker_card)


@inline
def _fight(game: Game, index: int, target: int) -> None:
    if target == THE_PLAYER:
        attacker = player_on_turn(game).creatures[index]
        _hurt(game, 1 - game.board.on_turn, attack_of(attacker), attacker)
    else:
        _fight_creature(game, index, target)


@inline
def declare_attack(game: Game, index: int, target: int) -> None:
    us = game.board.on_turn
    attacker = game.players[us].creatures[index]
    attacker.spent = True
    events.attacks(game, index, target)
    if is_trapped(game, us, Trigger.ENEMY_ATTACK):
        blocker = NOBODY if target == THE_PLAYER else game.players[1 - us].creatures[target].serial
        push(game, TaskType.COMBAT, us, attacker.serial, blocker)
        offer_traps(game, us, Trigger.ENEMY_ATTACK, attacker.serial)
    else:
        _fight(game, index, target)


@kernel
def target_of_combat(game: Public, combat: Task) -> int:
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
    else:
        events.attack_lapses(combat.owner)
