"""Plays games and writes down their positions, each with the result that is to be learned."""

from decklab.engine.dice import Dice, roll, substream
from decklab.engine.flow.dealing import begin
from decklab.engine.flow.legal import list_actions
from decklab.engine.flow.running import apply
from decklab.engine.records.position import Game, Question
from decklab.engine.state import PLAYING
from decklab.jit.kernels import entry, inline, kernel
from decklab.players.general.beam import is_steady
from decklab.players.general.examples import Examples, add_example, add_rows, has_room
from decklab.players.general.judging import Judge, judge_position, look_around
from decklab.players.general.network import ONE
from decklab.players.learned.network import chance_of
from decklab.run.session import Session, choose, deal_game, game_of

# How much of a position's target comes from what followed it, and not from the next position alone.
_TRACE = 0.85
# A result counts for a little less with each position before it, or a sure winner would not hurry.
_FADING = 0.998
_HASTE = 0.96
_PER_THOUSAND = 1000
_EXPLORING_STREAM = 1 << 40
_STRAYING = 30  # Random moves in a thousand.


@inline
def begin_lesson(session: Session, number: int, dice: Dice) -> None:
    """The dice are for straying."""
    deal_game(session, number)
    begin(game_of(session))
    dice.state = substream(session.lineup.seed, _EXPLORING_STREAM + number)


@inline
def strays(dice: Dice) -> bool:
    """Whether to make a random move, and so come to a position that the player would not choose."""
    return roll(dice, _PER_THOUSAND) < _STRAYING


@kernel
def _write_down(game: Game, judge: Judge, examples: Examples) -> None:
    """For now its target is what the network says."""
    example, judge.lists_all = add_example(examples, True), True
    example.target = chance_of(judge_position(game, judge) / (ONE * ONE))
    example.side, example.half, judge.lists_all = judge.side, judge.half, False
    add_rows(examples, judge.features, judge.half)


@inline
def _write_views(session: Session, examples: Examples, acted: int) -> int:
    """As those who have acted foresaw it, and as the player to move sees it.

    `acted` has a bit for each side that has decided something since its last example.
    """
    game = game_of(session)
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
    """Temporal differences, from the end backwards. Nothing is learned across a random move."""
    even, winner = 1 / game.rules.seats, game.board.winner
    for player in game.players:
        later = even if winner < 0 and not player.is_out else 1.0 * (winner == player.side)
        for index in range(examples.listed.count - 1, first - 1, -1):
            example = examples.listed[index]
            if example.side == player.side:
                guess = example.target
                if not example.strayed:
                    example.target = _HASTE * later if is_hasty else even + _FADING * (later - even)
                later = guess + _TRACE * (example.target - guess)


@inline
def _mark_straying(examples: Examples, first: int, seats: int) -> None:
    marked, end = 0, examples.listed.count
    for index in range(end - 1, max(first, end - 16 * seats) - 1, -1):
        example = examples.listed[index]
        example.strayed |= marked >> example.side & 1 == 0
        marked |= 1 << example.side


@entry
def record_positions(
    session: Session, first: int, count: int, examples: Examples, is_hasty: bool
) -> None:
    """A hasty player learns that a win is worth less the longer it takes."""
    game, dice, actions = game_of(session), Dice(), session.workspace.actions
    for number in range(first, first + count):
        begin_lesson(session, number, dice)
        start, acted = examples.listed.count, 0
        while game.board.winner == PLAYING:
            if session.workspace.stopped or not has_room(examples):
                examples.positions.count = start
                return
            acted = _write_views(session, examples, acted) | 1 << game.board.to_move
            action = choose(session)
            if actions.count > 1 and strays(dice):
                list_actions(game, actions)
                action = actions[roll(dice, actions.count)]
                _mark_straying(examples, start, game.rules.seats)
            apply(game, action)
        _set_targets(game, examples, start, is_hasty)
