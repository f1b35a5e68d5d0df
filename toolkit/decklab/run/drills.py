"""The quick player plays itself, and each of its likely moves is written down with its worth.

A move is worth the chance that the network gives once the quick player has finished the turn. So it
learns the moves that it can follow up, which are not always those that the beam would make.
"""

from decklab.engine.dice import Dice, roll
from decklab.engine.flow.running import apply
from decklab.engine.outcomes import UNDECIDED
from decklab.engine.records.position import Actions, Game, Question
from decklab.jit.kernels import entry, inline, kernel
from decklab.players.beam import Beam
from decklab.players.candidates import list_candidates
from decklab.players.examples import MOST_MOVES, Examples
from decklab.players.judging import Judge, look_around
from decklab.players.network import ONE, chance_of
from decklab.players.quick import is_going_round, keep_likeliest, quick_action, write_choice
from decklab.players.scores import score_of
from decklab.run.self_play import EXPLORING, MOST_TRIED, begin_game, begin_lesson, must_give_up
from decklab.run.session import Session, game_in

_MOST_DECISIONS = 200


@kernel
def _worth_of(game: Game, action: int, judge: Judge, beam: Beam) -> float:
    """In another's turn, only as far as their next action."""
    beam.trial = game.board
    trial, board, side = Game(game.setup, beam.trial, game.scratch), beam.trial, judge.side
    apply(trial, action)
    for _ in range(_MOST_DECISIONS):
        is_over = board.winner != UNDECIDED or trial.players[side].is_out
        has_moved_on = board.to_move != side or board.turn != game.board.turn
        if is_over or (has_moved_on and board.question in (Question.ACTION, Question.POSITION)):
            break
        list_candidates(trial, beam.defaults)
        apply(trial, quick_action(trial, beam.defaults, judge))
        beam.tried += 1
    return chance_of(score_of(trial, judge) / (ONE * ONE))


@inline
def _add_if_missing(moves: Actions, move: int) -> None:
    for listed in moves:
        if listed == move:
            return
    moves[moves.count], moves.count = move, moves.count + 1


@kernel
def _write_moves(game: Game, other: int, judge: Judge, beam: Beam, examples: Examples) -> int:
    """The likeliest of the beam's `actions`, and one other. Gives the quick player's own."""
    moves = beam.actions
    keep_likeliest(game, moves, judge, MOST_MOVES - 1, beam.doubts)
    usual = moves[1 if beam.doubts.each[0] and not is_going_round(game) else 0]
    _add_if_missing(moves, other)
    look_around(game, judge)
    write_choice(game, moves, judge, examples)
    first = examples.listed.count - moves.count
    for index, move in enumerate(moves):
        examples.listed[first + index].target = _worth_of(game, move, judge, beam)
    return usual


@kernel
def _record_drill(session: Session, number: int, examples: Examples) -> None:
    game, beam, dice = game_in(session), session.room.beam, Dice()
    begin_game(session, number, dice)
    while game.board.winner == UNDECIDED and not must_give_up(session, examples):
        judge, legal = session.agents[game.board.to_move].learner.judge, beam.actions
        list_candidates(game, legal)
        usual = other = legal[roll(dice, legal.count)]
        if legal.count > 1:
            usual = _write_moves(game, other, judge, beam, examples)
        apply(game, other if roll(dice, EXPLORING) == 0 else usual)


@entry
def record_drills(session: Session, first: int, count: int, examples: Examples) -> None:
    beam = session.room.beam
    begin_lesson(session, examples)
    for number in range(first, first + count):
        if beam.tried <= MOST_TRIED:
            _record_drill(session, number, examples)
    examples.tried = beam.tried
