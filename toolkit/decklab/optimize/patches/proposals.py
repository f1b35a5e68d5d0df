"""Proposes patches, on the assumption that the effects of changes add up in log-odds."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from scipy.special import logit

from decklab.optimize.patches.space import Patch, PatchSpace, extended
from decklab.run.match import derive_seed

MISS_PER_STEP = 0.01
"""A matchup this far outside the band is as bad as one more step on a card."""

_EFFECT_NOISE = 0.3  # The share by which a measured effect is shaken, to vary the proposals.
_MOST_MOVES_AT_ONCE = (2, 3, 4, 6, 9, 14)
_MOST_MOVES_PRICED = 90


class Move(NamedTuple):
    """One step up or down, on the parameter of this index."""

    parameter: int
    change: int


class Proposer:
    """Makes a different proposal each time, from the same measurements."""

    def __init__(self, space: PatchSpace, aim: tuple[float, float]) -> None:
        self._space = space
        self._aim = log_odds(np.array(aim))
        self._rng = np.random.default_rng(derive_seed(space.study.seed, "proposals"))

    def propose(
        self, patch: Patch, scores: np.ndarray, measured: Mapping[Move, np.ndarray]
    ) -> Patch:
        """A patch near one with these scores, given each move's effect on each matchup."""
        moves = [
            Move(index, change)
            for index, change in measured
            if self._space.parameters[index].allows(patch[index] + change)
        ]
        points = [abs(patch[index] + change) - abs(patch[index]) for index, change in moves]
        costs = np.array(points) / self._space.usual_step
        effects = np.array([measured[move] for move in moves]).reshape(len(moves), len(scores))
        effects *= self._rng.normal(1, _EFFECT_NOISE, (len(moves), 1))
        # The strongest moves, and all that undo an earlier one, with some left out for variety.
        appeal = (np.abs(effects).sum(axis=1) + (costs < 0)) * self._rng.random(len(moves))
        most_priced = min(_MOST_MOVES_PRICED, 1 + len(moves) * 2 // 3)
        priced = np.argsort(-appeal, kind="stable")[:most_priced]
        most_moves = int(self._rng.choice(_MOST_MOVES_AT_ONCE))
        chosen = _cheapest(costs[priced], effects[priced], log_odds(scores), self._aim, most_moves)
        return extended(patch, dict(moves[index] for index in priced[chosen]))


def log_odds(scores: np.ndarray) -> np.ndarray:
    return np.asarray(logit(np.clip(scores, 0.005, 0.995)))


def miss(values: np.ndarray, low: float, high: float) -> np.ndarray:
    """How far the values along the last axis lie outside a range, in all."""
    return np.asarray(np.maximum(0, np.maximum(low - values, values - high)).sum(axis=-1))


def _cheapest(
    costs: np.ndarray, effects: np.ndarray, odds: np.ndarray, aim: np.ndarray, most_moves: int
) -> np.ndarray:
    """Which moves to make: one or two are put in or taken out at a time, while that helps.

    An integer program would be exact, but takes longer than playing the patch that it proposes.
    """
    # A last move that does nothing lets every pair stand for a single move too.
    costs, effects = np.append(costs, 0), np.vstack([effects, np.zeros(len(odds))])
    counts = np.append(np.ones(len(costs) - 1), 0)
    chosen = np.zeros(len(costs), bool)
    for _ in range(2 * most_moves):
        ways = np.where(chosen, -1, 1)
        after = odds + chosen @ effects + _pair_sums(effects * ways[:, None])
        # Near even, a score moves a quarter as far as its log-odds.
        misses = miss(after, *aim) / 4
        totals = _pair_sums(costs * ways) + misses / MISS_PER_STEP
        staying = totals[-1, -1]
        totals[chosen @ counts + _pair_sums(counts * ways) > most_moves] = np.inf
        np.fill_diagonal(totals, np.inf)
        if totals.min() >= staying:
            break
        chosen[list(np.unravel_index(totals.argmin(), totals.shape))] ^= True
    return chosen[:-1]


def _pair_sums(values: np.ndarray) -> np.ndarray:
    return np.asarray(values[:, None] + values[None, :])
