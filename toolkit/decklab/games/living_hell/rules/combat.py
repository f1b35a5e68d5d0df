"""Attacks: who may be attacked, and the combat table."""

from decklab.engine.events import Cause
from decklab.games.living_hell.effects.language import Keyword, Trigger
from decklab.games.living_hell.rules import events
from decklab.games.living_hell.rules.field import change_life
from decklab.games.living_hell.rules.mentions import remember
from decklab.games.living_hell.rules.pieces import (
    attack_of,
    defense_of,
    find_creature,
    has,
    is_spent,
)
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
from decklab.games.living_hell.rules.tasks import push
from decklab.games.living_hell.rules.triggers import (
    announce,
    destroy,
    is_noticed,
    is_watched,
    queue_for_creature,
)
from decklab.jit.kernels import inline, kernel


@inline
def attacks_allowed(game: Public) -> bool:
    return game.board.turn > game.rules.no_attack_turns


@inline
def is_ready(creature: Creature) -> bool:
    return not (creature.defending | is_spent(creature))


@inline
def open_blockers(enemy: Player) -> int:
    """A bit for each creature that may be attacked: the guards, if there are any."""
    guards = 0
    for index, creature in enumerate(enemy.creatures):
        guards |= has(creature, Keyword.GUARD) << index
    return guards if guards else (1 << enemy.creatures.count) - 1


@inline
def reaches_player(attacker: Creature, enemy: Player) -> bool:
    return (enemy.creatures.count == 0) | has(attacker, Keyword.DIRECT)


@inline
def can_reach(attacker: Creature, enemy: Player, target: int) -> bool:
    if target == THE_PLAYER:
        return reaches_player(attacker, enemy)
    return bool(open_blockers(enemy) >> target & 1)


@inline
def wall_of(creature: Creature) -> int:
    """The stat that an attacker is measured against."""
    return defense_of(creature) if creature.defending else attack_of(creature)


@inline
def casualties(attacker: Creature, blocker: Creature, excess: int) -> tuple[bool, bool]:
    """Whether each is destroyed, when the attacker is so far above the blocker's wall."""
    clash = not blocker.defending
    attacker_falls = (clash & (excess <= 0)) | has(blocker, Keyword.DEADLY)
    blocker_falls = (excess + clash > 0) | has(attacker, Keyword.DEADLY)
    return (
        attacker_falls & (not has(attacker, Keyword.TOUGH)),
        blocker_falls & (not has(blocker, Keyword.TOUGH)),
    )


@inline
def _hurt(game: Game, side: int, damage: int, by: Creature) -> None:
    events.life_changes(game, side, -damage, Cause("combat", by.card))
    change_life(game, side, -damage)


@inline
def _hit(game: Game, attacker: Creature, damage: int, blocker: int) -> None:
    us = game.board.on_turn
    _hurt(game, 1 - us, damage, attacker)
    if has(attacker, Keyword.DRAIN):
        _hurt(game, us, -damage, attacker)
    if is_watched(game, Trigger.HITS) and damage:
        queue_for_creature(game, us, Trigger.HITS, attacker.serial, blocker)


@inline
def _defeat(game: Game, side: int, index: int, by: int) -> None:
    events.leaves(game, "destroy", side, index, Cause("combat", by))
    destroy(game, side, index)


@kernel
def _fight_creature(game: Game, index: int, target: int) -> None:
    us, them = game.board.on_turn, 1 - game.board.on_turn
    attacker, blocker = game.players[us].creatures[index], game.players[them].creatures[target]
    excess, clash, blocker_card = (
        attack_of(attacker) - wall_of(blocker),
        not blocker.defending,
        blocker.card,
    )
    attacker_falls, blocker_falls = casualties(attacker, blocker, excess)
    events.withstands(them, blocker, attacker, not blocker_falls and (excess >= 0 or not clash))
    events.withstands(us, attacker, blocker, not attacker_falls and excess <= 0 and clash)
    if attacker_falls:
        queue_for_creature(game, them, Trigger.KILLS, blocker.serial, attacker.serial)
        remember(game, us, index)
    if blocker_falls:
        queue_for_creature(game, us, Trigger.KILLS, attacker.serial, blocker.serial)
    if excess > 0:
        _hit(game, attacker, excess * (clash | has(attacker, Keyword.PIERCE)), blocker.serial)
    else:
        _hurt(game, us, -excess * (clash | game.rules.defense_rebound), blocker)
    # The attacker leaves last, so that its `destroyed` ability is on top and goes first.
    if blocker_falls:
        _defeat(game, them, target, attacker.card)
    if attacker_falls:
        _defeat(game, us, index, blocker_card)


@inline
def _fight(game: Game, index: int, target: int) -> None:
    if target == THE_PLAYER:
        attacker = player_on_turn(game).creatures[index]
        _hit(game, attacker, attack_of(attacker), NOBODY)
    else:
        _fight_creature(game, index, target)


@kernel
def _await_answers(game: Game, attacker: int, target: int) -> None:
    us, them = game.board.on_turn, 1 - game.board.on_turn
    blocker = NOBODY if target == THE_PLAYER else game.players[them].creatures[target].serial
    push(game, TaskType.COMBAT, us, attacker, blocker)
    announce(game, them, Trigger.ENEMY_ATTACK, attacker)
    if blocker != NOBODY:
        queue_for_creature(game, them, Trigger.ATTACKED, blocker, attacker)
    queue_for_creature(game, us, Trigger.ATTACKS, attacker, blocker)


@inline
def declare_attack(game: Game, index: int, target: int) -> None:
    attacker = player_on_turn(game).creatures[index]
    attacker.attacks += 1
    events.attacks(game, index, target)
    is_own_event = is_watched(game, Trigger.ATTACKS) | is_watched(game, Trigger.ATTACKED)
    if is_own_event | is_noticed(game, 1 - game.board.on_turn, Trigger.ENEMY_ATTACK):
        _await_answers(game, attacker.serial, target)
    else:
        _fight(game, index, target)


@kernel
def target_of_combat(game: Public, combat: Task) -> int:
    """THE_PLAYER, the blocker's index, or NOBODY if it has left."""
    enemy = game.players[1 - combat.owner]
    return THE_PLAYER if combat.other == NOBODY else find_creature(enemy, combat.other)


@kernel
def resume_attack(game: Game, combat: Task) -> None:
    """Once it has been answered, the attack goes on unless either creature has left its side."""
    index = find_creature(game.players[combat.owner], combat.me)
    target = target_of_combat(game, combat)
    if index != NOBODY and target != NOBODY:
        _fight(game, index, target)
    else:
        events.attack_lapses(combat.owner)
