"""What a position in a plan is worth, once it has been played on to where it can be judged."""

from decklab.engine.dice import Dice, substream
from decklab.engine.flow.imagining import deal_unseen
from decklab.engine.flow.legal import list_actions
from decklab.engine.flow.running import apply
from decklab.engine.outcomes import UNDECIDED
from decklab.engine.records.position import Actions, Game, Position, Question
from decklab.engine.records.reading import cards_in_play, opponents_of
from decklab.jit.kernels import inline, kernel
from decklab.jit.native import copy
from decklab.players.beam import WON, Beam
from decklab.players.judging import Judge, judge_position
from decklab.players.network import ONE
from decklab.players.quick import quick_action

_MOST_DEFAULTS = 2_000
# In a turn with so many abilities, a plan leaves its choices to default, to see where a loop ends.
_LOOPING = 30
_NEARLY_SURE = 8 * ONE * ONE
_DEALS, _MOST_IN_DEAL = 2, 3 * ONE * ONE  # The first is for each place in the beam.


@inline
def is_steady(game: Game, side: int) -> bool:
    """Whether it can be judged for a player: no card, and no choice of theirs, is half done."""
    board = game.board
    is_lull = board.question in (Question.BLOCKERS, Question.POSITION)
    return board.question == Question.ACTION or (is_lull and board.to_move != side)


@inline
def is_pending(board: Position) -> bool:
    """Whether the player to move is in the midst of something, and must choose how it goes on."""
    may_stop = board.question == Question.TARGET and board.may_stop
    return board.question >= Question.TARGET and not may_stop


@inline
def _default_of(game: Game, legal: Actions) -> int:
    return legal[1 if game.board.question == Question.MAY else 0]


@kernel
def go_by_default(game: Game, beam: Beam, side: int, turn: int) -> None:
    """Until it is steady, or the player is asked in this turn. All pass, and accept any "may"."""
    board = game.board
    for _ in range(_MOST_DEFAULTS):
        is_asked = board.to_move == side and board.turn == turn
        is_looping = board.abilities_resolved > _LOOPING and is_pending(board)
        if board.winner != UNDECIDED or is_steady(game, side) or (is_asked and not is_looping):
            return
        list_actions(game, beam.defaults)
        apply(game, _default_of(game, beam.defaults))


@inline
def score_of(game: Game, judge: Judge) -> int:
    if game.board.winner == UNDECIDED and not game.players[judge.side].is_out:
        return judge_position(game, judge)
    if game.board.winner == judge.side:
        return WON
    return -WON if game.board.winner >= 0 or game.players[judge.side].is_out else 0


@kernel
def score_if_stopped(game: Game, beam: Beam, judge: Judge) -> int:
    copy(beam.trial, game.board)
    trial = Game(game.setup, beam.trial, game.scratch)
    go_by_default(trial, beam, judge.side, -1)
    return score_of(trial, judge)


@kernel
def score_after_blocks(game: Game, beam: Beam, judge: Judge) -> int:
    """The quick player blocks. It may miss a way out, so no result counts as sure."""
    copy(beam.trial, game.board)
    trial, legal = Game(game.setup, beam.trial, game.scratch), beam.defaults
    for _ in range(_MOST_DEFAULTS):
        if trial.board.winner != UNDECIDED or trial.board.question == Question.ACTION:
            break
        list_actions(trial, legal)
        is_block = trial.board.question == Question.BLOCKERS
        apply(trial, quick_action(trial, legal, judge) if is_block else _default_of(trial, legal))
    return max(-_NEARLY_SURE, min(score_of(trial, judge), _NEARLY_SURE))


@inline
def count_hidden(game: Game, side: int) -> int:
    """Of the cards in play."""
    count = 0
    if game.board.has_face_down:
        for player in opponents_of(game, side):
            for piece in cards_in_play(game, player):
                count += piece.seen_by >> side & 1 == 0
    return count


@kernel
def score_in_many_deals(game: Game, beam: Beam, judge: Judge, action: int) -> int:
    """For a last move that turns up hidden cards, where a plan for one guess would be rash."""
    trial, dice, total = Game(game.setup, beam.trial, game.scratch), Dice(), 0
    for deal in range(_DEALS * beam.width):
        copy(beam.trial, game.board)
        dice.state = substream(beam.deals, deal)
        deal_unseen(trial, judge.side, dice)
        apply(trial, action)
        go_by_default(trial, beam, judge.side, game.board.turn)
        total += max(-_MOST_IN_DEAL, min(score_of(trial, judge), _MOST_IN_DEAL))
    beam.tried += _DEALS * beam.width
    return total // (_DEALS * beam.width)
