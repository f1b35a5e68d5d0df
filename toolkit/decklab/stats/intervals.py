"""Scores and their 95% intervals. The sampling unit is a block: one game in every seating."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import erfc, sqrt
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    import numpy as np

Z = 1.959963984540054


@dataclass(frozen=True)
class Estimate:
    """A figure, its 95% interval, and its standard error."""

    value: float
    low: float
    high: float
    error: float

    @classmethod
    def normal(cls, value: float, error: float) -> Self:
        return cls(value, value - Z * error, value + Z * error, error)

    @property
    def p_value(self) -> float:
        """Two-sided, against a true value of 0."""
        return erfc(abs(self.value) / self.error / sqrt(2)) if self.error else 1.0

    def side(self, low: float = 0, high: float = 0) -> int:
        """1 if the whole interval is above `high`, -1 if it is below `low`, and otherwise 0."""
        return 1 if self.low > high else -1 if self.high < low else 0

    def complement(self) -> "Estimate":
        """A two-player score as the other player sees it."""
        return Estimate(1 - self.value, 1 - self.high, 1 - self.low, self.error)

    def negated(self) -> "Estimate":
        return Estimate(0.0 - self.value, 0.0 - self.high, 0.0 - self.low, self.error)

    def as_percent(self) -> str:
        return f"{self.value:.1%} ({self.low:.1%} to {self.high:.1%})"

    def as_points(self, digits: int = 1) -> str:
        """The size of a change, whichever its sign."""
        sized = self if self.value >= 0 else self.negated()
        value, low, high = (f"{x * 100:z.{digits}f}" for x in (sized.value, sized.low, sized.high))
        return f"{value} points ({low} to {high})"


def wilson(rate: float, size: float) -> Estimate:
    centre = (rate + Z * Z / (2 * size)) / (1 + Z * Z / size)
    half = Z * sqrt(rate * (1 - rate) / size + Z * Z / (4 * size * size)) / (1 + Z * Z / size)
    low, high = max(0.0, min(rate, centre - half)), min(1.0, max(rate, centre + half))
    return Estimate(rate, low, high, half / Z)


@dataclass(frozen=True)
class ScoreSums:
    """Sums over blocks of points scored and points at stake in finished games.

    They are whole numbers, so the order in which batches are added changes nothing.
    """

    blocks: int = 0
    points: int = 0
    stakes: int = 0
    points_squared: int = 0
    products: int = 0
    stakes_squared: int = 0

    @classmethod
    def of(cls, points: "np.ndarray", stakes: "np.ndarray") -> Self:
        sums = (stakes > 0, points, stakes, points * points, points * stakes, stakes * stakes)
        return cls(*(int(values.sum()) for values in sums))

    def __add__(self, other: "ScoreSums") -> "ScoreSums":
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return ScoreSums(*(ours + theirs for ours, theirs in pairs))

    @property
    def effective_size(self) -> float:
        """How many coin tosses would know as much as these blocks do."""
        points, stakes = self.points, self.stakes
        spread = (
            self.points_squared * stakes**2
            - 2 * self.products * points * stakes
            + self.stakes_squared * points**2
        )
        if spread == 0:
            return self.blocks
        coin = points * (stakes - points) / stakes**2
        # One imagined block that varies like a coin keeps a few blocks that happen to agree from
        # passing for certainty. Among hundreds it vanishes.
        variance = (spread / stakes**4 + coin / self.blocks**2) * self.blocks / (self.blocks - 1)
        return max(self.blocks, coin / variance)

    def score(self, even: float = 0.5) -> Estimate:
        """Wilson's interval on the effective size. With no finished game, nothing is known."""
        if not self.stakes:
            return Estimate(even, 0.0, 1.0, 0.5)
        return wilson(self.points / self.stakes, self.effective_size)


def mean_score(scores: Sequence[Estimate], weights: Sequence[float] | None = None) -> Estimate:
    """The weighted mean of independent scores, with an interval that stays within 0 and 1."""
    weights = weights or [1] * len(scores)
    parts = [(weight / sum(weights), score) for weight, score in zip(weights, scores, strict=True)]
    rate = min(1.0, max(0.0, sum(share * score.value for share, score in parts)))
    error = sqrt(sum((share * score.error) ** 2 for share, score in parts))
    # Each side of the interval is pooled from that side of the parts' (Zou and Donner's method).
    below = sqrt(sum((share * (score.value - score.low)) ** 2 for share, score in parts))
    above = sqrt(sum((share * (score.high - score.value)) ** 2 for share, score in parts))
    return Estimate(rate, max(0.0, rate - below), min(1.0, rate + above), error)
