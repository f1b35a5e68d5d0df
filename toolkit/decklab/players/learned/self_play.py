"""Plays games and writes down their positions, each with the result that the network should learn.

Written once, and specialised for each game.
"""

from decklab.engine.dice import Dice, roll, substream
from decklab.engine.play import Session, deal, decide, game_of, view_of
from decklab.engine.rules_interface import apply, begin, random_action
from decklab.engine.state import PLAYING
from decklab.jit.kernels import entry, kernel
from decklab.jit.records import Array
from decklab.players.learned.fitting import Example
from decklab.players.learned.game_interface import PLANS
from decklab.players.learned.judgement import examine
from decklab.players.learned.network import chance_of
from decklab.players.learned.player import follow_plan

# How much of a position's target comes from what followed it, and not from the next position alone.
_TRACE = 0.7
_PER_THOUSAND = 1000
# A whole turn by a random plan is so many times as likely as a random move.
_PLAN_STRAYING = 4
_EXPLORING_STREAM = 1 << 40


@kernel
def _write_down(session: Session, examples: Array[Example], first: int) -> None:
    """An example for each seat. For now its target is what the network says."""
    for seat in range(session.setup.rules.seats):
        example = examples[first + seat]
        learner = session.agents[seat].learner  # type: ignore[attr-defined]
        example.output, odds = examine(game_of(session), seat, learner.judge, example)
        example.target, example.strayed = chance_of(odds), False


@kernel
def _set_targets(session: Session, examples: Array[Example], first: int, end: int) -> None:
    """Temporal differences, from the end backwards. Nothing is learned across a random move."""
    seats, winner = session.setup.rules.seats, session.position.board.winner
    for seat in range(seats):
        later = 1 / seats if winner < 0 else 1.0 * (winner == seat)
        for index in range(end - seats + seat, first - 1, -seats):
            example = examples[index]
            guess = example.target
            if not example.strayed:
                example.target = later
            later = guess + _TRACE * (example.target - guess)


@kernel
def _takes_random_plan(session: Session, straying: int, dice: Dice) -> bool:
    """Half of them are the usual plan. The network must know the turns that it would not choose."""
    if PLANS == 1 or roll(dice, _PER_THOUSAND) >= _PLAN_STRAYING * straying:
        return False
    board = session.position.board
    learner = session.agents[board.to_move].learner  # type: ignore[attr-defined]
    follow_plan(learner, roll(dice, PLANS) * roll(dice, 2), board.turn)
    return True


@entry
def record_games(
    session: Session, first: int, count: int, straying: int, examples: Array[Example], room: int
) -> int:
    """Returns how many examples were written. `straying` moves in a thousand are random."""
    game, seats, dice, end = game_of(session), session.setup.rules.seats, Dice(), 0
    for number in range(first, first + count):
        deal(session, number)
        begin(game)
        dice.state = substream(session.lineup.seed, _EXPLORING_STREAM + number)
        start, turn = end, 0
        while game.board.winner == PLAYING:
            is_new_turn = game.board.turn != turn
            if is_new_turn:
                if end + seats > room:
                    return start
                _write_down(session, examples, end)
                end, turn = end + seats, game.board.turn
            by_plan = is_new_turn and _takes_random_plan(session, straying, dice)
            strays = roll(dice, _PER_THOUSAND) < straying
            for index in range(end - seats * (strays | by_plan), end):
                examples[index].strayed = True
            apply(game, random_action(view_of(session), dice) if strays else decide(session))
        _set_targets(session, examples, start, end)
    return end
