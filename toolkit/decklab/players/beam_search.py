"""Plans as far as the player's own decisions go, keeping the few best positions at each step."""

from decklab.engine.dice import Dice
from decklab.engine.flow.legal import list_actions
from decklab.engine.flow.running import apply
from decklab.engine.outcomes import UNDECIDED
from decklab.engine.records.actions import subject_of
from decklab.engine.records.position import Game, Question
from decklab.jit.kernels import inline, kernel
from decklab.jit.native import copy
from decklab.players.beam import (
    DOUBT_SHARE,
    MOST_DEPTH,
    MOST_DOUBT,
    MOST_PENDING,
    MOST_STEPS,
    WON,
    Beam,
    Node,
    add_step,
    begin_plan,
    cuts_corners,
    has_found_a_win,
    is_new,
    offer_end,
)
from decklab.players.judging import Judge, is_guess, key_of_choice
from decklab.players.network import ONE
from decklab.players.quick import MOST_KEPT, keep_likeliest
from decklab.players.scores import (
    count_hidden,
    go_by_default,
    is_pending,
    score_after_blocks,
    score_if_stopped,
    score_in_many_deals,
    score_of,
)

# Every first move is tried, so that a card unlike any it has met is too. After that, only so many:
# with fewer, even from the worse positions alone, it misses loops that would win.
_BREADTH = 3
_NEAR = ONE * ONE // 5  # Two scores within this are about as good.
_LONG_PLAN = 20  # It may be a loop, so it cuts no corners in looking for an end.


@kernel
def _place_for(beam: Beam, score: int, pending: bool) -> int:
    """In the following frontier: a new place, that of a worse node of the same sort, or -1."""
    nodes, worst, alike = beam.following, -1, 0
    for index in range(nodes.count):
        if nodes[index].is_pending == pending:
            alike += 1
            worst = index if worst < 0 or nodes[index].score < nodes[worst].score else worst
    if alike < (min(MOST_PENDING, 2 * beam.width) if pending else beam.width):
        nodes.count += 1
        return nodes.count - 1
    if nodes[worst].score >= score:
        return -1
    beam.free[beam.free.count - 1], beam.free[beam.free.count] = (
        nodes[worst].slot,
        beam.free[beam.free.count - 1],
    )
    beam.free.count += 1
    return worst


@kernel
def _keep(
    beam: Beam, before: Node, action: int, score: int, doubt: int, key: int, pending: bool
) -> None:
    """The position that has just been tried, if it is among the best of its sort."""
    slot, place = beam.free[beam.free.count - 1], _place_for(beam, score - doubt, pending)
    if place >= 0:
        kept = beam.following[place]
        kept.hash, kept.score, kept.slot, kept.is_pending = key, score - doubt, slot, pending
        kept.step, kept.doubt = add_step(beam, before, action), doubt
        beam.free.count -= 1


@inline
def _try(
    game: Game, beam: Beam, judge: Judge, node: Node, action: int, depth: int, doubt: int
) -> int:
    """Gives the score of a new position from which the plan can go on, or else that of a loss."""
    slot, turn = beam.free[beam.free.count - 1], game.board.turn
    child = Game(game.setup, beam.positions[slot], game.scratch)
    board = child.board
    copy(board, game.board)
    apply(child, action)
    beam.tried += 1
    go_by_default(child, beam, judge.side, turn)
    has_ended = board.winner != UNDECIDED or board.to_move != judge.side or board.turn != turn
    if is_pending(board) and not has_ended:
        _keep(beam, node, action, node.score + node.doubt, doubt, key_of_choice(child), True)
        return -WON
    score = score_of(child, judge)
    key = judge.hash
    if has_ended:
        if board.winner == UNDECIDED and board.question == Question.BLOCKERS:
            score = (score + score_after_blocks(child, beam, judge)) // 2
        elif count_hidden(child, judge.side) < count_hidden(game, judge.side):
            score = score_in_many_deals(game, beam, judge, action)
        # Of two ways to the same end, the shorter.
        score -= depth + doubt * (score < WON)
        offer_end(beam, node, action, score, key if board.winner == UNDECIDED else 0)
        return -WON
    if board.question != Question.ACTION:
        score = score_if_stopped(child, beam, judge)
    if not is_new(beam, judge.hash + board.question):
        return -WON
    _keep(beam, node, action, score, doubt, key, False)
    return score


@inline
def _go_on_from(game: Game, beam: Beam, judge: Judge, node: Node, depth: int) -> None:
    """Tries the likeliest moves. The first, which is to stop if any is, comes last.

    To end the turn is not tried if the quick player would go on, and a move has kept the score.
    """
    actions, doubts, best = beam.actions, beam.doubts.each, -WON
    list_actions(game, actions)
    keep_likeliest(game, actions, judge, _BREADTH if depth else MOST_KEPT, beam.doubts)
    ends_turn = game.board.question == Question.ACTION and game.board.phase + 1 == game.rules.phases
    would_go_on = ends_turn and doubts[0] > 0 and 0 < depth < _LONG_PLAN and cuts_corners(beam)
    for nth in range(1, actions.count + 1):
        index = nth if nth < actions.count else 0
        if index == 0 and would_go_on and best > node.score + node.doubt - _NEAR:
            return
        action, doubt = actions[index], node.doubt + min(doubts[index], MOST_DOUBT) // DOUBT_SHARE
        is_playable = not is_guess(game, judge, game.pieces[subject_of(action)])
        if is_playable and beam.steps.count < MOST_STEPS:
            best = max(best, _try(game, beam, judge, node, action, depth, doubt))


@kernel
def make_plan(game: Game, beam: Beam, judge: Judge, width: int, dice: Dice) -> None:
    """For the player to move, whose judge has just looked at the position."""
    begin_plan(game, beam, judge, width, dice)
    for depth in range(MOST_DEPTH):
        beam.following.count = 0
        for node in beam.frontier:
            at = Game(game.setup, beam.positions[node.slot], game.scratch)
            _go_on_from(at, beam, judge, node, depth)
        for node in beam.frontier:
            beam.free[beam.free.count] = node.slot
            beam.free.count += 1
        if not beam.following.count or has_found_a_win(beam):
            break
        beam.frontier = beam.following
    if not beam.ends.count:  # It has tried all that it may, and no way has ended yet.
        beam.ends.count, beam.ends[0].score, beam.ends[0].step = 1, 0, beam.steps.count - 1
