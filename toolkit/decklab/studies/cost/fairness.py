"""Reads a curve of scores: where it is even, whether it is flat, and where to play next."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import hypot
from typing import Literal

from decklab.stats.intervals import Estimate
from decklab.stats.verdicts import Band

Scores = Mapping[int, Estimate]
"""By value."""
Outcome = Literal["fair", "too-strong", "too-weak", "jumps"]
"""Some value is fair, or all are too strong, or all too weak, or one step goes right past even."""

EVEN = 0.5
HARDLY = 0.04
"""A number hardly matters if all its values score within this of each other."""

_SPREAD_OUT = 7


def crossing(scores: Scores, now: int, way: int) -> tuple[int, int] | None:
    """Two neighbours on either side of even, the nearer to it first.

    "Draw 1" may be too weak, "draw 3" too strong and "draw 12" fatal. So a pair that slopes the
    number's own `way` is preferred. Where luck makes several, it is the one that best parts the
    weak values from the strong.
    """

    def rank(pair: tuple[int, int]) -> tuple[bool, float, int]:
        low, high = pair
        slope = 1 if scores[high].value > EVEN else -1
        parted = sum((scores[at].value - EVEN) * (1 if at >= high else -1) for at in scores)
        return slope * way < 0, -slope * parted, abs(low - now)

    pairs = (
        (low, high)
        for low, high in pairwise(sorted(scores))
        if (scores[low].value > EVEN) != (scores[high].value > EVEN)
    )
    if not (found := min(pairs, key=rank, default=None)):
        return None
    nearer, further = sorted(found, key=lambda at: abs(scores[at].value - EVEN))
    return nearer, further


def fair_value(scores: Scores, now: int, way: int, fair: Band) -> tuple[int | None, Outcome]:
    """A card that may well be `fair` is left as it is, if no other value is plainly better."""
    pair, present = crossing(scores, now, way), scores[now]
    is_near = Band().low <= present.value <= Band().high and not present.side(fair.low, fair.high)
    if is_near and (now in (pair or ()) or swing(scores).value < HARDLY):
        return now, "fair"
    if pair:
        is_lopsided = Band().verdict(scores[pair[0]]) == "lopsided"
        return (None, "jumps") if is_lopsided else (pair[0], "fair")
    nearest = min(scores, key=lambda at: (abs(scores[at].value - EVEN), abs(at - now)))
    if side := scores[nearest].side(fair.low, fair.high):
        return None, "too-strong" if side > 0 else "too-weak"
    return nearest, "fair"


def swing(scores: Scores) -> Estimate:
    """From the lowest score to the highest. Its error is generous, since the deals are shared."""
    ranked = sorted(scores.values(), key=lambda score: score.value)
    worst, best = ranked[0], ranked[-1]
    return Estimate.normal(best.value - worst.value, hypot(best.error, worst.error))


def matters(scores: Scores) -> bool | None:
    """None if the games were too few to tell."""
    moved = swing(scores)
    if moved.value < HARDLY:
        return False if moved.high < 3 * HARDLY else None
    return True if moved.low > 0 else None


def spread_over(values: Sequence[int]) -> set[int]:
    """A few, with both ends. They lie closer among the small ones, where most cards are."""
    if len(values) <= _SPREAD_OUT + 2:
        return set(values)
    by_size, last = sorted(values, key=abs), len(values) - 1
    places = (round(last * (n / (_SPREAD_OUT - 1)) ** 1.5) for n in range(_SPREAD_OUT))
    return {values[0], values[-1], *(by_size[place] for place in places)}


def worth_playing(
    values: Sequence[int], scores: Scores, now: int, way: int, reach: int
) -> set[int]:
    """Those within `reach` of where the curve is even. If it never is, some from end to end."""
    if not (pair := crossing(scores, now, way)):
        return spread_over(values)
    near, far = (abs(scores[at].value - EVEN) for at in pair)
    first, second = map(values.index, pair)
    middle = round(first + (second - first) * near / (near + far))
    start = max(0, min(middle - reach, len(values) - 2 * reach - 1))
    return set(values[start : start + 2 * reach + 1])
