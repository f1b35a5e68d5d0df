"""Plays games and writes down their positions, each with the result that is to be learned."""

from decklab.engine.dice import Dice, roll, substream
from decklab.engine.flow.dealing import begin
from decklab.engine.flow.legal import list_actions
from decklab.engine.flow.running import apply
from decklab.engine.records.position import Game, Question
from decklab.engine.state import PLAYING
from decklab.jit.kernels import entry, inline, kernel
from decklab.jit.records import I64, Array, Record
from decklab.players.general.beam import is_steady
from decklab.players.general.fitting import Example
from decklab.players.general.judging import Judge, judge_position, look_around
from decklab.players.general.network import ONE
from decklab.players.learned.network import chance_of
from decklab.run.session import Session, choose, deal_game, game_of

# How much of a position's target comes from what followed it, and not from the next position alone.
_TRACE = 0.85
# A result counts for a little less with each position before it, or a sure winner would not hurry.
_FADING = 0.998
_PER_THOUSAND = 1000
_EXPLORING_STREAM = 1 << 40
# Each decision may give two examples for each player.
_MOST_AT_ONCE = 8


class _Progress(Record):
    """`acted` has a bit for each side that has decided something since its last example."""

    end: I64
    acted: I64


@kernel
def _write_down(game: Game, judge: Judge, examples: Array[Example], progress: _Progress) -> None:
    """For now its target is what the network says."""
    example, judge.lists_all = examples[progress.end], True
    example.target = chance_of(judge_position(game, judge) / (ONE * ONE))
    example.side, example.half, example.strayed = judge.side, judge.half, False
    example.features, judge.lists_all = judge.features, False
    progress.end += 1


@inline
def _write_views(session: Session, examples: Array[Example], progress: _Progress) -> None:
    """As those who have acted foresaw it, and as the player to move sees it."""
    game = game_of(session)
    for player in game.players:
        judge, has_acted = (
            session.agents[player.side].learner.judge,
            progress.acted >> player.side & 1 != 0,
        )
        is_to_act = player.side == game.board.to_move and game.board.question == Question.ACTION
        if has_acted and is_steady(game, player.side) and not player.is_out:
            _write_down(game, judge, examples, progress)
            progress.acted &= ~(1 << player.side)
            is_to_act &= judge.has_unknown
        if is_to_act:
            look_around(game, judge)
            _write_down(game, judge, examples, progress)


@kernel
def _set_targets(game: Game, examples: Array[Example], first: int, end: int) -> None:
    """Temporal differences, from the end backwards. Nothing is learned across a random move."""
    even, winner = 1 / game.rules.seats, game.board.winner
    for player in game.players:
        later = even if winner < 0 and not player.is_out else 1.0 * (winner == player.side)
        for index in range(end - 1, first - 1, -1):
            example = examples[index]
            if example.side == player.side:
                guess = example.target
                if not example.strayed:
                    example.target = even + _FADING * (later - even)
                later = guess + _TRACE * (example.target - guess)


@inline
def _mark_straying(examples: Array[Example], first: int, end: int, seats: int) -> None:
    marked = 0
    for index in range(end - 1, max(first, end - 16 * seats) - 1, -1):
        examples[index].strayed |= marked >> examples[index].side & 1 == 0
        marked |= 1 << examples[index].side


@entry
def record_games(
    session: Session, first: int, count: int, straying: int, examples: Array[Example], room: int
) -> int:
    """Returns how many examples were written. `straying` moves in a thousand are random."""
    game, dice, progress, actions = game_of(session), Dice(), _Progress(), session.workspace.actions
    for number in range(first, first + count):
        deal_game(session, number)
        begin(game)
        dice.state = substream(session.lineup.seed, _EXPLORING_STREAM + number)
        start, progress.acted = progress.end, 0
        while game.board.winner == PLAYING:
            if progress.end + _MOST_AT_ONCE > room:
                return start
            _write_views(session, examples, progress)
            progress.acted |= 1 << game.board.to_move
            action = choose(session)
            if actions.count > 1 and roll(dice, _PER_THOUSAND) < straying:
                list_actions(game, actions)
                action = actions[roll(dice, actions.count)]
                _mark_straying(examples, start, progress.end, game.rules.seats)
            apply(game, action)
        _set_targets(game, examples, start, progress.end)
    return progress.end
