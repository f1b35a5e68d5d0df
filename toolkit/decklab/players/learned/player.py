"""How the learned player moves, written once and specialised for each game.

It deals the unseen cards anew, tries each candidate move, lets the script finish the turn, and asks
the network how good the result is. To look ahead, it does so over many deals, in which the next
turn is played too, and drops the worse half of the candidates after each round.
"""

from typing import Annotated

from decklab.engine.actions import NO_ACTION
from decklab.engine.dice import Dice, random_bits, substream
from decklab.engine.player_interface import Workspace
from decklab.engine.rules_interface import Board, Game, Position, View, apply, imagine
from decklab.engine.state import PLAYING
from decklab.jit.kernels import inline, kernel
from decklab.jit.native import clear, copy, lowest_bit
from decklab.jit.records import I32, U64, Bundle, List, Record
from decklab.players.learned.features import MOST_PACKED, Features
from decklab.players.learned.game_interface import (
    PLANS,
    ROLLOUTS_PER_EFFORT,
    count_waste,
    is_worth_trying,
    list_alternatives,
    may_be_surprised,
    plan_without,
    planned_action,
)
from decklab.players.learned.judgement import Judge, examine
from decklab.players.learned.network import MOST_LOG_ODDS, chance_of
from decklab.players.script_interface import Memory, Notes

_MAX_CANDIDATES = 24
_USUAL_PLAN = 0
# The log-odds that a move must gain to replace the planned one.
_MARGIN = 0.016
# What each plain slip takes off a score.
_WASTE = 0.02
# Where one deal may have misled it from the planned move, the best few share some further rollouts
# in each round.
_UNSURE_FINALISTS, _UNSURE_ROLLOUTS = 4, 4
# Looking ahead. More turns than these add noise and no strength.
_TURNS_AHEAD, _MOST_FINALISTS, _ROLLOUTS_PER_FINALIST = 2, 8, 4
# Nor is time spent on a move this far behind at first, or much of it on a game this nearly decided.
_FAR_BEHIND, _NEARLY_DECIDED, _HASTE = 0.1, 0.04, 4
# A position's score is its chance of winning plus a little of its log-odds, so that a player who is
# far ahead or behind still tells good moves from bad.
_SHARE_OF_LOG_ODDS = 0.005


class _Candidate(Record):
    """A move, the plan that follows it, and its total score over the deals tried."""

    action: I32
    plan: I32
    first_score: float
    score: float


class _Turns(Record):
    tried: Annotated[List[U64], PLANS]


class _Choice(Record):
    """`notes` are the player's real ones, which no imagined game may change."""

    candidates: Annotated[List[_Candidate], _MAX_CANDIDATES]
    notes: Notes
    unsure: bool
    stream: Dice
    turns: _Turns
    features: Features
    dealt: Position
    rollout: Position
    start: Position
    trial: Position


class Learner(Record):
    """`plan` is the one chosen for the turn `planned_turn`."""

    plan: I32
    planned_turn: I32
    choice: _Choice
    judge: Judge


class _Thought(Bundle):
    learner: Learner
    memory: Memory
    dice: Dice
    workspace: Workspace
    choice: _Choice


@inline
def _score(game: Game, seat: int, learner: Learner) -> float:
    winner = game.board.winner
    if winner == PLAYING:
        features = learner.choice.features
        features.room_for_packs = MOST_PACKED
        _, odds = examine(game, seat, learner.judge, features)
        odds = max(-MOST_LOG_ODDS, min(MOST_LOG_ODDS, odds))
        return chance_of(odds) + _SHARE_OF_LOG_ODDS * odds
    if winner < 0:
        return 1 / game.setup.rules.seats
    sure = 2 * _SHARE_OF_LOG_ODDS * MOST_LOG_ODDS
    return 1 + sure if winner == seat else -sure


@kernel
def _finish_turn(game: Game, thought: _Thought, action: int, plan: int) -> U64:
    """Take the action, if there is one, and then follow the plan. Returns a hash of the moves."""
    board, dice, moves = game.board, Dice(), Dice()
    turn, dice.state = board.turn, thought.choice.stream.state
    while board.turn == turn and board.winner == PLAYING:
        if action == NO_ACTION:
            view = View(game.setup, board, game.position.hands[board.to_move])
            action = planned_action(view, thought.memory, plan, dice)
        apply(game, action)
        if PLANS > 1:
            moves.state = substream(moves.state, action)
        action = NO_ACTION
    thought.memory.notes = thought.choice.notes
    return moves.state


