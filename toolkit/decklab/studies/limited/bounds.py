"""The intervals of figures that the JSON gives as plain numbers."""

from dataclasses import dataclass

from decklab.stats.intervals import Estimate


@dataclass(frozen=True)
class Bounds:
    low: float
    high: float


Intervals = dict[str, Bounds]
"""By the name of the figure."""


def intervals_of(least: float = 0, **figures: Estimate | None) -> Intervals:
    """Of those that there are. None can be below `least`."""
    return {name: Bounds(max(least, at.low), at.high) for name, at in figures.items() if at}


def percent_within(share: float, bounds: Bounds, digits: int = 0) -> str:
    return f"{share:.{digits}%} ({bounds.low:.{digits}%} to {bounds.high:.{digits}%})"
