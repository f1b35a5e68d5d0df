"""The search for the cheapest patch that brings some scores inside a band.

A survey measures each parameter's effect on each score, and patches are proposed from it. The
effects do not quite add up, so the proposals race, the judging player plays the best, and that
becomes the new starting point. Then the effects are surveyed again.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, count, islice
from operator import ne

import numpy as np

from decklab.optimize.patches.aims import Aims
from decklab.optimize.patches.prices import MISS_PER_STEP, Prices
from decklab.optimize.patches.proposals import Proposer
from decklab.optimize.patches.space import Patch, PatchSpace, extended, points
from decklab.optimize.patches.survey import Survey, neighbours, survey, ways_back
from decklab.optimize.patches.trials import Trial, Trials
from decklab.optimize.race import Round, race
from decklab.studies.efforts import Budget, PatchPlan, PatchStep

_PROPOSALS, _ENTRANTS, _SEMI_FINALISTS = 16, 24, 5
_ATTEMPTS_PER_PROPOSAL = 2
_MOST_SURVEYED = 20
# A step that only refines surveys so many more cards than are edited, and races so many patches.
_MOST_RESURVEYED, _REFINEMENTS = 7, 12
# In steps. The screener misjudges each number a little, so it costs this to change one more.
_DOUBT = 3
# How much a miss counts under the quicker player, beside one under the judging player, and the
# most of it that counts: where the two disagree widely, no patch can suit both.
_OTHER_SKILL, _MOST_OTHER_MISS = 0.1, 0.3
# Beyond these log-odds, about 97%, one step shows nothing, so a survey takes several at once.
_HOPELESS, _LONG_STRIDE = 3.5, 3
# Misses: one well inside the band, one inside it, and the most that can be bad luck.
_HARMLESS_MISS, _FAIR_MISS, _NARROW_MISS = 0.005, 0.03, 0.06
_MENDING_MOVES, _MOST_MENDS = 8, 4
_MOST_RESUMPTIONS = 4
# A search that misses so widely with more cards than this would only spoil others if it went on.
_FAR_MISS, _MANY_CARDS = 0.25, 8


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
        self._space, self._study, self.aims, self._plan = space, space.study, aims, plan
        self._prices, self._trials = Prices(space, impacts), Trials(space, aims, plan)
        self._start, self._tried, self._kept = start, {start}, self._edited(start)
        self._barred_at_start = dict(space.barred)
        self._found = Survey({}, {})  # By the last survey of all the cards.
        self._surveys, self._resumptions = count(1), 0

    @property
    def best(self) -> Patch:
        """The cheapest that the judge has played. In a thorough search the miss comes first."""
        best = min(
            self._finalists(),
            key=lambda trial: (trial.miss * self._plan.thorough, self.cost(trial)),
            default=None,
        )
        return best.patch if best else self._start

    def _finalists(self) -> list[Trial]:
        """Without those that have been barred since."""
        return [at for at in self._trials.judged if self._space.can_play(at.patch, at.patch)]

    def cost(self, trial: Trial) -> float:
        miss = trial.miss + _OTHER_SKILL * min(trial.screened_miss, _MOST_OTHER_MISS)
        return self._prices.of_patch(trial.patch) + miss / MISS_PER_STEP

    def run(self, odds: np.ndarray | None = None) -> Patch:
        """`odds` are those of the start, if they are known."""
        known, prices = None if odds is None else odds[None], self._prices
        (current,) = self._trials.judge("Measuring", [self._start], known)
        prices.strengths = self.aims.strengths(self._study, prices.strengths, current.odds)
        return self._improved(current, self._plan.steps)

    @property
    def may_resume(self) -> bool:
        nearest = min(self._trials.judged, key=lambda trial: trial.miss)
        is_spent = nearest.miss > _FAR_MISS and len(self._edited(nearest.patch)) > _MANY_CARDS
        return self._resumptions < _MOST_RESUMPTIONS and not is_spent

    def resumed(self, patch: Patch) -> Patch:
        """One more whole survey, from a patch that has had to be cut back."""
        self._resumptions += 1
        self._tried.add(patch)
        (current,) = self._trials.judge("Measuring", [patch])
        return self._improved(current, self._plan.steps[:1])

    @property
    def has_come_near(self) -> bool:
        return any(trial.miss <= _NARROW_MISS for trial in self._trials.judged)

    def restarted(self) -> Patch:
        """Another whole search on fresh deals. One unlucky measure may have barred a good edit."""
        del self._trials.judged[1:]
        self._space.barred = dict(self._barred_at_start)
        self._tried, self._resumptions = {self._start}, 0
        return self._improved(self._trials.judged[0], self._plan.steps)

    def _improved(self, current: Trial, steps: Sequence[PatchStep]) -> Patch:
        for step in steps:
            number = next(self._surveys)
            if self._cannot_improve() or (step.refines and current.miss <= _FAIR_MISS):
                break
            found, judged = self._survey(f"Survey {number}", current, step), []
            for _ in range(step.races):
                patches = self._proposals(current, found) if found.effects else []
                judged += self._race(f"Survey {number}: trying patches", patches, current, step)
                current = min([current, *judged], key=self.cost)
            if step.refines and not judged:
                break
        return self.best

    def mended(self, patch: Patch, odds: np.ndarray, budget: Budget) -> Patch:
        """The luckiest finalist wins, and may then be found, at these `odds`, to miss narrowly."""
        stage, nearest, least = "Mending the patch", patch, float(self.aims.miss(odds))
        for mend in self._mends(stage, patch, odds) if least <= _NARROW_MISS else ():
            miss = float(self.aims.miss(self._trials.odds(self._study, stage, [mend], budget)[0]))
            if miss < least:
                nearest, least = mend, miss
            if least <= _HARMLESS_MISS:
                break
        return nearest

    def _cannot_improve(self) -> bool:
        least = max(1, points(self._start))
        return any(at.miss == 0 and points(at.patch) <= least for at in self._finalists())

    def _race(
        self, stage: str, patches: Sequence[Patch], anchor: Trial, step: PatchStep
    ) -> list[Trial]:
        """The trials of those that the judge then plays."""
        if not (patches := patches[: _REFINEMENTS if step.refines else _ENTRANTS]):
            return []
        self._tried.update(patches)
        by_round: list[list[Trial]] = []

        def screened(alive: Sequence[Patch], budget: Budget) -> list[Trial]:
            by_round.append(self._trials.screen(stage, anchor, alive, budget))
            return by_round[-1]

        def cost(trials: Sequence[Trial]) -> float:
            changed = sum(map(ne, trials[-1].patch, anchor.patch))
            return self.cost(trials[-1]) + _DOUBT * changed * step.refines

        rounds = list(map(Round, step.rounds, (_SEMI_FINALISTS, 1)))
        nearest = (lambda trials: trials[-1].miss) if self._plan.thorough else None
        survivors = race(patches, rounds, screened, cost, nearest)
        if step.refines and cost(survivors[0].outcomes) > self.cost(anchor):
            return []
        chosen = [entrant.candidate for entrant in survivors]
        # The anchor misleads where strong play finds something that the patch takes away.
        if self._plan.thorough:
            chosen.append(min(by_round[0], key=self._cost_for_screener).patch)
        return self._trials.judge(stage, list(dict.fromkeys(chosen)))

    def _cost_for_screener(self, trial: Trial) -> float:
        return self.cost(replace(trial, miss=trial.screened_miss))

    def _survey(self, stage: str, around: Trial, step: PatchStep) -> Survey:
        edited = self._edited(around.patch)
        others = self._most_promising(around, edited) if step.refines else self._pulling(around)
        stride = _LONG_STRIDE if np.abs(around.odds).max() > _HOPELESS else 1
        moves = neighbours(self._space, around.patch, {*edited, *others} - self._kept, stride)
        if step.refines:
            moves |= dict.fromkeys(ways_back(self._space, around.patch, edited - self._kept), 1)
        found = survey(self._space, self.aims, around.patch, moves, step.survey, stage)
        self._found = self._found if step.refines else found
        return found

    def _edited(self, patch: Patch) -> set[str]:
        return {target.card.id for target, _ in self._space.changed(patch)}

    def _pulling(self, around: Trial) -> list[str]:
        """The cards that may change. Of many, those that pull hardest on the scores."""
        free = sorted({target.card.id for target in self._space.parameters} - self._kept)
        free.sort(key=lambda card_id: -self.aims.pull(self._study, card_id, around.odds))
        return free[:_MOST_SURVEYED]

    def _most_promising(self, around: Trial, edited: Collection[str]) -> list[str]:
        """The few other cards on which some steps would bring the scores nearest to the band."""
        effects = self._found.effects
        sizes = self._trials.leverage * np.arange(1, _LONG_STRIDE + 1)[:, None]
        moves = sorted(
            effects, key=lambda at: self.aims.miss(around.odds + sizes * effects[at]).min()
        )
        cards = dict.fromkeys(self._space.parameters[move.parameter].card.id for move in moves)
        return [card_id for card_id in cards if card_id not in edited][:_MOST_RESURVEYED]

    def _proposals(self, current: Trial, found: Survey) -> list[Patch]:
        leverage = self._trials.leverage
        effects = {move: effect * leverage for move, effect in found.effects.items()}
        pushes = {**self._found.pushes, **found.pushes}
        self._prices.pushes = {index: push * leverage for index, push in pushes.items()}
        proposer = Proposer(
            self._space, self.aims, self._prices, current.patch, current.odds, effects
        )
        attempts = (proposer.propose() for _ in range(_ATTEMPTS_PER_PROPOSAL * _PROPOSALS))
        proposed = list(islice(self._new(attempts, current.patch), _PROPOSALS))
        varied = (at for patch in (current.patch, *proposed) for at in self._variations(patch))
        return list(islice(self._new(chain(proposed, varied), current.patch), _ENTRANTS))

    def _mends(self, stage: str, patch: Patch, odds: np.ndarray) -> list[Patch]:
        """The likeliest few patches nearby. The leverage of large moves would overrate these."""
        effects = self._found.effects
        moves = sorted(effects, key=lambda move: float(self.aims.miss(odds + effects[move])))
        stepped = (extended(patch, dict([move])) for move in moves[:_MENDING_MOVES])
        near = dict.fromkeys([*stepped, *self._variations(patch)])
        mends = [mend for mend in near if self._space.allows(mend, patch)][:_ENTRANTS]
        quick, budget = self._study.screening, self._plan.steps[-1].survey
        before, *screened = self._trials.odds(quick, stage, [patch, *mends], budget)
        misses = [self.aims.miss(odds + after - before) for after in screened]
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
