"""The search for the cheapest patch that brings some scores inside a band.

A survey measures each parameter's effect on each score, and patches are proposed from it. The
effects do not quite add up, so the proposals race, the best becomes the new starting point, and
from time to time the effects are surveyed again.

Where a quicker player screens, it measures only how far each patch moves the scores. Where they
stand, and which patch wins, come from the judging player.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count, islice

import numpy as np

from decklab.optimize.patches.aims import Aims
from decklab.optimize.patches.prices import MISS_PER_STEP, Prices
from decklab.optimize.patches.proposals import Proposer
from decklab.optimize.patches.space import Patch, PatchSpace, extended, points
from decklab.optimize.patches.survey import Survey, neighbours, survey
from decklab.optimize.race import Round, race
from decklab.studies.efforts import Budget, PatchPlan
from decklab.studies.study import Study

_PROPOSALS, _ENTRANTS, _SEMI_FINALISTS = 16, 24, 5
_ATTEMPTS_PER_PROPOSAL = 2
_MOST_SURVEYED = 80
# How much a miss counts under the quicker player, beside one under the judging player, and the
# most of it that counts: where the two disagree widely, no patch can suit both.
_OTHER_SKILL, _MOST_OTHER_MISS = 0.1, 0.3
# Beyond these log-odds, about 97%, one step shows nothing, so a survey takes several at once.
_HOPELESS, _LONG_STRIDE = 3.5, 3
# A leverage starts at 1, as sure as moves of this squared size would make it, and stays in a range.
_PRIOR, _LEVERAGES = 0.2, (0.5, 3)
# A miss up to the first still lies well inside the band. One past the second is not bad luck.
_HARMLESS_MISS, _NARROW_MISS = 0.005, 0.06
_MENDING_MOVES, _MOST_MENDS = 8, 4


@dataclass(frozen=True)
class Trial:
    """A patch, the log-odds of its scores and their miss, and the same for the screening player."""

    patch: Patch
    odds: np.ndarray
    miss: float
    screened: np.ndarray
    screened_miss: float


class PatchSearch:
    """Goes on from the patch `start`, whose edits it keeps.

    `best` is the best patch so far at any moment, so that an interrupted search keeps it.
    """

    def __init__(
        self,
        space: PatchSpace,
        aims: Aims,
        impacts: Mapping[str, float],
        plan: PatchPlan,
        start: Patch,
    ) -> None:
        self._space, self._study, self._aims, self._plan = space, space.study, aims, plan
        self._prices, self._start = Prices(space, impacts), start
        self._purposes = (f"tune {number}" for number in count())
        self._tried, self._kept = {start}, {target.card.id for target, _ in space.changed(start)}
        self._finalists: list[Trial] = []
        self._found = Survey({}, {})

    @property
    def best(self) -> Patch:
        return self.finalists[0].patch if self._finalists else self._start

    @property
    def finalists(self) -> list[Trial]:
        """The patches that the judge has played: the cheapest inside the band, or the nearest."""
        return sorted(self._finalists, key=lambda trial: (trial.miss, self.cost(trial)))

    def cost(self, trial: Trial) -> float:
        miss = trial.miss + _OTHER_SKILL * min(trial.screened_miss, _MOST_OTHER_MISS)
        return self._prices.of_patch(trial.patch) + miss / MISS_PER_STEP

    def run(self, odds: np.ndarray | None = None) -> Patch:
        """`odds` are those of the start, if they are known."""
        (current,) = self._judged("Measuring", [self._start], None if odds is None else odds[None])
        self._finalists.append(current)
        prices = self._prices
        prices.strengths = self._aims.strengths(self._study, prices.strengths, current.odds)
        for number in range(1, self._plan.surveys + 1):
            if self._cannot_improve():
                break
            self._found = self._survey(f"Survey {number}", current)
            for _ in range(self._plan.races):
                patches = self._proposals(current, self._found) if self._found.effects else []
                finalists = self._race(f"Survey {number}: trying patches", patches, current)
                current = min([current, *finalists], key=self.cost)
        return self.best

    def mended(self, patch: Patch, odds: np.ndarray, budget: Budget) -> Patch:
        """The luckiest finalist wins, and may then be found, at these `odds`, to miss narrowly."""
        stage, nearest, least = "Mending the patch", patch, float(self._aims.miss(odds))
        for mend in self._mends(stage, patch, odds) if least <= _NARROW_MISS else ():
            miss = float(self._aims.miss(self._play(self._study, stage, [mend], budget)[0]))
            if miss < least:
                nearest, least = mend, miss
            if least <= _HARMLESS_MISS:
                break
        return nearest

    @property
    def _leverage(self) -> float:
        """How many times as far the patches so far have moved the judge's scores as the screener's.

        Strong players make more of a small edge.
        """
        start = self._finalists[0]
        judged = np.array([trial.odds - start.odds for trial in self._finalists])
        screened = np.array([trial.screened - start.screened for trial in self._finalists])
        fitted = ((judged * screened).sum() + _PRIOR) / ((screened**2).sum() + _PRIOR)
        return float(np.clip(fitted, *_LEVERAGES))

    def _cannot_improve(self) -> bool:
        least = max(1, points(self._start))
        return any(trial.miss == 0 and points(trial.patch) <= least for trial in self._finalists)

    def _play(
        self, study: Study, stage: str, patches: Sequence[Patch], budget: Budget
    ) -> np.ndarray:
        pools = list(map(self._space.patched_pool, patches))
        return self._aims.play(study, pools, budget, next(self._purposes), stage)

    def _trials(
        self, patches: Sequence[Patch], odds: np.ndarray, screened: np.ndarray
    ) -> list[Trial]:
        misses, others = self._aims.miss(odds).tolist(), self._aims.miss(screened).tolist()
        return list(map(Trial, patches, odds, misses, screened, others))

    def _judged(
        self, stage: str, patches: Sequence[Patch], known: np.ndarray | None = None
    ) -> list[Trial]:
        odds = screened = (
            self._play(self._study, stage, patches, self._plan.final) if known is None else known
        )
        if self._study.screens:
            screened = self._play(self._study.screening, stage, patches, self._plan.rounds[-1])
        return self._trials(patches, odds, screened)

    def _screened(
        self, stage: str, anchor: Trial, patches: Sequence[Patch], budget: Budget
    ) -> list[Trial]:
        """The `anchor` is a patch near these, that the judging player has measured."""
        if not self._study.screens:
            odds = self._play(self._study, stage, patches, budget)
            return self._trials(patches, odds, odds)
        screened = self._play(self._study.screening, stage, [anchor.patch, *patches], budget)
        moves = self._leverage * (screened[1:] - screened[0])
        return self._trials(patches, anchor.odds + moves, screened[1:])

    def _race(self, stage: str, patches: Sequence[Patch], anchor: Trial) -> list[Trial]:
        """The judge plays the cheapest, and the nearest to the band, so that one gets there."""
        if not patches:
            return []
        self._tried.update(patches)
        by_round: list[list[Trial]] = []

        def screened(alive: Sequence[Patch], budget: Budget) -> list[Trial]:
            by_round.append(self._screened(stage, anchor, alive, budget))
            return by_round[-1]

        rounds = list(map(Round, self._plan.rounds, (_SEMI_FINALISTS, 1)))
        survivors = race(
            patches,
            rounds,
            screened,
            lambda trials: self.cost(trials[-1]),
            lambda trials: trials[-1].miss,
        )
        chosen = [entrant.candidate for entrant in survivors]
        # The anchor misleads where strong play finds something that the patch takes away.
        if self._plan.doubts_anchor:
            chosen.append(min(by_round[0], key=self._cost_for_screener).patch)
        finalists = self._judged(stage, list(dict.fromkeys(chosen)))
        self._finalists += finalists
        return finalists

    def _cost_for_screener(self, trial: Trial) -> float:
        return self.cost(replace(trial, miss=trial.screened_miss))

    def _survey(self, stage: str, around: Trial) -> Survey:
        stride = _LONG_STRIDE if np.abs(around.odds).max() > _HOPELESS else 1
        moves = neighbours(self._space, around.patch, self._worth_surveying(around), stride)
        return survey(self._space, self._aims, around.patch, moves, self._plan.survey, stage)

    def _worth_surveying(self, around: Trial) -> set[str]:
        """The cards that may change. Of many, those edited so far and those that pull hardest."""
        edited = {target.card.id for target, _ in self._space.changed(around.patch)}
        free = sorted({target.card.id for target in self._space.parameters} - self._kept)
        free.sort(key=lambda card_id: -self._aims.pull(self._study, card_id, around.odds))
        return {*free[:_MOST_SURVEYED], *(edited - self._kept)}

    def _proposals(self, current: Trial, found: Survey) -> list[Patch]:
        leverage = self._leverage
        effects = {move: effect * leverage for move, effect in found.effects.items()}
        self._prices.pushes = {index: push * leverage for index, push in found.pushes.items()}
        proposer = Proposer(
            self._space, self._aims, self._prices, current.patch, current.odds, effects
        )
        attempts = (proposer.propose() for _ in range(_ATTEMPTS_PER_PROPOSAL * _PROPOSALS))
        proposed = list(islice(self._new(attempts, current.patch), _PROPOSALS))
        varied = (at for patch in (current.patch, *proposed) for at in self._variations(patch))
        return list(islice(self._new(chain(proposed, varied), current.patch), _ENTRANTS))

    def _mends(self, stage: str, patch: Patch, odds: np.ndarray) -> list[Patch]:
        """The likeliest few patches nearby. The leverage of large moves would overrate these."""
        effects = self._found.effects
        moves = sorted(effects, key=lambda move: float(self._aims.miss(odds + effects[move])))
        stepped = (extended(patch, dict([move])) for move in moves[:_MENDING_MOVES])
        near = dict.fromkeys([*stepped, *self._variations(patch)])
        mends = [mend for mend in near if self._space.allows(mend, patch)][:_ENTRANTS]
        quick, budget = self._study.screening, self._plan.survey
        before, *screened = self._play(quick, stage, [patch, *mends], budget)
        misses = [self._aims.miss(odds + after - before) for after in screened]
        return [mends[index] for index in np.argsort(misses, kind="stable")[:_MOST_MENDS]]

    def _new(self, patches: Iterable[Patch], since: Patch) -> Iterator[Patch]:
        seen = set(self._tried)
        for patch in patches:
            if patch not in seen and self._space.allows(patch, since):
                seen.add(patch)
                yield patch

    def _variations(self, patch: Patch) -> Iterator[Patch]:
        """The same edits, larger or smaller: a survey is a poor guide to a large one's size."""
        for steps in (1, -1, 2, -2):
            for index, (target, change) in enumerate(
                zip(self._space.parameters, patch, strict=True)
            ):
                in_reach = abs(change / target.step + steps) <= target.reach(
                    self._space.limits.most_steps
                )
                if change and in_reach and target.card.id not in self._kept:
                    yield extended(patch, {index: steps * target.step})
