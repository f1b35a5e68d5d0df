"""The moves that a search tries against the one that it would otherwise make.

That one is the first, and stays in throughout. The worse half of the others is dropped after each
round (sequential halving), and the best must beat it by more than noise.
"""

import math
from typing import Annotated

from decklab.jit.kernels import inline, kernel
from decklab.jit.native import clear, copy
from decklab.jit.records import I64, List, Record

MAX_CANDIDATES = 32
# The least a candidate needs for its first round to mean anything.
_ITERATIONS_PER_CANDIDATE = 4
# Where no move has changed any result after a quarter of the budget, none is likely to.
_SHARE_FOR_AGREEMENT = 4
_FEWEST_DEALS = 4
HORIZON = 100
"""An imagined game that lasts this many more turns is scored as a tie."""


class Candidate(Record):
    """Its gains over the usual move, summed across the deals tried."""

    action: I64
    gain: float
    gain_squared: float


Candidates = Annotated[List[Candidate], MAX_CANDIDATES]


@inline
def room_for(iterations: int) -> int:
    return min(MAX_CANDIDATES, max(2, iterations // _ITERATIONS_PER_CANDIDATE))


@inline
def add_candidate(candidates: Candidates, action: int) -> None:
    clear(candidates[candidates.count])
    candidates[candidates.count].action = action
    candidates.count += 1


@inline
def add_gain(candidate: Candidate, gain: float) -> None:
    candidate.gain += gain
    candidate.gain_squared += gain * gain


@inline
def rounds_for(candidates: Candidates) -> int:
    rounds = 1
    while 1 << rounds < candidates.count - 1:
        rounds += 1
    return rounds


@inline
def patience_for(candidates: Candidates, iterations: int) -> int:
    """The deals after which to ask whether `all_agree`."""
    return max(_FEWEST_DEALS, iterations // (_SHARE_FOR_AGREEMENT * candidates.count))


@kernel
def all_agree(candidates: Candidates) -> bool:
    differences = 0.0
    for candidate in candidates:
        differences += candidate.gain_squared
    return differences == 0


@kernel
def drop_worse_half(candidates: Candidates) -> None:
    spare = Candidate()
    for index in range(1, candidates.count):
        for other in range(index + 1, candidates.count):
            if candidates[other].gain > candidates[index].gain:
                copy(spare, candidates[index])
                candidates[index] = candidates[other]
                candidates[other] = spare
    candidates.count = 1 + candidates.count // 2


@inline
def best_of(candidates: Candidates, confidence: float) -> int:
    """The usual move, unless another has gained so many standard errors."""
    best = candidates[1]
    is_better = best.gain > confidence * math.sqrt(best.gain_squared)
    return best.action if is_better else candidates[0].action
