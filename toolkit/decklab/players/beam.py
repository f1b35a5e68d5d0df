"""Plans as far as the player's own decisions go, keeping the few best positions at each step."""

from typing import Annotated

from decklab.engine.dice import Dice, random_bits, substream
from decklab.engine.flow.imagining import deal_unseen
from decklab.engine.flow.legal import list_actions
from decklab.engine.flow.running import apply
from decklab.engine.outcomes import UNDECIDED
from decklab.engine.records.actions import subject_of
from decklab.engine.records.position import Actions, Game, Position, Question
from decklab.engine.records.reading import cards_in_play, opponents_of
from decklab.jit.kernels import inline, kernel
from decklab.jit.native import copy
from decklab.jit.records import I16, I32, I64, U8, U64, Array, List, Record
from decklab.players.judging import HASH, Judge, is_guess, judge_position, key_of_choice
from decklab.players.network import ONE
from decklab.players.quick import MOST_KEPT, Doubts, keep_likeliest, quick_action

MOST_WIDTH = MOST_ENDS = 8
# A position with a choice still to be made takes the score of the one before it. Such positions
# have places of their own.
_MOST_PENDING = 6
_MOST_KEPT = MOST_WIDTH + _MOST_PENDING
MOST_DEPTH, MOST_STEPS, _MOST_DEFAULTS = 60, 4_000, 2_000
# In a turn with so many abilities, a plan leaves its choices to default, to see where a loop ends.
_LOOPING = 30
# Every first move is tried, so that a card unlike any it has met is too. After that, only so many.
_BREADTH = 3
# A plan loses a little for each move that the quick player would not make. Its habits are averaged
# over many positions, so they settle what the judgement of one can only guess at.
MOST_DOUBT, DOUBT_SHARE = 4 * ONE * ONE, 32
_NEAR = ONE * ONE // 4  # Two scores within this are about as good.
_LONG_PLAN = 20  # It may be a loop, so it cuts no corners in looking for an end.
_WON, _NEARLY_SURE = 1 << 24, 8 * ONE * ONE
_DEALS, _MOST_IN_DEAL = 2, 3 * ONE * ONE  # The first is for each place in the beam.
_SEEN_BITS = 12
_STAMPING = 0x1E3779B97F4A7C15


class _Step(Record):
    """An action, the step before it, and the hash of the position in which it is taken."""

    action: I64
    hash: I64
    before: I32


class Node(Record):
    """Its `score` has had the `doubt` of its moves taken off."""

    hash: I64
    score: I32
    doubt: I32
    step: I32
    slot: I16
    is_pending: bool


_Frontier = Annotated[List[Node], _MOST_KEPT]
Plan = Annotated[List[_Step], MOST_DEPTH]
"""The last step comes first."""


class Beam(Record):
    """Room to plan in. Nodes have their `slot` among the `positions`, and the rest are `free`.

    `ends` are the best places at which a plan can stop, the very best first. `tried` counts moves.
    `deals` seeds those in which all of a plan's ends are tried alike.
    """

    width: U8
    tried: I64
    doubts: Doubts
    stamp: I64
    deals: U64
    steps: Annotated[List[_Step], MOST_STEPS + 1]
    ends: Annotated[List[Node], MOST_ENDS + 1]
    frontier: _Frontier
    following: _Frontier
    free: Annotated[List[I16], 2 * _MOST_KEPT + 1]
    seen: Annotated[Array[I64], 1 << _SEEN_BITS]
    actions: Actions
    defaults: Actions
    trial: Position
    positions: Annotated[Array[Position], 2 * _MOST_KEPT + 1]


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
def is_thorough(beam: Beam) -> bool:
    """The widest plan cuts no corners, since it is used to check the others."""
    return beam.width == MOST_WIDTH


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
        return _WON
    return -_WON if game.board.winner >= 0 or game.players[judge.side].is_out else 0


@kernel
def _score_if_stopped(game: Game, beam: Beam, judge: Judge) -> int:
    copy(beam.trial, game.board)
    trial = Game(game.setup, beam.trial, game.scratch)
    go_by_default(trial, beam, judge.side, -1)
    return score_of(trial, judge)


@kernel
def _score_after_blocks(game: Game, beam: Beam, judge: Judge) -> int:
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
def _count_hidden(game: Game, side: int) -> int:
    """Of the cards in play."""
    count = 0
    if game.board.has_face_down:
        for player in opponents_of(game, side):
            for piece in cards_in_play(game, player):
                count += piece.seen_by >> side & 1 == 0
    return count


@kernel
def _score_in_many_deals(game: Game, beam: Beam, judge: Judge, action: int) -> int:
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


@inline
def add_step(beam: Beam, node: Node, action: int) -> int:
    step = beam.steps[beam.steps.count]
    step.action, step.hash, step.before = action, node.hash, node.step
    beam.steps.count += 1
    return beam.steps.count - 1


@inline
def is_new(beam: Beam, key: int) -> bool:
    at, stamped = key & (1 << _SEEN_BITS) - 1, key ^ beam.stamp
    was_seen, beam.seen[at] = beam.seen[at] == stamped, stamped
    return not was_seen


