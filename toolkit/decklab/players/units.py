"""The unit in which the players count stats and life, so that a pool's own does not matter.

Their weights were fitted to pools of small whole numbers. A *point* is what 1 in such a pool comes
to in the match at hand: 100, if its cards are in hundreds. It must grow in proportion to the
numbers, stay exactly where it is when a few cards are edited, and never leap.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations_with_replacement
from math import gcd
from statistics import fmean

# Cards that are this many times bigger or smaller than the usual are like it, and no longer are.
_ALIKE, _UNLIKE = 1.3, 1.5
# The shares of the stats that a step must divide to be some sign of a point, and a sure one.
_SOME, _MOST = 0.5, 0.75
# In a mean over a deck, no stat counts for more than so many points.
MOST_POINTS = 10


def point_for(cards: Sequence[Sequence[int]], usual_size: float, guess: float) -> float:
    """From the stats of each copy of some cards. A card's size is its highest stat.

    The point is the step that most stats are multiples of, if that makes the cards of about the
    usual size. Otherwise it is as near to the guess as their size allows.
    """
    sizes = sorted(filter(None, map(max, cards)))
    if not sizes:
        return guess
    quarter = len(sizes) // 4
    by_size = fmean(sizes[quarter : len(sizes) - quarter]) / usual_size
    point = min(max(guess, by_size / _UNLIKE), by_size * _UNLIKE)
    stats = Counter(abs(stat) for card in cards for stat in card if stat)
    steps = {gcd(*pair) for pair in combinations_with_replacement(stats, 2)}
    for step in sorted(steps, reverse=True):
        if fit := _ramp(max(step / by_size, by_size / step), _UNLIKE, _ALIKE):
            share = sum(count for stat, count in stats.items() if stat % step == 0) / stats.total()
            trust = fit * _ramp(share, _SOME, _MOST)
            point = trust * step + (1 - trust) * point
    return point


def _ramp(value: float, none: float, whole: float) -> float:
    return min(1.0, max(0.0, (value - none) / (whole - none)))


def mean_points(stats: Iterable[float], point: float) -> float:
    """A mean in points, which one freak card cannot carry off. It is 0 of nothing."""
    return fmean([min(stat / point, MOST_POINTS) for stat in stats] or [0])
