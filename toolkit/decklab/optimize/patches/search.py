"""The search for the smallest patch that brings every matchup inside a band.

A survey measures each parameter's effect on each matchup, and patches are proposed from it. The
effects do not quite add up, so the proposals race, the best becomes the new starting point, and
from time to time the effects are surveyed again.

Where a quicker player screens, it measures only how far each patch moves the matchups. Where they
stand, and which patch wins, come from the judging player.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count

import numpy as np
from scipy.special import expit

from decklab.optimize.patches.proposals import MISS_PER_STEP, Move, Proposer, log_odds, miss
from decklab.optimize.patches.space import Patch, PatchSpace, extended, points
from decklab.optimize.race import Round, race
from decklab.stats.verdicts import Band
from decklab.studies.efforts import TUNE_FINAL, TUNE_ROUNDS, TUNE_SURVEY, Budget
from decklab.studies.evaluate import Variant, evaluate
from decklab.studies.study import Study

_SURVEYS = 4
_RACES_PER_SURVEY = 3
_PROPOSALS = 24
_ATTEMPTS_PER_PROPOSAL = 3
# Each round also keeps the patch that is nearest to the band, so both finalists are remembered.
_ROUNDS = [Round(*pair) for pair in zip((*TUNE_ROUNDS, TUNE_FINAL), (5, 1, 2), strict=True)]
# How far inside the band to aim, as a share of its width, so that the whole interval fits.
_CUSHION = 0.11


@dataclass(frozen=True)
class _Trial:
    """A patch, its score in each matchup, and how far in all those lie outside the aim."""

    patch: Patch
    scores: np.ndarray
    miss: float


class PatchSearch:
    """`best` is the best patch so far at any moment, so that an interrupted search keeps it."""

    def __init__(self, space: PatchSpace, band: Band) -> None:
        self._space, self._study = space, space.study
        cushion = (band.high - band.low) * _CUSHION
        self._aim = band.low + cushion, band.high - cushion
        self._proposer = Proposer(space, self._aim)
        self._purposes = (f"tune {number}" for number in count())
        self._tried: set[Patch] = set()
        self._finalists: list[_Trial] = []

    @property
    def best(self) -> Patch:
        """The fewest points among patches inside the band, or else the nearest miss."""
        if not self._finalists:
            return self._space.no_change
        return min(self._finalists, key=lambda trial: (trial.miss, points(trial.patch))).patch

    def run(self) -> Patch:
        current = self._winner("Measuring", [self._space.no_change], _ROUNDS[-1:], None)
        for survey in range(1, _SURVEYS + 1):
            if not self._space.parameters or self._cannot_improve():
                break
            effects = self._survey(f"Survey {survey}", current.patch)
            for _ in range(_RACES_PER_SURVEY):
                if proposals := self._proposals(current, effects):
                    stage = f"Survey {survey}: trying patches"
                    winner = self._winner(stage, proposals, _ROUNDS, current)
                    current = min(current, winner, key=self._cost)
        return self.best

    def _cost(self, trial: _Trial) -> float:
        return points(trial.patch) / self._space.usual_step + trial.miss / MISS_PER_STEP

    def _cannot_improve(self) -> bool:
        return any(trial.miss == 0 and points(trial.patch) <= 1 for trial in self._finalists)

    def _scores(
        self, study: Study, stage: str, patches: Sequence[Patch], budget: Budget
    ) -> np.ndarray:
        """Of each patch in each matchup, all on the same fresh deals."""
        blocks = study.blocks(budget, parts=len(patches) * len(study.pairs))
        field = study.field(next(self._purposes), study.pairs, blocks)
        variants = [Variant(pool=self._space.patched_pool(patch)) for patch in patches]
        played = evaluate(variants, field, study.runner, stage)
        return np.array([[games.score().value for games in matchups] for matchups in played])

    def _trials(
        self, stage: str, anchor: _Trial | None, patches: Sequence[Patch], budget: Budget
    ) -> list[_Trial]:
        """The `anchor` is a patch near these, that the judging player has measured."""
        if anchor and self._study.screens and budget is not TUNE_FINAL:
            screened = self._scores(self._study.screening, stage, [anchor.patch, *patches], budget)
            moves = log_odds(screened[1:]) - log_odds(screened[0])
            scores = expit(log_odds(anchor.scores) + moves)
        else:
            scores = self._scores(self._study, stage, patches, budget)
        return list(map(_Trial, patches, scores, miss(scores, *self._aim).tolist()))

    def _winner(
        self, stage: str, patches: Sequence[Patch], rounds: Sequence[Round], anchor: _Trial | None
    ) -> _Trial:
        self._tried.update(patches)
        finalists = race(
            patches,
            rounds,
            partial(self._trials, stage, anchor),
            cost=lambda trials: self._cost(trials[-1]),
            # The nearest to the band goes on whatever it costs, so that some patch gets there.
            wildcard=lambda trials: trials[-1].miss,
        )
        self._finalists += [entrant.outcomes[-1] for entrant in finalists]
        return finalists[0].outcomes[-1]

    def _survey(self, stage: str, patch: Patch) -> dict[Move, np.ndarray]:
        """What each move from a patch does to the log-odds of each matchup."""
        neighbours = {
            Move(index, change): neighbour
            for index, target in enumerate(self._space.parameters)
            for change in (target.step, -target.step)
            if self._space.allows(neighbour := extended(patch, {index: change}))
        }
        # A card plays in only some matchups, so the budget goes further than its count suggests.
        reach = max(1.0, len(self._study.decks) / 2)
        budget = replace(TUNE_SURVEY, in_all=TUNE_SURVEY.in_all * reach)
        scores = self._scores(self._study.screening, stage, [patch, *neighbours.values()], budget)
        return dict(zip(neighbours, log_odds(scores[1:]) - log_odds(scores[0]), strict=True))

    def _proposals(self, current: _Trial, effects: dict[Move, np.ndarray]) -> list[Patch]:
        found: list[Patch] = []
        for _ in range(_ATTEMPTS_PER_PROPOSAL * _PROPOSALS if effects else 0):
            patch = self._proposer.propose(current.patch, current.scores, effects)
            if patch not in self._tried and patch not in found and self._space.allows(patch):
                found.append(patch)
            if len(found) == _PROPOSALS:
                break
        return found
