"""What it is worth that a step destroys, bounces, switches or buffs some cards in play."""

from decklab.engine.compiling import inline, kernel
from decklab.games.living_hell.compiled.combat import attacks_allowed
from decklab.games.living_hell.compiled.field import attack_of, defense_of
from decklab.games.living_hell.compiled.player.assault import (
    as_attacker,
    can_strike,
    imagine,
    is_lethal,
    ready_attack,
    wall_of,
)
from decklab.games.living_hell.compiled.player.worth import (
    WINNING,
    cost_of_losing,
    creature_worth,
    damage_worth,
    printed_worth,
    stats_worth,
    support_worth,
)
from decklab.games.living_hell.compiled.state import (
    Creature,
    Game,
    Step,
    Style,
)
from decklab.games.living_hell.effects.language import Target, Verb


@kernel
def strike_worth(game: Game, style: Style, attack: int) -> float:
    """The best that an attacker of this strength could get from the enemy this turn."""
    them = 1 - game.on_turn
    enemy = game.players[them]
    best = damage_worth(style, enemy, attack) * (enemy.creature_count == 0)
    for index in range(enemy.creature_count):
        blocker = enemy.creatures[index]
        if attack > wall_of(blocker):
            through = (attack - wall_of(blocker)) * (not blocker.defending)
            best = max(
                best, cost_of_losing(game, style, them, index) + damage_worth(style, enemy, through)
            )
    return min(best, float(enemy.life) * 4)


@kernel
def _exposure(game: Game, style: Style, index: int, wall: int, exposed: bool) -> float:
    """The best that the player on turn could get from an enemy creature behind this wall."""
    player, them = game.players[game.on_turn], 1 - game.on_turn
    strongest = 0
    for other in range(player.creature_count * attacks_allowed(game)):
        creature = player.creatures[other]
        strongest = max(strongest, attack_of(creature) * can_strike(game, creature))
    if strongest <= wall:
        return 0.0
    return cost_of_losing(game, style, them, index) + style.damage * (strongest - wall) * exposed


@kernel
def tempo_change(game: Game, style: Style, side: int, index: int, step: Step) -> float:
    """What a buff or a switch gains for a creature's owner in this turn's combat."""
    creature = game.players[side].creatures[index]
    defending = creature.defending ^ (step.verb == Verb.SWITCH)
    attack = max(0, creature.attack + step.amount)
    if side != game.on_turn:
        wall = max(0, creature.defense + step.defense) if defending else attack
        before = _exposure(game, style, index, wall_of(creature), not creature.defending)
        return before - _exposure(game, style, index, wall, not defending)
    could = attacks_allowed(game) & can_strike(game, creature)
    can = (
        could
        if step.verb == Verb.BUFF
        else attacks_allowed(game) & (not (defending | creature.spent))
    )
    return can * strike_worth(game, style, attack) - could * strike_worth(
        game, style, attack_of(creature)
    )


@inline
def _lasting_change(style: Style, creature: Creature, step: Step) -> float:
    attack = max(0, creature.attack + step.amount) - attack_of(creature)
    return stats_worth(
        style, attack, max(0, creature.defense + step.defense) - defense_of(creature)
    )


@kernel
def _gain_for_its_owner(game: Game, style: Style, step: Step, side: int, index: int) -> float:
    owner = game.players[side]
    creature = owner.creatures[index]
    if step.verb == Verb.DESTROY:
        return -cost_of_losing(game, style, side, index)
    if step.verb == Verb.BOUNCE:
        replay = style.ability * owner.cards[creature.kind].play_worth
        return replay - style.bounce * creature_worth(game, style, owner, creature)
    lasting = _lasting_change(style, creature, step) * (not step.this_turn)
    return lasting + style.tempo * tempo_change(game, style, side, index, step)


@kernel
def _imagine_step(game: Game, step: Step, side: int, index: int) -> None:
    creature = game.players[side].creatures[index]
    defending = creature.defending ^ (step.verb == Verb.SWITCH)
    attack = max(0, creature.attack + step.amount)
    leaves = step.verb <= Verb.BOUNCE
    if side == game.on_turn:
        attacker = game.mind.attackers[index]
        idle = attacker.used if step.verb == Verb.BUFF else leaves | defending | creature.spent
        as_attacker(attacker, creature)
        attacker.power, attacker.used = attack, idle
    else:
        blocker = game.mind.blockers[index]
        blocker.power = max(0, creature.defense + step.defense) if defending else attack
        blocker.used, blocker.exposed = leaves, not defending


@kernel
def _opens_lethal(game: Game, step: Step, ours: int, theirs: int) -> bool:
    """Whether the player on turn could win by attacks, once a step has acted on these."""
    imagine(game)
    for index in range(game.rules.creature_slots):
        if ours >> index & 1:
            _imagine_step(game, step, game.on_turn, index)
        if theirs >> index & 1:
            _imagine_step(game, step, 1 - game.on_turn, index)
    return is_lethal(game)


@kernel
def creatures_worth(
    game: Game, style: Style, step: Step, owner: int, ours: int, theirs: int
) -> float:
    """What its owner gains when a step acts on these own and enemy creatures."""
    worth, added = 0.0, 0
    for index in range(game.players[owner].creature_count):
        if ours >> index & 1:
            worth += _gain_for_its_owner(game, style, step, owner, index)
            waking = attack_of(game.players[owner].creatures[index]) * (step.verb == Verb.SWITCH)
            added += max(0, step.amount) + waking
    for index in range(game.players[1 - owner].creature_count):
        if theirs >> index & 1:
            worth -= _gain_for_its_owner(game, style, step, 1 - owner, index)
    if owner == game.on_turn and attacks_allowed(game) and ours | theirs:
        in_reach = ready_attack(game) + added >= game.players[1 - owner].life
        if in_reach and _opens_lethal(game, step, ours, theirs):
            worth += WINNING / 2
    return worth


@kernel
def target_worth(game: Game, style: Style, step: Step, owner: int, index: int) -> float:
    """The worth of one choice of target."""
    enemy = game.players[1 - owner]
    if step.target < Target.ENEMY_SUPPORT:
        own = step.target == Target.ALLY
        return creatures_worth(game, style, step, owner, own << index, (not own) << index)
    share = 1.0 if step.verb == Verb.DESTROY else style.bounce / 2
    if step.target == Target.ENEMY_SUPPORT:
        return share * support_worth(game, style, enemy, index)
    return share * printed_worth(game, style, enemy, enemy.cards[enemy.boost.kind])


@inline
def best_target_worth(game: Game, style: Style, step: Step, owner: int, choices: int) -> float:
    best, index = (-2 * WINNING if choices else 0.0), 0
    while choices >> index:
        if choices >> index & 1:
            best = max(best, target_worth(game, style, step, owner, index))
        index += 1
    return best
