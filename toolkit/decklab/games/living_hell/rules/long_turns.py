"""Who wins when cards set each other off without end.

Life is checked only once an action is over, which in a loop is never. So a long turn is watched,
and one that goes on too long is judged by where its life totals are heading.
"""

from decklab.engine.state import UNFINISHED
from decklab.games.living_hell.effects.language import Verb
from decklab.games.living_hell.effects.program import Op
from decklab.games.living_hell.rules import events, wording
from decklab.games.living_hell.rules.amounts import is_open, worked_out
from decklab.games.living_hell.rules.endings import is_out_of_cards
from decklab.games.living_hell.rules.field import change_life
from decklab.games.living_hell.rules.state import (
    LONG_TURN,
    MAX_NOTES,
    MAX_TASKS,
    NOBODY,
    Board,
    Ending,
    Game,
    Player,
    Task,
    TaskType,
    step_at,
    view_of,
)
from decklab.games.living_hell.rules.steps import take_life_step
from decklab.games.living_hell.rules.tasks import end_game
from decklab.games.living_hell.rules.triggers import can_begin
from decklab.games.living_hell.rules.varying import refresh
from decklab.jit.kernels import inline, kernel

# A loop drains a player whose life has set so many new lows, the last within so many steps.
_FEWEST_LOWS, _RECENT_STEPS = 8, 250
_FOR_EVER = 1e30


@inline
def is_overflowing(board: Board) -> bool:
    return board.tasks.count > MAX_TASKS or max(board.marks.count, board.absent.count) > MAX_NOTES


@inline
def someone_is_down(board: Board) -> bool:
    return board.players[0].life <= 0 or board.players[1].life <= 0


@kernel
def note_looping(board: Board, number: int) -> None:
    for known in board.looping:
        if known == number:
            return
    board.looping[board.looping.count] = number
    board.looping.count += 1


@inline
def _time_left(board: Board, player: Player) -> float:
    lows = player.lows
    is_drained = lows.count >= _FEWEST_LOWS and board.steps_taken - lows.last_step <= _RECENT_STEPS
    return player.life / lows.fall if is_drained else _FOR_EVER


@kernel
def drained_first(board: Board) -> int:
    """Whose life would run out first if the turn went on as it has been going, or NOBODY."""
    first, second = _time_left(board, board.players[0]), _time_left(board, board.players[1])
    if first != second:
        return int(second < first)
    # Of two who fall alike, the one who is hit earlier in a round.
    earlier = int(board.players[1].lows.last_step < board.players[0].lows.last_step)
    return NOBODY if first == _FOR_EVER else earlier


@kernel
def _take_life_steps(game: Game, waiting: Task) -> None:
    """Up to the first instruction that would ask, charge or use up something."""
    game.board.current = waiting
    task, view = game.board.current, view_of(game, waiting.owner)
    while task.step < task.end and not someone_is_down(game.board):
        step = step_at(game, game.cards[task.card], task.step)
        if step.verb > Op.UNLESS:
            return
        is_closed = step.verb == Op.UNLESS and not is_open(view, step, task)
        if step.verb <= Verb.LOSE:
            take_life_step(game, worked_out(view, step, task, game.board.worked_out), task.owner)
            if game.board.varying:
                refresh(game)
        elif step.noted:
            task.it = 0
        task.step = step.jump if is_closed else task.step + 1


@kernel
def end_loop(game: Game, running: Task) -> None:
    """End the game, in place of the next instruction of the ability that was `running`."""
    board, idle = game.board, 1 - running.owner
    board.steps_taken = max(board.steps_taken, LONG_TURN + 1)
    # Life steps written after the one that repeats the loop have been waiting all along.
    _take_life_steps(game, running)
    for index in range(board.tasks.count - 1, -1, -1):
        task = board.tasks[index]
        is_ability = task.type <= TaskType.NOTICE or task.type == TaskType.SPELL
        if is_ability and not task.cancelled and can_begin(game, task):
            _take_life_steps(game, task)
    loser = drained_first(board)
    if loser != NOBODY and not someone_is_down(board):
        events.life_changes(game, loser, -game.players[loser].life, wording.LOOP)
        change_life(game, loser, -game.players[loser].life)
    if someone_is_down(board):
        end_game(game, 1 - board.first_down, Ending.LIFE)
    elif is_out_of_cards(game, game.players[idle]):
        end_game(game, 1 - idle, Ending.OUT_OF_CARDS)
    else:
        end_game(game, UNFINISHED, Ending.UNFINISHED)
