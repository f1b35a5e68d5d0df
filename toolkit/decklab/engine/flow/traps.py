"""Traps of which one may be sprung for an event. Their abilities lie under the top task."""

from decklab.engine.machine.abilities import SPRUNG, is_usable, spring
from decklab.engine.records.actions import Move, offer
from decklab.engine.records.position import NOBODY, Actions, Game, Job, Question, Task
from decklab.engine.story.causes import ability_begins
from decklab.engine.table.tasks import ask
from decklab.jit.kernels import inline, kernel


@inline
def _end_of_traps(game: Game) -> int:
    at = game.tasks.count - 1
    while game.tasks[at].job != Job.SPRUNG:
        at -= 1
    return at


@kernel
def offer_traps(game: Game, actions: Actions) -> None:
    offered = NOBODY
    for at in range(game.tasks.count - 2, _end_of_traps(game), -1):
        task = game.tasks[at]
        is_set = task.job == Job.FIRE and game.pieces[task.holder].face_down
        if (
            is_set
            and task.holder != offered
            and is_usable(game, task, game.abilities[task.ability])
        ):
            offer(actions, Move.ACTIVATE, task.holder, task.trigger, task.ability)
            offered = task.holder


@inline
def seek_trap(game: Game, task: Task) -> None:
    game.scratch.actions.count = 0
    offer_traps(game, game.scratch.actions)
    if game.scratch.actions.count:
        ask(game, task.side, Question.SPRING)
    else:
        choose_trap(game, NOBODY)


@kernel
def choose_trap(game: Game, trap: int) -> None:
    """Or with NOBODY, none."""
    top = game.tasks.count - 1
    game.tasks[top].job, first = Job.DONE, top
    for at in range(_end_of_traps(game) + 1, top):
        task = game.tasks[at]
        task.needs_play = task.notices = False
        if task.holder == trap:
            task.stage, first = SPRUNG, at
        else:
            task.job = Job.DONE
    if trap:
        game.board.in_trap = True
        ability_begins(game, game.tasks[first], True)
        spring(game, game.pieces[trap])
