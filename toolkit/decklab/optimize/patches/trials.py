"""Plays patches, to see where they leave some scores.

Where a quicker player screens, it measures only how far each patch moves the scores. Where they
stand comes from the judging player.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from decklab.optimize.patches.aims import Aims
from decklab.optimize.patches.space import Patch, PatchSpace
from decklab.studies.efforts import Budget, PatchPlan
from decklab.studies.study import Study

# A leverage starts at 1, as sure as moves of this squared size would make it, and stays in a range.
_PRIOR, _LEVERAGES = 0.2, (0.5, 3)
# How far each player's scores lie from even hints at it too, as a move of this share would. A
# thorough search has enough patches judged to do without that.
_WEIGHT_OF_START = 0.3


@dataclass(frozen=True)
class Trial:
    """A patch, the log-odds of its scores and their miss, and the same for the screening player."""

    patch: Patch
    odds: np.ndarray
    miss: float
    screened: np.ndarray
    screened_miss: float


class Trials:
    """`judged` are those that the judging player has played. The first is where a search began."""

    def __init__(self, space: PatchSpace, aims: Aims, plan: PatchPlan) -> None:
        self._space, self._study, self._aims, self._plan = space, space.study, aims, plan
        self._purposes = (f"tune {number}" for number in count())
        self.judged: list[Trial] = []

    @property
    def leverage(self) -> float:
        """How many times as far the patches so far have moved the judge's scores as the screener's.

        Strong players make more of a small edge.
        """
        weight = 0 if self._plan.thorough else _WEIGHT_OF_START
        judged = _moves([trial.odds for trial in self.judged], weight)
        screened = _moves([trial.screened for trial in self.judged], weight)
        fitted = ((judged * screened).sum() + _PRIOR) / ((screened**2).sum() + _PRIOR)
        return float(np.clip(fitted, *_LEVERAGES))

    def odds(
        self, study: Study, stage: str, patches: Sequence[Patch], budget: Budget
    ) -> np.ndarray:
        """On fresh deals, which the patches share."""
        pools = list(map(self._space.patched_pool, patches))
        return self._aims.play(study, pools, budget, next(self._purposes), stage)

    def judge(
        self, stage: str, patches: Sequence[Patch], known: np.ndarray | None = None
    ) -> list[Trial]:
        study, plan = self._study, self._plan
        odds = screened = self.odds(study, stage, patches, plan.final) if known is None else known
        if study.screens:
            screened = self.odds(study.screening, stage, patches, plan.steps[-1].rounds[-1])
        trials = self._trials(patches, odds, screened)
        self.judged += trials
        return trials

    def screen(
        self, stage: str, anchor: Trial, patches: Sequence[Patch], budget: Budget
    ) -> list[Trial]:
        """The `anchor` is a patch near these, that the judging player has measured."""
        if not self._study.screens:
            odds = self.odds(self._study, stage, patches, budget)
            return self._trials(patches, odds, odds)
        screened = self.odds(self._study.screening, stage, [anchor.patch, *patches], budget)
        moves = self.leverage * (screened[1:] - screened[0])
        return self._trials(patches, anchor.odds + moves, screened[1:])

    def _trials(
        self, patches: Sequence[Patch], odds: np.ndarray, screened: np.ndarray
    ) -> list[Trial]:
        misses, others = self._aims.miss(odds).tolist(), self._aims.miss(screened).tolist()
        return list(map(Trial, patches, odds, misses, screened, others))


def _moves(odds: Sequence[np.ndarray], weight_of_start: float) -> np.ndarray:
    start, *later = odds
    return np.array([weight_of_start * start, *(after - start for after in later)])