@inline
def _is_new(turns: _Turns, moves: U64) -> bool:
    """Different plans often make the very same moves, which need not be judged twice."""
    is_new = True
    for tried in turns.tried:
        is_new &= tried != moves
    turns.tried[turns.tried.count] = moves
    turns.tried.count += is_new
    return is_new


@inline
def _other_plans(view: View, usual: Board) -> int:
    """A bit for each plan that is worth trying."""
    plans = 0
    for plan in range(1, PLANS):
        plans |= is_worth_trying(plan, view, usual) << plan
    return plans


@kernel
def _take_best_turn(game: Game, thought: _Thought) -> None:
    """Play the turn that is beginning in a rollout, by the plan that scores best for its player."""
    choice, seat = thought.choice, game.board.to_move
    choice.start = game.position
    view = View(game.setup, choice.start.board, choice.start.hands[seat])
    turns = _Turns()
    _is_new(turns, _finish_turn(game, thought, NO_ACTION, _USUAL_PLAN))
    best, plans = _score(game, seat, thought.learner), _other_plans(view, game.board)
    trial = Game(game.setup, choice.trial.board, choice.trial)
    while plans:
        choice.trial = choice.start
        plan, plans = lowest_bit(plans), plans & plans - 1
        if _is_new(turns, _finish_turn(trial, thought, NO_ACTION, plan)):
            score = _score(trial, seat, thought.learner)
            if score > best:
                best, choice.rollout = score, choice.trial


@inline
def _rollout(view: View, choice: _Choice) -> Game:
    return Game(view.setup, choice.rollout.board, choice.rollout)


@kernel
def _begin_rollout(view: View, thought: _Thought, candidate: _Candidate) -> U64:
    """Play this turn out. Returns a hash of the moves."""
    thought.choice.rollout = thought.choice.dealt
    return _finish_turn(_rollout(view, thought.choice), thought, candidate.action, candidate.plan)


@kernel
def _judge_rollout(view: View, thought: _Thought, turns: int) -> float:
    """The mean score as each of the next few turns begins."""
    game, seat = _rollout(view, thought.choice), view.board.to_move
    waste = _WASTE * count_waste(view, thought.memory, game.board)
    total = _score(game, seat, thought.learner)
    for _ in range(1, turns):
        if PLANS > 1:
            _take_best_turn(game, thought)
        else:
            _finish_turn(game, thought, NO_ACTION, _USUAL_PLAN)
        total += _score(game, seat, thought.learner)
    return total / turns - waste


@kernel
def _deal(view: View, choice: _Choice, dice: Dice) -> None:
    clear(choice.dealt)
    imagine(view, choice.dealt, dice)
    choice.stream.state = random_bits(dice)


@inline
def _score_of_margin(score: float) -> float:
    """A player far ahead or behind has little chance left to gain, and needs to gain less."""
    return _MARGIN * (max(0.0, score * (1 - score)) + _SHARE_OF_LOG_ODDS)


@kernel
def _try(view: View, thought: _Thought, action: int, plan: int) -> None:
    """Add a candidate in its rank, unless an earlier one surely leads to the same position."""
    candidates, candidate = thought.choice.candidates, _Candidate()
    candidate.action, candidate.plan = action, plan
    moves, turns = _begin_rollout(view, thought, candidate), thought.choice.turns
    may_repeat = PLANS > 1 and turns.tried.count < PLANS and not thought.choice.unsure
    if may_repeat and not _is_new(turns, moves):
        return
    candidate.first_score = _judge_rollout(view, thought, 1)
    for earlier in candidates:
        if earlier.first_score == candidate.first_score and not thought.choice.unsure:
            return
    margin = _score_of_margin(candidate.first_score) * (candidates.count > 0)
    candidate.score = candidate.first_score - margin
    candidates.count = min(candidates.count + 1, _MAX_CANDIDATES)
    candidates[candidates.count - 1] = candidate
    _raise_to_its_rank(thought.choice, candidates.count - 1)


