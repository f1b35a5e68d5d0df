"""What it is worth that a step destroys, bounces, switches or buffs some cards in play."""

from decklab.games.living_hell.effects.language import Target, Verb
from decklab.games.living_hell.heuristic.assault import (
    Assault,
    as_attacker,
    can_strike,
    is_lethal,
    picture_assault,
    ready_attack,
    wall_of,
)
from decklab.games.living_hell.heuristic.memory import Memory
from decklab.games.living_hell.heuristic.worth import (
    WINNING,
    cost_of_losing,
    creature_worth,
    damage_worth,
    printed_worth,
    stats_worth,
    support_worth,
)
from decklab.games.living_hell.rules.combat import attacks_allowed
from decklab.games.living_hell.rules.field import attack_of, defense_of
from decklab.games.living_hell.rules.state import Creature, Step, View, player_on_turn
from decklab.jit.kernels import inline, kernel


@kernel
def strike_worth(view: View, memory: Memory, attack: int) -> float:
    """The best that an attacker of this strength could get from the enemy this turn."""
    them = 1 - view.board.on_turn
    enemy = view.players[them]
    best = damage_worth(memory, enemy, attack) * (enemy.creatures.count == 0)
    for index, blocker in enumerate(enemy.creatures):
        if attack > wall_of(blocker):
            through = (attack - wall_of(blocker)) * (not blocker.defending)
            kill = cost_of_losing(view, memory, them, index)
            best = max(best, kill + damage_worth(memory, enemy, through))
    return min(best, float(enemy.life) * 4)


@kernel
def _exposure(view: View, memory: Memory, index: int, wall: int, exposed: bool) -> float:
    """The best that the player on turn could get from an enemy creature behind this wall."""
    strongest = 0
    for creature in player_on_turn(view).creatures:
        strongest = max(strongest, attack_of(creature) * can_strike(view, creature))
    if strongest <= wall or not attacks_allowed(view):
        return 0.0
    kill = cost_of_losing(view, memory, 1 - view.board.on_turn, index)
    return kill + memory.style.damage * (strongest - wall) * exposed


@kernel
def tempo_change(view: View, memory: Memory, side: int, index: int, step: Step) -> float:
    """What a buff or a switch gains for a creature's owner in this turn's combat."""
    creature = view.players[side].creatures[index]
    defending = creature.defending ^ (step.verb == Verb.SWITCH)
    attack = max(0, creature.attack + step.amount)
    if side != view.board.on_turn:
        wall = max(0, creature.defense + step.defense) if defending else attack
        before = _exposure(view, memory, index, wall_of(creature), not creature.defending)
        return before - _exposure(view, memory, index, wall, not defending)
    could = attacks_allowed(view) & can_strike(view, creature)
    ready = attacks_allowed(view) & (not (defending | creature.spent))
    can = could if step.verb == Verb.BUFF else ready
    after = can * strike_worth(view, memory, attack)
    return after - could * strike_worth(view, memory, attack_of(creature))


@inline
def _lasting_change(memory: Memory, creature: Creature, step: Step) -> float:
    attack = max(0, creature.attack + step.amount) - attack_of(creature)
    defense = max(0, creature.defense + step.defense) - defense_of(creature)
    return stats_worth(memory, attack, defense)


@kernel
def _gain_for_its_owner(view: View, memory: Memory, step: Step, side: int, index: int) -> float:
    owner = view.players[side]
    creature = owner.creatures[index]
    if step.verb == Verb.DESTROY:
        return -cost_of_losing(view, memory, side, index)
    if step.verb == Verb.BOUNCE:
        replay = memory.style.ability * memory.valuations[creature.card].play_worth
        return replay - memory.style.bounce * creature_worth(view, memory, owner, creature)
    lasting = _lasting_change(memory, creature, step) * (not step.this_turn)
    return lasting + memory.style.tempo * tempo_change(view, memory, side, index, step)


@kernel
def _picture_step(view: View, assault: Assault, step: Step, side: int, index: int) -> None:
    creature = view.players[side].creatures[index]
    defending = creature.defending ^ (step.verb == Verb.SWITCH)
    attack = max(0, creature.attack + step.amount)
    leaves = step.verb <= Verb.BOUNCE
    if side == view.board.on_turn:
        attacker = assault.attackers[index]
        idle = attacker.used if step.verb == Verb.BUFF else leaves | defending | creature.spent
        as_attacker(attacker, creature)
        attacker.power, attacker.used = attack, idle
    else:
        blocker = assault.blockers[index]
        blocker.power = max(0, creature.defense + step.defense) if defending else attack
        blocker.used, blocker.exposed = leaves, not defending


@kernel
def _opens_lethal(view: View, step: Step, ours: int, theirs: int) -> bool:
    """Whether the player on turn could win by attacks, once a step has acted on these."""
    assault = Assault()
    picture_assault(view, assault)
    for index in range(view.rules.creature_slots):
        if ours >> index & 1:
            _picture_step(view, assault, step, view.board.on_turn, index)
        if theirs >> index & 1:
            _picture_step(view, assault, step, 1 - view.board.on_turn, index)
    return is_lethal(view, assault)


@kernel
def creatures_worth(
    view: View, memory: Memory, step: Step, owner: int, ours: int, theirs: int
) -> float:
    """What its owner gains when a step acts on these own and enemy creatures."""
    worth, added = 0.0, 0
    for index, creature in enumerate(view.players[owner].creatures):
        if ours >> index & 1:
            worth += _gain_for_its_owner(view, memory, step, owner, index)
            waking = attack_of(creature) * (step.verb == Verb.SWITCH)
            added += max(0, step.amount) + waking
    for index in range(view.players[1 - owner].creatures.count):
        if theirs >> index & 1:
            worth -= _gain_for_its_owner(view, memory, step, 1 - owner, index)
    if owner == view.board.on_turn and attacks_allowed(view) and ours | theirs:
        in_reach = ready_attack(view) + added >= view.players[1 - owner].life
        if in_reach and _opens_lethal(view, step, ours, theirs):
            worth += WINNING / 2
    return worth


@kernel
def target_worth(view: View, memory: Memory, step: Step, owner: int, index: int) -> float:
    """The worth of one choice of target."""
    enemy = view.players[1 - owner]
    if step.target < Target.ENEMY_SUPPORT:
        own = step.target == Target.ALLY
        return creatures_worth(view, memory, step, owner, own << index, (not own) << index)
    share = 1.0 if step.verb == Verb.DESTROY else memory.style.bounce / 2
    if step.target == Target.ENEMY_SUPPORT:
        return share * support_worth(view, memory, enemy, index)
    return share * printed_worth(view, memory, enemy, view.cards[enemy.boost.card])


@inline
def best_target_worth(view: View, memory: Memory, step: Step, owner: int, choices: int) -> float:
    best, index = (-2 * WINNING if choices else 0.0), 0
    while choices >> index:
        if choices >> index & 1:
            best = max(best, target_worth(view, memory, step, owner, index))
        index += 1
    return best
