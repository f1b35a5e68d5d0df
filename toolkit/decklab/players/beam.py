"""The room in which a turn is planned: the steps that were tried, and the best ways to end."""

from typing import Annotated

from decklab.engine.dice import Dice, random_bits
from decklab.engine.flow.imagining import deal_unseen
from decklab.engine.records.position import Actions, Game, Position
from decklab.jit.kernels import inline, kernel
from decklab.jit.native import copy
from decklab.jit.records import I16, I32, I64, U8, U64, Array, List, Record
from decklab.players.judging import HASH, Judge
from decklab.players.network import ONE
from decklab.players.quick import Doubts

USUAL_WIDTH = 4
MOST_WIDTH = MOST_ENDS = 8
# A position with a choice still to be made takes the score of the one before it. Such positions
# have places of their own.
MOST_PENDING = 6
_MOST_KEPT = MOST_WIDTH + MOST_PENDING
MOST_DEPTH, MOST_STEPS = 60, 4_000
# A plan loses a little for each move that the quick player would not make. Its habits are averaged
# over many positions, so they settle what the judgement of one can only guess at.
MOST_DOUBT, DOUBT_SHARE = 4 * ONE * ONE, 32
WON = 1 << 24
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
def cuts_corners(beam: Beam) -> bool:
    """Only the usual plan does. The others teach the network, or check that one."""
    return beam.width == USUAL_WIDTH


@inline
def begin_plan(game: Game, beam: Beam, judge: Judge, width: int, dice: Dice) -> None:
    beam.width, beam.free.count = width, 2 * (width + MOST_PENDING)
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
def has_found_a_win(beam: Beam) -> bool:
    return beam.ends.count > 0 and beam.ends[0].score > WON - MOST_DEPTH


@kernel
def trace_plan(beam: Beam, end: int, plan: Plan) -> None:
    step, plan.count = beam.ends[end].step, 0
    while step >= 0:
        plan[plan.count], plan.count = beam.steps[step], plan.count + 1
        step = beam.steps[step].before
