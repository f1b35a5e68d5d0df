"""Calls the functions of a game's Python, which `authoring` compiles as a program of its own."""

from enum import IntEnum, auto

from decklab.engine.records.position import FIRST_CARD, NOBODY, Game, Task
from decklab.jit.kernels import inline, kernel, seldom
from decklab.jit.native import call_back


class Fault(IntEnum):
    NONE = 0
    NO_CARD = auto()
    NO_ITEM = auto()
    BY_ZERO = auto()
    ASSERTION = auto()
    ENDLESS = auto()
    TOO_LARGE = auto()
    HIDDEN = auto()
    TOO_MANY_MOVES = auto()


@seldom
def fail(game: Game, fault: int, line: int) -> None:
    """Machine code cannot raise, so it goes on harmlessly, and the games are then stopped."""
    own = game.scratch.own
    if not own.fault:
        own.fault, own.line, game.scratch.stopped = fault, line, True


@kernel
def call_rule(
    game: Game, rule: int, side: int, holder: int, first: int, second: int, number: int
) -> int:
    """One may be called within another, as a condition is by the damage that a step deals."""
    own = game.scratch.own
    outer = own.side, own.holder, own.rounds
    own.side, own.holder, own.rounds = side, holder, 0
    arguments = game.setup, game.board, game.scratch, rule, first, second, number
    result = call_back(own.program, arguments)
    own.side, own.holder, own.rounds = outer
    return result


@inline
def call_for_text(game: Game, task: Task, rule: int, target: int, amount: int) -> int:
    this = task.holder if task.holder >= FIRST_CARD else NOBODY
    return call_rule(game, rule, task.side, task.holder, this, target, amount)
