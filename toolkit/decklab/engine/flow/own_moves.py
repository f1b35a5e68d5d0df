"""The moves that a game's Python adds: which are legal, and making one."""

from decklab.engine.machine.amounts import candidates_of, stand_for
from decklab.engine.machine.finding import add_picked
from decklab.engine.machine.loops import may_go_on
from decklab.engine.machine.own_rules import Fault, call_rule, fail
from decklab.engine.records.actions import (
    Move,
    nth_number_of,
    offer,
    own_move_of,
    own_option,
    subject_of,
    target_of,
)
from decklab.engine.records.position import (
    FIRST_PLAYER,
    MAX_ACTIONS,
    NOBODY,
    Actions,
    Game,
    Task,
)
from decklab.engine.records.program import NONE
from decklab.engine.records.reading import are_copies
from decklab.engine.story.actions import makes_move
from decklab.jit.kernels import inline, kernel, seldom


@inline
def _call(game: Game, rule: int, first: int, second: int, number: int) -> int:
    side = game.board.to_move
    return call_rule(game, rule, side, FIRST_PLAYER + side, first, second, number)


@kernel
def _list_choices(game: Game, step: int, this: int) -> int:
    """Gives where they begin in `picked`. With nothing to choose, NOBODY is the one choice."""
    picked, start = game.picked, game.picked.count
    if not step:
        add_picked(game, NOBODY)
        return start
    side = game.board.to_move
    task = stand_for(Task(), game.pieces[this or FIRST_PLAYER + side], side, NOBODY)
    kept = start = candidates_of(game, task, game.steps[step])
    for at in range(start, picked.count):
        piece, is_repeat = game.pieces[picked[at]], picked[at] == this
        for earlier in range(kept if piece.in_play else start, kept):
            is_repeat |= are_copies(game, piece, game.pieces[picked[earlier]])
        picked[kept] = piece.id
        kept += not is_repeat
    picked.count = kept
    return start


@inline
def _offer_numbers(game: Game, index: int, first: int, second: int, actions: Actions) -> None:
    move = game.setup.moves[index]
    for number in range(move.least, move.end):
        if actions.count == MAX_ACTIONS - 1:
            fail(game, Fault.TOO_MANY_MOVES, move.line)
        elif move.test == NONE or _call(game, move.test, first, second, number):
            offer(actions, Move.ACTIVATE, first, second, own_option(index, number - move.least))


@seldom
def offer_own_moves(game: Game, actions: Actions) -> None:
    picked, base = game.picked, game.picked.count
    for index in range(game.setup.moves.count):
        move = game.setup.moves[index]
        if move.phases >> game.board.phase & 1:
            start, end = _list_choices(game, move.first, NOBODY), picked.count
            for at in range(start, end):
                for other in range(_list_choices(game, move.second, picked[at]), picked.count):
                    _offer_numbers(game, index, picked[at], picked[other], actions)
                picked.count = end
            picked.count = base


@seldom
def make_own_move(game: Game, action: int) -> None:
    move = game.setup.moves[own_move_of(action)]
    makes_move(game, action)
    game.scratch.own.made[own_move_of(action)] = True
    if may_go_on(game):
        number = move.least + nth_number_of(action)
        _call(game, move.rule, subject_of(action), target_of(action), number)
