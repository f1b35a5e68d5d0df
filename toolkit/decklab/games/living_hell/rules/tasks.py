"""The stack of things waiting to happen, and the questions that interrupt it.

The latest task goes first, so what a step sets off is over before the next step is taken.
"""

from decklab.games.living_hell.rules.cards import has_ability
from decklab.games.living_hell.rules.pieces import piece_at
from decklab.games.living_hell.rules.state import (
    NOBODY,
    Board,
    Game,
    Public,
    Question,
    Task,
    TaskType,
)
from decklab.jit.kernels import inline
from decklab.jit.native import clear


@inline
def ask(game: Game, player: int, question: int) -> None:
    game.board.to_move, game.board.question = player, question


@inline
def end_game(game: Game, winner: int, ending: int) -> None:
    game.board.winner, game.board.ending, game.board.question = winner, ending, Question.GAME_OVER


@inline
def push(game: Game, type_: int, owner: int, me: int, other: int) -> Task:
    task = game.board.tasks[game.board.tasks.count]
    game.board.tasks.count += 1
    clear(task)
    task.type, task.owner, task.me, task.other = type_, owner, me, other
    return task


@inline
def begin(game: Public, task: Task, number: int, section: int, source: int) -> None:
    """Set a task to the start of a section of a card's program."""
    card = game.cards[number]
    task.card, task.step, task.end = number, card.starts[section], card.starts[section + 1]
    task.source = source


@inline
def begin_at(game: Public, task: Task, side: int, slot: int, section: int) -> None:
    """The same, for a card in play."""
    piece = piece_at(game.players[side], slot)
    task.owner, task.me = side, piece.me
    begin(game, task, piece.text, section, piece.serial)


@inline
def push_ability(game: Game, owner: int, number: int, trigger: int, source: int) -> Task:
    task = push(game, TaskType.ABILITY, owner, source, NOBODY)
    begin(game, task, number, trigger, source)
    return task


@inline
def fire(game: Game, owner: int, number: int, trigger: int, source: int) -> None:
    if has_ability(game.cards[number], trigger):
        push_ability(game, owner, number, trigger, source)


@inline
def go_on_at(board: Board, index: int) -> None:
    """Leave the current ability waiting at an instruction, unless that is its end."""
    board.tasks[board.tasks.count] = board.current
    board.tasks[board.tasks.count].step = index
    board.tasks.count += index < board.current.end


@inline
def interrupted(board: Board) -> Task:
    """The attack or the Spell that waits while its event is answered."""
    index = board.tasks.count - 1
    while board.tasks[index].type < TaskType.COMBAT:
        index -= 1
    return board.tasks[index]
