"""Whether a Trap pays, now that its event has come."""

from decklab.engine.compiling import inline, kernel
from decklab.games.living_hell.compiled.combat import target_of_combat
from decklab.games.living_hell.compiled.field import (
    attack_of,
    defense_of,
    find_creature,
    find_support,
    passes_filter,
)
from decklab.games.living_hell.compiled.player.abilities import ability_worth
from decklab.games.living_hell.compiled.player.assault import wall_of
from decklab.games.living_hell.compiled.player.worth import (
    cost_of_losing,
    loss_of_life,
    support_worth,
)
from decklab.games.living_hell.compiled.state import NOBODY, THE_PLAYER, Card, Game, Step, Style
from decklab.games.living_hell.effects.language import Target, Trigger, Verb


@kernel
def _combat_result(
    game: Game, style: Style, index: int, attack_change: int, wall_change: int
) -> float:
    """What the declared attack would gain the defender, with its numbers changed by a Trap."""
    us, them = game.to_move, 1 - game.to_move
    attacker = game.players[them].creatures[index]
    attack = max(0, attacker.attack + attack_change)
    target = target_of_combat(game, game.tasks[game.depth - 1])
    if target == THE_PLAYER:
        return -loss_of_life(game, style, us, attack)
    blocker = game.players[us].creatures[target]
    excess = attack - max(0, wall_of(blocker) + wall_change)
    hurt = max(0, excess) * ((not blocker.defending) | (attacker.pierce > 0))
    result = -loss_of_life(game, style, us, hurt)
    if excess > 0 or (excess == 0 and not blocker.defending):
        result -= cost_of_losing(game, style, us, target)
    if excess <= 0 and not blocker.defending:
        result += cost_of_losing(game, style, them, index) - style.damage * excess
    return result


@inline
def _touches_enemy(step: Step) -> bool:
    return (step.target >= Target.TRIGGER) & (step.target != Target.ALLIES) & (
        step.target <= Target.ALL
    ) | (step.target == Target.ENEMY)


@kernel
def _attack_averted(game: Game, style: Style, trap: Card) -> float:
    """How much better the combat goes for the defender after a Trap's steps."""
    enemy = game.players[1 - game.to_move]
    index = find_creature(enemy, game.event_serial)
    attacker, target = enemy.creatures[index], target_of_combat(game, game.tasks[game.depth - 1])
    defending = target != THE_PLAYER and game.players[game.to_move].creatures[target].defending
    as_declared = _combat_result(game, style, index, 0, 0)
    attack_change = wall_change = 0
    for number in range(trap.starts[Trigger.ENEMY_ATTACK], trap.starts[Trigger.ENEMY_ATTACK + 1]):
        step = trap.steps[number]
        hits = _touches_enemy(step) & passes_filter(step, attack_of(attacker), defense_of(attacker))
        if step.verb == Verb.CANCEL or (hits and step.verb <= Verb.BOUNCE):
            return -as_declared
        if step.verb == Verb.BUFF:
            attack_change += step.amount * hits
            if (
                step.target == Target.ALLIES
                or step.target == Target.ALLY
                or step.target == Target.ALL
            ):
                wall_change += step.defense if defending else step.amount
    return _combat_result(game, style, index, attack_change, wall_change) - as_declared


@kernel
def _spell_averted(game: Game, style: Style, trap: Card) -> float:
    cancels = False
    for number in range(trap.starts[Trigger.ENEMY_SPELL], trap.starts[Trigger.ENEMY_SPELL + 1]):
        cancels |= trap.steps[number].verb == Verb.CANCEL
    if not cancels:
        return 0.0
    them = 1 - game.to_move
    caster = game.players[them]
    spell = caster.cards[game.tasks[game.depth - 1].kind]
    # The caster saw more in it than we can, or would not have cast it.
    worth = max(ability_worth(game, style, them, spell, Trigger.PLAY, NOBODY), spell.play_worth)
    lasting = find_support(caster, game.event_serial)
    return worth if lasting == NOBODY else worth + support_worth(game, style, caster, lasting)


@kernel
def spring_worth(game: Game, style: Style, index: int) -> float:
    """The gain from springing a Trap over keeping it. Passing is worth 0."""
    player = game.players[game.to_move]
    if index == player.support_count:
        return 0.0
    trap = player.cards[player.supports[index].kind]
    worth = ability_worth(game, style, game.to_move, trap, game.event, game.event_serial)
    if game.event == Trigger.ENEMY_ATTACK:
        worth += _attack_averted(game, style, trap)
    elif game.event == Trigger.ENEMY_SPELL:
        worth += _spell_averted(game, style, trap)
    return worth - style.hold_trap * game.unit * trap.answers
