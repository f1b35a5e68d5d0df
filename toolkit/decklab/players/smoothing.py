"""Has the features for neighbouring amounts learn from each other.

Each amount has rows of its own. Left alone, a rare amount would be judged by luck, and one that was
never met would count for nothing.
"""

from collections.abc import Iterator
from math import prod

import numpy as np

from decklab.players.guide import ORDERED_AXES, groups_of
from decklab.players.network import PARTS
from decklab.rulebook.book import Rulebook

_MOST_PULL = 0.25  # With more, they would overshoot.


class Smoothing:
    """Works in place, on a trainee's rows."""

    def __init__(self, book: Rulebook, rows: np.ndarray, visits: np.ndarray) -> None:
        self._rows, self._visits = rows, visits
        self._lines = list(_lines_of(book))

    def smooth(self, share: float) -> None:
        """Draw the rows that have been met a share of the way to their neighbours."""
        has_met = self._visits > 0
        for lines in self._lines:
            lower, upper = lines[:, :-1].ravel(), lines[:, 1:].ravel()
            both = has_met[lower] & has_met[upper]
            lower, upper = lower[both], upper[both]
            pull = (self._rows[upper] - self._rows[lower]) * np.float32(min(share, _MOST_PULL))
            self._rows[lower] += pull
            self._rows[upper] -= pull

    def fill_in(self) -> np.ndarray:
        """Give each amount that was never met the rows of the nearest. Gives those now set."""
        is_set = self._visits > 0
        for lines in self._lines:
            for way in lines, lines[:, ::-1]:
                places = np.where(is_set[way], np.arange(way.shape[1]), -1)
                before = np.maximum.accumulate(places, axis=1)
                is_gap = (places < 0) & (before >= 0)
                self._rows[way[is_gap]] = self._rows[np.take_along_axis(way, before, 1)[is_gap]]
                is_set[way[is_gap]] = True
        return is_set


def _lines_of(book: Rulebook) -> Iterator[np.ndarray]:
    """Tables of row numbers. Along each line, only an amount differs."""
    first = 0
    for name, shape in groups_of(book).items():
        rows = np.arange(first, first + PARTS * prod(shape)).reshape(*shape, PARTS)
        for axis in range(len(shape) - ORDERED_AXES.get(name, 0), len(shape)):
            yield np.moveaxis(rows, axis, -1).reshape(-1, shape[axis])
        first += rows.size
