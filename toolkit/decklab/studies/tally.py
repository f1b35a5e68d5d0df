"""Running totals of one match's games. Their size does not grow with the games."""

from collections import Counter
from copy import copy

import numpy as np

from decklab.engine.outcomes import TIE, UNFINISHED
from decklab.run.match import Match
from decklab.stats.intervals import Estimate, ScoreSums, wilson
from decklab.stats.verdicts import Band, Verdict, worst_verdict
from decklab.studies.scoring import FIRST_PLAYER, block_points

_MOST_PIECES, _LARGE_PIECE = 16, 4_000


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
            place: sums + ScoreSums.of(*block_points(outcomes["winner"], self.seats, place))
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
        """Those that the game usually has, and any other that came about."""
        game = self.match.game
        counts = {name: self._endings[code] for code, name in enumerate(game.endings)}
        occurred = {name: count for name, count in counts.items() if count}
        return dict.fromkeys(game.usual_endings, 0) | occurred

    def verdict(self, band: Band) -> Verdict:
        return worst_verdict([band.verdict(self.score(p), self.seats) for p in range(self.seats)])

    def unfinished_could_matter(self, band: Band) -> bool:
        """Whether a verdict would change if a deck had won, or lost, every unfinished game."""
        return self.unfinished > 0 and any(self._in_doubt(p, band) for p in range(self.seats))

    def _in_doubt(self, place: int, band: Band) -> bool:
        sums, score, even = self.sums[place], self.score(place), 1 / self.seats
        if not sums.stakes:
            return True
        verdict = band.verdict(score, self.seats)
        for points in (sums.points, sums.points + self.seats * self.unfinished):
            extreme = wilson(points / (self.seats * self.games), sums.effective_size)
            changes_sides = (
                verdict == "lopsided" and (extreme.value - even) * (score.value - even) < 0
            )
            if changes_sides or band.verdict(extreme, self.seats) != verdict:
                return True
        return False


class RunningTally:
    """Counts games in large lots. Counting holds Python's lock, which the players wait for."""

    def __init__(self, match: Match) -> None:
        self._counted, self._waiting = Tally(match), list[np.ndarray]()

    def add(self, outcomes: np.ndarray) -> None:
        self._waiting.append(outcomes)
        if len(self._waiting) >= _MOST_PIECES or len(outcomes) >= _LARGE_PIECE:
            self._counted, self._waiting = self.total(), []

    def total(self) -> Tally:
        return self._counted.plus(np.concatenate(self._waiting)) if self._waiting else self._counted


def _counted(values: np.ndarray, least: int = 0) -> Counter[int]:
    counts = np.bincount(values.astype(np.int64) - least)
    return Counter({int(value) + least: int(counts[value]) for value in np.flatnonzero(counts)})
