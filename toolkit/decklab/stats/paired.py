"""Differences between two runs of the same blocks. What the deal did to both cancels out."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

import numpy as np

from decklab.stats.intervals import Estimate, Z

NO_CHANGE = Estimate(0.0, 0.0, 0.0, 0.0)

Ratio = tuple[np.ndarray, np.ndarray]
"""For each block, the points scored and the points at stake."""


@dataclass(frozen=True)
class Difference:
    """A mean difference over some blocks, and the variance of that mean."""

    value: float
    variance: float
    blocks: int

    def scaled(self, factor: float) -> "Difference":
        return Difference(self.value * factor, self.variance * factor**2, self.blocks)


def ratio_difference(before: Ratio, after: Ratio) -> Difference:
    """The change in the share of the stakes that was scored."""
    (old, old_residuals), (new, new_residuals) = _score(*before), _score(*after)
    if old_residuals is None or new_residuals is None:
        return Difference(0.0, 0.25, len(before[0]))  # With nothing at stake, anything goes.
    return _of_residuals(new - old, new_residuals - old_residuals)


def mean_difference(by_block: np.ndarray) -> Difference:
    return _of_residuals(float(by_block.mean()), by_block - by_block.mean())


def _score(points: np.ndarray, stakes: np.ndarray) -> tuple[float, np.ndarray | None]:
    """A score, and how far each block pulls it, which allows for uneven stakes."""
    at_stake = int(stakes.sum())
    if not at_stake:
        return 0.5, None
    score = int(points.sum()) / at_stake
    return score, (points - score * stakes) * (len(stakes) / at_stake)


def _of_residuals(value: float, residuals: np.ndarray) -> Difference:
    blocks = len(residuals)
    return Difference(
        value, float(np.square(residuals).sum()) / max(1, blocks * (blocks - 1)), blocks
    )


def pooled(differences: Sequence[Difference], weights: Sequence[float] | None = None) -> Estimate:
    """The weighted mean of differences from independent blocks."""
    shares = np.ones(len(differences)) if weights is None else np.array(weights, np.float64)
    pairs = list(zip((shares / shares.sum()).tolist(), differences, strict=True))
    variance = sum(share**2 * part.variance for share, part in pairs)
    return _with_floor(sum(share * part.value for share, part in pairs), variance, differences)


def sampled(differences: Sequence[Difference]) -> Estimate:
    """The mean of differences whose matches were drawn at random from many more."""
    from scipy.special import stdtrit  # scipy loads slowly, and `compare` has no other use for it.

    values = np.array([part.value for part in differences])
    between = float(values.var(ddof=1)) / len(values) if len(values) > 1 else 0.0
    within = sum(part.variance for part in differences) / len(values) ** 2
    # The spread of a few matches is itself uncertain: Student's t widens the interval to suit.
    widening = (float(stdtrit(max(1, len(values) - 1), 0.975)) / Z) ** 2
    return _with_floor(float(values.mean()), max(between * widening, within), differences)


def _with_floor(value: float, variance: float, differences: Sequence[Difference]) -> Estimate:
    # One imagined block that flips outright: seeing no flip does not show that there are none.
    blocks = sum(part.blocks for part in differences)
    return Estimate.normal(value, sqrt(variance + 1 / blocks**2))
