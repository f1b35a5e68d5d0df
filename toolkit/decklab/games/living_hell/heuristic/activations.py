"""Choosing an ability to activate, and answering the questions that abilities ask."""

from decklab.engine.actions import NO_ACTION, subject_of, target_of
from decklab.games.living_hell.effects.language import Trigger, Verb
from decklab.games.living_hell.effects.program import Op
from decklab.games.living_hell.heuristic.abilities import block_worth, task_worth
from decklab.games.living_hell.heuristic.memory import Memory, is_held_back
from decklab.games.living_hell.heuristic.worth import typical_creature
from decklab.games.living_hell.rules.legal import Moves, list_activations
from decklab.games.living_hell.rules.state import Player, Task, View, current_step, step_at
from decklab.games.living_hell.rules.tasks import begin_at
from decklab.jit.kernels import inline, kernel
from decklab.jit.native import copy

_CANCELLING = 0.5  # In typical creatures.


@inline
def _has_instruction(view: View, task: Task, first: int, end: int, verb: int) -> bool:
    found = False
    for index in range(first, end):
        found |= step_at(view, view.cards[task.card], index).verb == verb
    return found


@kernel
def best_activation(view: View, memory: Memory, player: Player) -> tuple[int, bool]:
    """The ability most worth activating, and whether its tributes should get to attack first."""
    chosen, best, tributes = NO_ACTION, 0.0, False
    activations, task = Moves(), Task()
    list_activations(view, player, activations)
    for action in activations.actions:
        begin_at(view, task, player.place, subject_of(action), Trigger.ACTIVATE)
        gate = target_of(action)
        task.step, task.end, task.it = gate + 1, step_at(view, view.cards[task.card], gate).jump, 0
        worth = task_worth(view, memory, task)
        if worth > best and not is_held_back(memory, task.card):
            chosen, best = action, worth
            tributes = _has_instruction(view, task, gate, task.end, Op.TRIBUTE)
    return chosen, tributes


@kernel
def option_worth(view: View, memory: Memory, option: int) -> float:
    """Of one answer to a `may` or a `choose`."""
    question, task = current_step(view), Task()
    if question.verb == Op.MAY and option:
        return 0.0
    copy(task, view.board.current)
    first = task.step + 1 + option
    if question.verb == Op.CHOOSE:
        first = step_at(view, view.cards[task.card], first).jump
    is_last = question.verb == Op.MAY or option + 1 == question.amount
    end = (
        question.jump
        if is_last
        else step_at(view, view.cards[task.card], task.step + 2 + option).jump
    )
    cancels = _has_instruction(view, task, first, end, Verb.CANCEL)
    return block_worth(view, memory, task, first, end) + cancels * _CANCELLING * typical_creature(
        memory
    )
