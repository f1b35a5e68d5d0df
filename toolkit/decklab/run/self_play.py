"""The beam plays itself, and each position is written down with its result."""

from decklab.engine.dice import Dice, roll, substream
from decklab.engine.flow.dealing import begin
from decklab.engine.flow.running import apply
from decklab.engine.outcomes import UNDECIDED
from decklab.engine.records.position import Game, Question
from decklab.jit.kernels import entry, inline, kernel
from decklab.jit.native import power
from decklab.players.candidates import list_candidates
from decklab.players.examples import Examples, add_example, add_rows, has_room
from decklab.players.judging import Judge, judge_position, look_around
from decklab.players.network import ONE, chance_of
from decklab.players.scores import is_steady
from decklab.players.sieges import attack_if_forced
from decklab.run.session import Session, choose, deal_game, game_in

# How much of a position's target comes from what followed it, and not from the next position alone.
_TRACE = 0.85
# A result counts for a little less with each position before it, or a sure winner would not hurry.
_FADING = 0.998
# To a hasty player, a win counts for much less with each turn.
_HASTE, _HASTY_TRACE = 0.86, 0.9
_EXPLORING_STREAM = 1 << 40
EXPLORING = 25
"""One move in so many is random, so that a player also sees positions that it would not choose."""
MOST_TRIED = 400_000
"""A lesson begins no game once so many moves have been tried, and gives up at ten times that."""


@kernel
def _write_down(game: Game, judge: Judge, examples: Examples) -> None:
    """For now its target is what the network says."""
    example, judge.lists_all = add_example(examples, True), True
    example.target = chance_of(judge_position(game, judge) / (ONE * ONE))
    example.side, example.output, judge.lists_all = judge.side, judge.part, False
    example.turn = game.board.turn
    add_rows(examples, judge.features, judge.part)


@inline
def _write_views(session: Session, examples: Examples, acted: int) -> int:
    """As those who have acted foresaw it, and as the player to move sees it.

    `acted` has a bit for each side that has decided something since its last example.
    """
    game = game_in(session)
    for player in game.players:
        judge = session.agents[player.side].learner.judge
        is_to_act = player.side == game.board.to_move and game.board.question == Question.ACTION
        if acted >> player.side & 1 and is_steady(game, player.side) and not player.is_out:
            _write_down(game, judge, examples)
            acted &= ~(1 << player.side)
            is_to_act &= judge.has_unknown
        if is_to_act:
            look_around(game, judge)
            _write_down(game, judge, examples)
    return acted


@kernel
def _set_targets(game: Game, examples: Examples, first: int, is_hasty: bool) -> None:
    """Temporal differences, from the end backwards. Nothing is learned where a side strayed.

    A hasty player has so much to unlearn that it learns from every position.
    """
    even, winner = 1 / game.rules.seats, game.board.winner
    trace = _HASTY_TRACE if is_hasty else _TRACE
    for player in game.players:
        later = even if winner < 0 and not player.is_out else 1.0 * (winner == player.side)
        turn = game.board.turn
        for index in range(examples.listed.count - 1, first - 1, -1):
            example = examples.listed[index]
            if example.side == player.side:
                guess = example.target
                if is_hasty:
                    example.target = later * power(_HASTE, turn - example.turn)
                elif not example.strayed:
                    example.target = even + _FADING * (later - even)
                later, turn = guess + trace * (example.target - guess), example.turn


@inline
def _mark_straying(examples: Examples, first: int, seats: int) -> None:
    marked, end = 0, examples.listed.count
    for index in range(end - 1, max(first, end - 32 * seats) - 1, -1):
        example = examples.listed[index]
        example.strayed |= marked >> example.side & 1 == 0
        marked |= 1 << example.side


@inline
def begin_lesson(session: Session, examples: Examples) -> None:
    session.room.beam.tried = 0
    examples.positions.count = examples.listed.count = examples.rows.count = 0


@kernel
def begin_game(session: Session, number: int, dice: Dice) -> None:
    deal_game(session, number)
    begin(game_in(session))
    dice.state = substream(session.lineup.seed, _EXPLORING_STREAM + number)


@inline
def must_give_up(session: Session, examples: Examples) -> bool:
    room = session.room
    return room.stopped or not has_room(examples) or room.beam.tried > 10 * MOST_TRIED


@kernel
def _record_game(session: Session, number: int, is_hasty: bool, examples: Examples) -> bool:
    """Gives False if it had to give up."""
    game, dice, start, acted = game_in(session), Dice(), examples.positions.count, 0
    legal, turn = session.room.legal, 0
    begin_game(session, number, dice)
    while game.board.winner == UNDECIDED:
        if must_give_up(session, examples):
            examples.positions.count = start
            return False
        # Among sites, no position in the midst of a turn is ever judged.
        if not game.rules.sites.zone or game.board.turn > turn:
            acted = _write_views(session, examples, acted)
        acted, turn = acted | 1 << game.board.to_move, game.board.turn
        action = planned = choose(session)
        if roll(dice, EXPLORING) == 0:
            list_candidates(game, legal)
            action = legal[roll(dice, legal.count)]
        if action != planned:
            _mark_straying(examples, start, game.rules.seats)
        apply(game, action)
        while game.board.turn == turn and attack_if_forced(game, legal):
            pass
    _set_targets(game, examples, start, is_hasty)
    return True


@entry
def record_games(
    session: Session, first: int, count: int, is_hasty: bool, examples: Examples
) -> None:
    beam = session.room.beam
    begin_lesson(session, examples)
    for number in range(first, first + count):
        if beam.tried > MOST_TRIED or not _record_game(session, number, is_hasty, examples):
            break
    examples.tried = beam.tried
