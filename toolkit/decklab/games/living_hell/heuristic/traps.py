"""Whether a Trap pays, now that its event has come."""

from decklab.games.living_hell.effects.language import Keyword, Pick, Sides, Trigger, Verb, Zone
from decklab.games.living_hell.heuristic.abilities import ability_worth
from decklab.games.living_hell.heuristic.memory import Memory
from decklab.games.living_hell.heuristic.worth import (
    cost_of_losing,
    loss_of_life,
    support_worth,
    valued,
)
from decklab.games.living_hell.rules.cards import Card, Step, passes_filter
from decklab.games.living_hell.rules.combat import target_of_combat, wall_of
from decklab.games.living_hell.rules.pieces import (
    attack_of,
    defense_of,
    find_creature,
    find_support,
    has,
)
from decklab.games.living_hell.rules.state import (
    NOBODY,
    THE_PLAYER,
    View,
    opponent,
    player_to_move,
    step_at,
)
from decklab.games.living_hell.rules.tasks import interrupted
from decklab.jit.kernels import inline, kernel


@kernel
def _combat_result(
    view: View, memory: Memory, index: int, attack_change: int, wall_change: int
) -> float:
    """What the declared attack would gain the defender, with its numbers changed by a Trap."""
    us, them = view.board.to_move, 1 - view.board.to_move
    attacker = view.players[them].creatures[index]
    attack = max(0, attacker.attack + attack_change)
    target = target_of_combat(view, interrupted(view.board))
    if target == THE_PLAYER:
        return -loss_of_life(view, memory, us, attack)
    blocker = view.players[us].creatures[target]
    excess = attack - max(0, wall_of(blocker) + wall_change)
    hurt = max(0, excess) * ((not blocker.defending) | has(attacker, Keyword.PIERCE))
    result = -loss_of_life(view, memory, us, hurt)
    if excess > 0 or (excess == 0 and not blocker.defending):
        result -= cost_of_losing(view, memory, us, target)
    if excess <= 0 and not blocker.defending:
        result += cost_of_losing(view, memory, them, index) - memory.style.damage * excess
    return result


@inline
def _reaches(step: Step, side: int) -> bool:
    return (step.pick >= Pick.EACH) & (step.zone == Zone.CREATURES) & (step.sides & side > 0)


@inline
def _touches_enemy(step: Step) -> bool:
    return (step.pick == Pick.TRIGGER) | _reaches(step, Sides.ENEMY)


@kernel
def _attack_averted(view: View, memory: Memory, trap: Card) -> float:
    """How much better the combat goes for the defender after a Trap's steps."""
    enemy = opponent(view)
    index = find_creature(enemy, view.board.event_serial)
    target = target_of_combat(view, interrupted(view.board))
    if index == NOBODY or target == NOBODY or interrupted(view.board).cancelled:
        return 0.0
    attacker = enemy.creatures[index]
    defending = target != THE_PLAYER and player_to_move(view).creatures[target].defending
    as_declared = _combat_result(view, memory, index, 0, 0)
    attack_change = wall_change = 0
    for number in range(trap.starts[Trigger.ENEMY_ATTACK], trap.starts[Trigger.ENEMY_ATTACK + 1]):
        step = step_at(view, trap, number)
        hits = _touches_enemy(step) & passes_filter(step, attack_of(attacker), defense_of(attacker))
        if step.verb == Verb.CANCEL or (hits and step.verb <= Verb.CONTROL):
            return -as_declared
        if step.verb == Verb.BUFF:
            attack_change += step.amount * hits
            if _reaches(step, Sides.OWN):
                wall_change += step.defense if defending else step.amount
    return _combat_result(view, memory, index, attack_change, wall_change) - as_declared


@kernel
def _spell_averted(view: View, memory: Memory, trap: Card) -> float:
    cancels = False
    for number in range(trap.starts[Trigger.ENEMY_SPELL], trap.starts[Trigger.ENEMY_SPELL + 1]):
        cancels |= step_at(view, trap, number).verb == Verb.CANCEL
    if not cancels or interrupted(view.board).cancelled:
        return 0.0
    them = 1 - view.board.to_move
    caster = view.players[them]
    spell = view.cards[interrupted(view.board).card]
    seen = ability_worth(view, memory, them, spell, Trigger.PLAY, NOBODY)
    # The caster saw more in it than we can, or would not have cast it.
    worth = max(seen, valued(memory, spell).play_worth)
    lasting = find_support(caster, view.board.event_serial)
    return worth if lasting == NOBODY else worth + support_worth(view, memory, caster, lasting)


@kernel
def spring_worth(view: View, memory: Memory, index: int) -> float:
    """The gain from springing a Trap over keeping it. Passing is worth 0."""
    board = view.board
    if index == player_to_move(view).supports.count:
        return 0.0
    trap = view.cards[view.hand.traps[index]]
    worth = ability_worth(view, memory, board.to_move, trap, board.event, board.event_serial)
    if board.event == Trigger.ENEMY_ATTACK:
        worth += _attack_averted(view, memory, trap)
    elif board.event == Trigger.ENEMY_SPELL:
        worth += _spell_averted(view, memory, trap)
    return worth - memory.style.hold_trap * memory.unit * valued(memory, trap).answers
