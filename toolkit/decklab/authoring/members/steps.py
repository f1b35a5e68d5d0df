"""Has the engine take a step of the effect language, so that a member means what its word does."""

from decklab.effects.words import Cause
from decklab.engine.machine.acting import act_on_targets
from decklab.engine.machine.amounts import held
from decklab.engine.machine.changing import change_targets
from decklab.engine.machine.finding import add_picked
from decklab.engine.records.position import FIRST_CARD, Game, Task
from decklab.engine.records.program import NONE, Op, Step
from decklab.jit.kernels import inline, kernel


@inline
def cause_of(game: Game) -> int:
    return Cause.BY_EFFECT if game.scratch.own.holder >= FIRST_CARD else Cause.BY_RULE


@kernel
def take_step(game: Game, op: int, target: int, index: int, amount: int, source: int) -> None:
    """`source` is the card that does it, if that is not the one with the text."""
    own, task, step = game.scratch.own, Task(), Step()
    if own.fault or not target:
        return
    step.op, step.index, step.other_index = op, index, NONE
    step.amount, step.cause = held(amount), cause_of(game)
    task.side, task.holder, task.targets_at = own.side, source or own.holder, game.picked.count
    add_picked(game, target)
    if op < Op.DAMAGE:
        change_targets(game, task, step)
    else:
        act_on_targets(game, task, step)
    game.picked.count = task.targets_at
