"""Running totals of one match's games. Their size does not grow with the games."""

from collections import Counter
from copy import copy

import numpy as np

from decklab.engine.lineup import seatings
from decklab.engine.tabletop import TIE, UNFINISHED
from decklab.run.match import Match
from decklab.stats.intervals import Estimate, ScoreSums, wilson
from decklab.stats.verdicts import Band, Verdict, worst_verdict

FIRST_PLAYER = -1


def block_points(outcomes: np.ndarray, seats: int, place: int) -> tuple[np.ndarray, np.ndarray]:
    """For each block, the half-points that a deck or FIRST_PLAYER scored, and those at stake."""
    orders = seatings(seats)
    points = np.zeros(len(outcomes) // len(orders), np.int64)
    stakes = np.zeros_like(points)
    for seating, order in enumerate(orders):
        winners = outcomes["winner"][seating :: len(orders)]
        points += 2 * (winners == (order[0] if place == FIRST_PLAYER else place)) + (winners == TIE)
        stakes += 2 * (winners != UNFINISHED)
    return points, stakes


class Tally:
    def __init__(self, match: Match, outcomes: np.ndarray | None = None) -> None:
        self.match = match
        self.seats = len(match.decks)
        self.games = self.decisions = 0
        self.sums = dict.fromkeys([FIRST_PLAYER, *range(self.seats)], ScoreSums())
        self.winners: Counter[int] = Counter()
        self.lengths: Counter[int] = Counter()
        self._endings: Counter[int] = Counter()
        if outcomes is not None:
            self._add(outcomes)

    def plus(self, outcomes: np.ndarray) -> "Tally":
        """A new tally with some more whole blocks, so that Ctrl-C never finds one half counted."""
        tally = copy(self)
        tally._add(outcomes)
        return tally

    def _add(self, outcomes: np.ndarray) -> None:
        self.sums = {
            place: sums + ScoreSums.of(*block_points(outcomes, self.seats, place))
            for place, sums in self.sums.items()
        }
        self.games += len(outcomes)
        self.decisions += int(outcomes["decisions"].sum())
        self.winners = self.winners + _counted(outcomes["winner"], UNFINISHED)
        self.lengths = self.lengths + _counted(outcomes["turns"])
        self._endings = self._endings + _counted(outcomes["ending"])

    def score(self, place: int = 0) -> Estimate:
        return self.sums[place].score(even=1 / self.seats)

    @property
    def ties(self) -> int:
        return self.winners[TIE]

    @property
    def unfinished(self) -> int:
        return self.winners[UNFINISHED]

    @property
    def mean_turns(self) -> float:
        return sum(turns * games for turns, games in self.lengths.items()) / max(1, self.games)

    @property
    def endings(self) -> dict[str, int]:
        return {name: self._endings[code] for code, name in enumerate(self.match.game.endings)}

    def verdict(self, band: Band) -> Verdict:
        return worst_verdict([band.verdict(self.score(p), self.seats) for p in range(self.seats)])

    def unfinished_could_matter(self, band: Band) -> bool:
        """Whether a verdict would change if a deck had won, or lost, every unfinished game."""
        for place in range(self.seats if self.unfinished else 0):
            sums = self.sums[place]
            if not sums.stakes:
                return True
            verdict = band.verdict(self.score(place), self.seats)
            for extra in (0, 2 * self.unfinished):
                extreme = wilson((sums.points + extra) / (2 * self.games), sums.effective_size)
                crosses = (extreme.value - 1 / self.seats) * (
                    sums.score().value - 1 / self.seats
                ) < 0
                if band.verdict(extreme, self.seats) != verdict or (
                    crosses and verdict == "lopsided"
                ):
                    return True
        return False


def _counted(values: np.ndarray, least: int = 0) -> Counter[int]:
    counts = np.bincount(values.astype(np.int64) - least)
    return Counter({int(value) + least: int(counts[value]) for value in np.flatnonzero(counts)})