@kernel
def _place_for(beam: Beam, score: int, pending: bool) -> int:
    """In the following frontier: a new place, that of a worse node of the same sort, or -1."""
    nodes, worst, alike = beam.following, -1, 0
    for index in range(nodes.count):
        if nodes[index].is_pending == pending:
            alike += 1
            worst = index if worst < 0 or nodes[index].score < nodes[worst].score else worst
    if alike < (min(_MOST_PENDING, 2 * beam.width) if pending else beam.width):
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


@inline
def offer_end(beam: Beam, node: Node, action: int, score: int, key: int) -> None:
    ends, at = beam.ends, beam.ends.count
    for end in ends:
        if end.hash == key and end.score >= score:
            return
    while at > 0 and ends[at - 1].score < score:
        ends[at], at = ends[at - 1], at - 1
    if at < MOST_ENDS:
        ends[at].hash, ends[at].score, ends[at].step = key, score, add_step(beam, node, action)
        ends.count = min(ends.count + 1, MOST_ENDS)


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
        return -_WON
    score = score_of(child, judge)
    key = judge.hash
    if has_ended:
        if board.winner == UNDECIDED and board.question == Question.BLOCKERS:
            score = (score + _score_after_blocks(child, beam, judge)) // 2
        elif _count_hidden(child, judge.side) < _count_hidden(game, judge.side):
            score = _score_in_many_deals(game, beam, judge, action)
        # Of two ways to the same end, the shorter.
        score -= depth + doubt * (score < _WON)
        offer_end(beam, node, action, score, key if board.winner == UNDECIDED else 0)
        return -_WON
    if board.question != Question.ACTION:
        score = _score_if_stopped(child, beam, judge)
    if not is_new(beam, judge.hash + board.question):
        return -_WON
    _keep(beam, node, action, score, doubt, key, False)
    return score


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
def begin_plan(game: Game, beam: Beam, judge: Judge, width: int, dice: Dice) -> None:
    beam.width, beam.free.count = width, 2 * (width + _MOST_PENDING)
    for index in range(beam.free.count):
        beam.free[index] = beam.free.count - index
    root, node = Game(game.setup, beam.positions[0], game.scratch), beam.frontier[0]
    copy(root.board, game.board)
    deal_unseen(root, judge.side, dice)
    beam.deals = root.board.chance.state = random_bits(dice)
    beam.frontier.count, node.slot, node.step, node.hash = 1, 0, -1, judge.hash
    beam.ends.count = beam.steps.count = node.doubt = node.score = 0
    beam.stamp = beam.stamp + _STAMPING & HASH  # So that nothing counts as seen.


@inline
def has_found_a_win(beam: Beam) -> bool:
    return beam.ends.count > 0 and beam.ends[0].score > _WON - MOST_DEPTH


@inline
def _go_on_from(
    game: Game, beam: Beam, judge: Judge, node: Node, depth: int, is_behind: bool
) -> None:
    """Tries the likeliest moves, and one fewer where other positions are better.

    The first move, which is to stop if any is, comes last. It is left out if the quick player would
    go on, and a move has kept the score.
    """
    actions, doubts, best = beam.actions, beam.doubts.each, -_WON
    is_sparing = 0 < depth < _LONG_PLAN and not is_thorough(beam)
    breadth = _BREADTH - (is_sparing and is_behind) if depth else MOST_KEPT
    list_actions(game, actions)
    keep_likeliest(game, actions, judge, breadth, beam.doubts)
    would_go_on = is_sparing and game.board.question == Question.ACTION and doubts[0] > 0
    for nth in range(1, actions.count + 1):
        index = nth if nth < actions.count else 0
        if index == 0 and would_go_on and best > node.score + node.doubt - _NEAR:
            return
        action, doubt = actions[index], node.doubt + min(doubts[index], MOST_DOUBT) // DOUBT_SHARE
        is_playable = not is_guess(game, judge, game.pieces[subject_of(action)])
        if is_playable and beam.steps.count < MOST_STEPS:
            best = max(best, _try(game, beam, judge, node, action, depth, doubt))


@inline
def _best_score(nodes: _Frontier) -> int:
    """Of those that have been judged."""
    best = -_WON
    for node in nodes:
        best = max(best, -_WON if node.is_pending else node.score)
    return best


@kernel
def make_plan(game: Game, beam: Beam, judge: Judge, width: int, dice: Dice) -> None:
    """For the player to move, whose judge has just looked at the position."""
    begin_plan(game, beam, judge, width, dice)
    for depth in range(MOST_DEPTH):
        beam.following.count, lead = 0, _best_score(beam.frontier)
        for node in beam.frontier:
            at = Game(game.setup, beam.positions[node.slot], game.scratch)
            is_behind = not node.is_pending and node.score < lead - _NEAR
            _go_on_from(at, beam, judge, node, depth, is_behind)
        for node in beam.frontier:
            beam.free[beam.free.count] = node.slot
            beam.free.count += 1
        if not beam.following.count or has_found_a_win(beam):
            break
        beam.frontier = beam.following
    if not beam.ends.count:  # It has tried all that it may, and no way has ended yet.
        beam.ends.count, beam.ends[0].score, beam.ends[0].step = 1, 0, beam.steps.count - 1


@kernel
def trace_plan(beam: Beam, end: int, plan: Plan) -> None:
    step, plan.count = beam.ends[end].step, 0
    while step >= 0:
        plan[plan.count], plan.count = beam.steps[step], plan.count + 1
        step = beam.steps[step].before
