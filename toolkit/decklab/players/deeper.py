"""The deeper search: the best few plans are played on, through the others' turns and one more.

Each is tried in the same deals of the unseen cards, and the worse half is dropped after each round.
"""

from typing import Annotated

from decklab.engine.dice import Dice, random_bits
from decklab.engine.flow.imagining import deal_unseen
from decklab.engine.flow.running import apply
from decklab.engine.outcomes import UNDECIDED
from decklab.engine.records.position import Actions, Game, Position, Scratch
from decklab.jit.kernels import inline, kernel
from decklab.jit.native import copy
from decklab.jit.records import Array, List, Record
from decklab.players.beam import MOST_ENDS, MOST_WIDTH, Beam, Plan, has_found_a_win, trace_plan
from decklab.players.candidates import list_candidates
from decklab.players.judging import Judge, look_around
from decklab.players.network import ONE, chance_of
from decklab.players.plans import next_of_plan, plan_turn, planned_action
from decklab.players.scores import is_steady, score_of

_WIDTH_PLAYING_ON = 1
_MOST_DECISIONS = 400
# What the first judgement of a plan counts for, in games played on.
_FIRST_OPINION = 3.0
# A plan whose chance of winning seems so much less than the best is not played on.
_HOPELESS = 0.1
# The share of its games that it spends when the result seems sure, and how that grows with doubt.
_LEAST_SHARE, _SHARE_BY_DOUBT = 0.15, 6


class _Candidate(Record):
    total: float
    plan: Plan


class Deeper(Scratch):
    """Room to think in."""

    candidates: Annotated[List[_Candidate], MOST_ENDS]
    spare: _Candidate
    plans: Annotated[Array[Plan], 2]
    legal: Actions
    dealt: Position
    played: Position


@kernel
def _play_on(game: Game, plan: Plan, judge: Judge, beam: Beam, room: Deeper, dice: Dice) -> float:
    """The chance of winning, once the plan and a round of turns have been played."""
    board, side, last_turn = game.board, judge.side, game.board.turn + game.board.players_left
    room.plans[0], room.plans[1].count = plan, 0
    for _ in range(_MOST_DECISIONS):
        is_out = board.winner != UNDECIDED or game.players[side].is_out
        if is_out or (board.turn > last_turn and is_steady(game, side)):
            break
        list_candidates(game, room.legal)
        judge.side = board.to_move
        own = room.plans[0 if judge.side == side else 1]
        apply(game, planned_action(game, room.legal, judge, own, beam, _WIDTH_PLAYING_ON, dice))
    judge.side = side
    look_around(game, judge)
    return chance_of(score_of(game, judge) / (ONE * ONE))


@kernel
def _try_one_deal(game: Game, judge: Judge, beam: Beam, room: Deeper, dice: Dice) -> None:
    copy(room.dealt, game.board)
    deal_unseen(Game(game.setup, room.dealt, game.scratch), judge.side, dice)
    room.dealt.chance.state, stream, own_dice = random_bits(dice), random_bits(dice), Dice()
    played = Game(game.setup, room.played, game.scratch)
    for candidate in room.candidates:
        room.played, own_dice.state = room.dealt, stream
        candidate.total += _play_on(played, candidate.plan, judge, beam, room, own_dice)


@inline
def _rank(room: Deeper) -> None:
    candidates = room.candidates
    for index in range(candidates.count):
        for other in range(index + 1, candidates.count):
            if candidates[other].total > candidates[index].total:
                room.spare = candidates[index]
                candidates[index] = candidates[other]
                candidates[other] = room.spare


@inline
def _chance_at(beam: Beam, end: int) -> float:
    return chance_of(beam.ends[end].score / (ONE * ONE))


@inline
def _list_candidates(beam: Beam, room: Deeper, most: int) -> None:
    candidates, candidates.count = room.candidates, 0
    for end in range(1 if has_found_a_win(beam) else min(beam.ends.count, most)):
        if _chance_at(beam, 0) - _chance_at(beam, end) <= _HOPELESS:
            trace_plan(beam, end, candidates[end].plan)
            candidates[end].total = _FIRST_OPINION * _chance_at(beam, end)
            candidates.count += 1


@kernel
def deeper_action(
    game: Game,
    legal: Actions,
    judge: Judge,
    plan: Plan,
    beam: Beam,
    room: Deeper,
    games: int,
    dice: Dice,
) -> int:
    """Up to about so many games are played on for each plan that it makes."""
    action = next_of_plan(game, legal, judge, plan)
    if action:
        return action
    plan_turn(game, beam, judge, MOST_WIDTH, dice)
    candidates, rounds, best = room.candidates, 1, _chance_at(beam, 0)
    _list_candidates(beam, room, max(2, games // 4))
    games = int(games * min(1.0, _LEAST_SHARE + _SHARE_BY_DOUBT * best * (1 - best)))
    while 1 << rounds < candidates.count:
        rounds += 1
    while candidates.count > 1 and not room.stopped:
        for _ in range(max(1, games // (rounds * candidates.count))):
            if not room.stopped:
                _try_one_deal(game, judge, beam, room, dice)
        _rank(room)
        candidates.count = (candidates.count + 1) // 2
    copy(plan, candidates[0].plan)
    plan.count -= 1
    return plan[plan.count].action