@kernel
def _raise_to_its_rank(choice: _Choice, index: int) -> None:
    candidates, rising = choice.candidates, _Candidate()
    copy(rising, candidates[index])
    while index and candidates[index - 1].score < rising.score:
        candidates[index] = candidates[index - 1]
        index -= 1
    candidates[index] = rising


@kernel
def _narrow_down(view: View, thought: _Thought, finalists: int, rollouts: int, turns: int) -> None:
    """Try the best few candidates in further deals, dropping the worse half after each round."""
    candidates = thought.choice.candidates
    candidates.count = min(candidates.count, finalists)
    while candidates.count > 1:
        for _ in range(max(1, rollouts // candidates.count)):
            if thought.workspace.stopped:
                return
            _deal(view, thought.choice, thought.dice)
            for candidate in candidates:
                _begin_rollout(view, thought, candidate)
                candidate.score += _judge_rollout(view, thought, turns)
        for index in range(1, candidates.count):
            _raise_to_its_rank(thought.choice, index)
        candidates.count = (candidates.count + 1) // 2


@kernel
def _try_other_plans(view: View, thought: _Thought) -> None:
    """Right after the usual one, whose board is still in the rollout."""
    plans = _other_plans(view, thought.choice.rollout.board)
    while plans:
        plan, plans = lowest_bit(plans), plans & plans - 1
        _try(view, thought, planned_action(view, thought.memory, plan, thought.dice), plan)


@kernel
def _try_doing_without(view: View, thought: _Thought) -> None:
    """The script would make its move later if not now, so forgoing it takes another plan."""
    best, plan = thought.choice.candidates[0], -1
    while best.plan != plan:
        plan = best.plan
        without = plan_without(view, best.action, plan)
        if without != plan:
            action = planned_action(view, thought.memory, without, thought.dice)
            _try(view, thought, action, without)


@kernel
def _look_ahead(view: View, thought: _Thought, effort: int) -> None:
    candidates, rollouts = thought.choice.candidates, int(effort * ROLLOUTS_PER_EFFORT)
    best = candidates[0].score
    if min(best, 1 - best) < _NEARLY_DECIDED:
        rollouts //= _HASTE
    while candidates[candidates.count - 1].score < best - _FAR_BEHIND:
        candidates.count -= 1
    finalists = max(2, min(_MOST_FINALISTS, rollouts // _ROLLOUTS_PER_FINALIST))
    _narrow_down(view, thought, finalists, rollouts, _TURNS_AHEAD)


@inline
def follow_plan(learner: Learner, plan: int, turn: int) -> None:
    learner.plan, learner.planned_turn = plan, turn


@inline
def _settle_on_best(view: View, thought: _Thought, planned: int, effort: int) -> int:
    if effort > 1:
        _look_ahead(view, thought, effort)
    elif thought.choice.unsure and thought.choice.candidates[0].action != planned:
        _narrow_down(view, thought, _UNSURE_FINALISTS, _UNSURE_ROLLOUTS, 1)
    best = thought.choice.candidates[0]
    follow_plan(thought.learner, best.plan, view.board.turn)
    return best.action


@kernel
def learned_action(
    view: View, learner: Learner, memory: Memory, effort: int, dice: Dice, workspace: Workspace
) -> int:
    """With an `effort` above 1 it looks ahead, and takes about that many times as long."""
    has_plan, others = learner.planned_turn == view.board.turn, workspace.actions
    plan, needs_plan = learner.plan if has_plan else _USUAL_PLAN, PLANS > 1 and not has_plan
    planned, others.count = planned_action(view, memory, plan, dice), 0
    if not needs_plan:
        list_alternatives(view, memory, planned, effort > 1, others)
        if not others.count:
            return planned
    choice = learner.choice
    choice.candidates.count = choice.turns.tried.count = 0
    choice.notes, choice.unsure = memory.notes, may_be_surprised(view)
    thought = _Thought(learner, memory, dice, workspace, choice)
    _deal(view, choice, dice)
    _try(view, thought, planned, plan)
    if needs_plan:
        _try_other_plans(view, thought)
        list_alternatives(view, memory, choice.candidates[0].action, effort > 1, others)
    _try_doing_without(view, thought)
    leading, plan = choice.candidates[0].action, choice.candidates[0].plan
    for action in others:
        if action != leading:
            _try(view, thought, action, plan)
    return _settle_on_best(view, thought, planned, effort)
