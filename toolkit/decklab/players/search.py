"""Search over what a player can know, written once and specialised for each game.

The hidden cards are dealt anew, every candidate move is tried in that same deal, and the scripted
player finishes each game. The worse half of the candidates is dropped after each round (sequential
halving). The scripted move stays in throughout and gives way only to a move that beats it by more
than noise.
"""

import math
from typing import Annotated

from decklab.engine.actions import Actions
from decklab.engine.dice import Dice, random_bits, roll
from decklab.engine.player_interface import Workspace
from decklab.engine.rules_interface import Game, Position, View, apply, imagine
from decklab.engine.state import PLAYING
from decklab.jit.kernels import kernel
from decklab.jit.native import clear, copy
from decklab.jit.records import I32, List, Record
from decklab.players.script_interface import Memory, Notes, list_candidates, scripted_action

_MAX_CANDIDATES = 32
# How many standard errors a move must gain to replace the scripted one.
_CONFIDENCE = 0.5
# The least a candidate needs for its first round to mean anything.
_ITERATIONS_PER_CANDIDATE = 4
# Where no move has changed any result after a quarter of the budget, none is likely to.
_SHARE_FOR_AGREEMENT = 4
_FEWEST_DEALS = 4
# An imagined game that lasts this many more turns is scored as a tie.
_HORIZON = 100


class _Candidate(Record):
    """A move under search: its gains over the scripted move, summed across the deals tried."""

    action: I32
    gain: float
    gain_squared: float


_Candidates = Annotated[List[_Candidate], _MAX_CANDIDATES]


class _Search(Record):
    """The scripted move is the first candidate. Each is played out in `rollout`.

    `notes` are the player's real ones, which no imagined game may change.
    """

    candidates: _Candidates
    notes: Notes
    rollout: Position


@kernel
def _roll_out(game: Game, action: int, memory: Memory, dice: Dice) -> float:
    """What the player to move scores by taking `action`, if everyone plays like them after it."""
    board = game.board
    player, last_turn = board.to_move, board.turn + _HORIZON
    while True:
        apply(game, action)
        if board.winner != PLAYING or board.turn > last_turn:
            break
        view = View(game.setup, board, game.position.hands[board.to_move])
        action = scripted_action(view, memory, dice)
    if board.winner < 0:
        return 1 / game.setup.rules.seats
    return 1.0 if board.winner == player else 0.0


@kernel
def _add_challengers(candidates: _Candidates, actions: Actions, room: int, dice: Dice) -> None:
    """All the other moves, or a random few if there is not room for them."""
    while actions.count and candidates.count < room:
        index = roll(dice, actions.count)
        candidate = candidates[candidates.count]
        candidate.action, candidate.gain, candidate.gain_squared = actions[index], 0.0, 0.0
        candidates.count += candidate.action != candidates[0].action
        actions.count -= 1
        actions[index] = actions[actions.count]


@kernel
def _try_one_deal(view: View, search: _Search, memory: Memory, dice: Dice) -> None:
    dealt, rollout_dice = Position(), Dice()
    imagine(view, dealt, dice)
    shared_stream = random_bits(dice)
    game, scripted_score = Game(view.setup, search.rollout.board, search.rollout), 0.0
    for index, candidate in enumerate(search.candidates):
        search.rollout, rollout_dice.state = dealt, shared_stream
        score = _roll_out(game, candidate.action, memory, rollout_dice)
        memory.notes = search.notes
        if index == 0:
            scripted_score = score
        gain = score - scripted_score
        candidate.gain += gain
        candidate.gain_squared += gain * gain


@kernel
def _rank_challengers(candidates: _Candidates) -> None:
    spare = _Candidate()
    for index in range(1, candidates.count):
        for other in range(index + 1, candidates.count):
            if candidates[other].gain > candidates[index].gain:
                copy(spare, candidates[index])
                candidates[index] = candidates[other]
                candidates[other] = spare


@kernel
def _all_agree(candidates: _Candidates) -> bool:
    differences = 0.0
    for candidate in candidates:
        differences += candidate.gain_squared
    return differences == 0


@kernel
def improve(
    view: View, scripted: int, memory: Memory, iterations: int, dice: Dice, workspace: Workspace
) -> int:
    """The best move found in about so many imagined games."""
    search = _Search()
    candidates = search.candidates
    clear(candidates[0])
    candidates.count, candidates[0].action = 1, scripted
    search.notes, workspace.actions.count = memory.notes, 0
    list_candidates(view, workspace.actions)
    room = min(_MAX_CANDIDATES, max(2, iterations // _ITERATIONS_PER_CANDIDATE))
    _add_challengers(candidates, workspace.actions, room, dice)
    if candidates.count == 1:
        return scripted
    rounds = 1
    while 1 << rounds < candidates.count - 1:
        rounds += 1
    patience = max(_FEWEST_DEALS, iterations // (_SHARE_FOR_AGREEMENT * candidates.count))
    for _ in range(rounds):
        for deal in range(max(1, iterations // (rounds * candidates.count))):
            if workspace.stopped or (deal == patience and _all_agree(candidates)):
                return scripted
            _try_one_deal(view, search, memory, dice)
        _rank_challengers(candidates)
        candidates.count = 1 + candidates.count // 2
    best = candidates[1]
    return best.action if best.gain > _CONFIDENCE * math.sqrt(best.gain_squared) else scripted
