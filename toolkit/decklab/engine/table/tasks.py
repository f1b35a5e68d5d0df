"""The stack of what has yet to be done. A question to a player simply leaves it as it is."""

from decklab.engine import outcomes
from decklab.engine.records.position import (
    MAX_CHANGES,
    MAX_TASKS,
    Change,
    Changes,
    Effect,
    Game,
    Job,
    Piece,
    Task,
    Tasks,
)
from decklab.engine.records.reading import use_of
from decklab.engine.records.setup import UNFINISHED
from decklab.jit.kernels import inline, seldom
from decklab.jit.native import clear, copy

NO_RESULT = outcomes.UNFINISHED


@seldom
def give_up(game: Game) -> None:
    """The game has outgrown a limit, as only a loop makes it do."""
    game.board.winner, game.board.ending = NO_RESULT, UNFINISHED


@inline
def add_task(game: Game, tasks: Tasks, job: int, side: int) -> Task:
    task = tasks[tasks.count]
    clear(task)
    task.job, task.side = job, side
    if tasks.count == MAX_TASKS:
        give_up(game)
    else:
        tasks.count += 1
    return task


@inline
def push(game: Game, job: int, side: int) -> Task:
    """What one step pushes is done in that order, once `put_in_order` has turned it over."""
    return add_task(game, game.board.tasks, job, side)


@inline
def put_in_order(game: Game, first: int) -> None:
    last = game.tasks.count - 1
    while first < last:
        spare = Task()
        copy(spare, game.tasks[first])
        game.tasks[first] = game.tasks[last]
        game.tasks[last] = spare
        first, last = first + 1, last - 1


@inline
def is_clear(game: Game, waiting: int) -> bool:
    """Whether nothing has been pushed on so many tasks."""
    return game.tasks.count == waiting


@inline
def drop_waiting(game: Game, piece: Piece) -> None:
    """The abilities that needed a card to stay as it was."""
    for task in game.tasks:
        if task.needs_play and task.holder == piece.id:
            task.job = Job.DONE


@seldom
def resolving(game: Game, card: int) -> int:
    """The index of a card's task, if it can still be answered, or else -1."""
    for at in range(game.tasks.count - 1, -1, -1):
        if game.tasks[at].is_open and game.tasks[at].holder == card:
            return at
    return -1


@inline
def ask(game: Game, side: int, question: int) -> None:
    game.board.to_move, game.board.question = side, question


@seldom
def note(game: Game, changes: Changes, piece: int, effect: int, index: int, amount: int) -> Change:
    change = changes[changes.count]
    change.piece, change.effect, change.index, change.amount = piece, effect, index, amount
    if changes.count == MAX_CHANGES - 1:
        give_up(game)
    else:
        changes.count += 1
    return change


@seldom
def use_up(game: Game, task: Task) -> None:
    user, number = use_of(game, game.pieces[task.holder], task.side, task.ability)
    note(game, game.board.used, user, Effect.STAT, 0, number)


@seldom
def forget(changes: Changes, piece: int, effects: int, indexes: int) -> None:
    """Drop the changes to a piece of some effects and indexes, both given as bits. -1 is all."""
    kept = 0
    for change in changes:
        is_meant = change.piece == piece and effects >> change.effect & 1 != 0
        changes[kept] = change
        kept += not (is_meant and indexes >> change.index & 1 != 0)
    changes.count = kept
