"""The search for the smallest patch that brings every matchup inside a band.

Each knob's effect on each matchup is measured. On the assumption that effects add up in log-odds,
patches are proposed. The effects do not quite add up, so the proposals are played, the
best becomes the new starting point, and from time to time the effects are measured again.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import logit

from decklab.optimize.patches import Patch, Workbench, moved, points
from decklab.run.match import derive_seed
from decklab.stats.verdicts import Band

_SURVEYS = 4
_ROUNDS_PER_SURVEY = 3
_PROPOSALS = 24
_SURVIVORS = (6, 2)
# Blocks at standard effort, for all of a trial's patches and matchups together.
_SURVEY_BLOCKS = 330_000
_ROUND_BLOCKS = (45_000, 35_000, 40_000)
_FEWEST_BLOCKS = 30
# How far inside the band to aim, as a share of its width, so that the whole interval fits.
_CUSHION = 0.11
# A matchup this far outside the band is as bad as one more stat point.
_MISS_PER_POINT = 0.01
_DOUBT = 0.3  # The share by which a measured effect is shaken, to vary the proposals.
_MOST_TURNS_AT_ONCE = (2, 3, 4, 6, 9, 14)
_MOST_MOVES_PRICED = 90


@dataclass(frozen=True)
class _Trial:
    patch: Patch
    scores: np.ndarray
    miss: float


class PatchSearch:
    """`best` is the best patch so far at any moment, so that an interrupted search keeps it."""

    def __init__(self, bench: Workbench, band: Band) -> None:
        self._bench, self._study = bench, bench.study
        cushion = (band.high - band.low) * _CUSHION
        self._aim = band.low + cushion, band.high - cushion
        self._noise = np.random.default_rng(derive_seed(bench.study.seed, "proposals"))
        self._notch = float(np.median([knob.notch for knob in bench.knobs] or [1]))
        self._effects: dict[tuple[int, int], np.ndarray] = {}
        self._tried: set[Patch] = set()
        self._finalists: list[_Trial] = []

    @property
    def best(self) -> Patch:
        """The fewest points among patches inside the band, or else the nearest miss."""
        if not self._finalists:
            return self._bench.untouched
        return min(self._finalists, key=lambda trial: (trial.miss, points(trial.patch))).patch

    def run(self) -> Patch:
        here = self._race("Measuring", [self._bench.untouched], _ROUND_BLOCKS[-1:])
        for survey in range(1, _SURVEYS + 1):
            if not self._bench.knobs or self._cannot_improve():
                break
            self._survey(f"Survey {survey}", here.patch)
            for _ in range(_ROUNDS_PER_SURVEY):
                if proposals := self._proposals(here):
                    there = self._race(f"Survey {survey}: trying patches", proposals, _ROUND_BLOCKS)
                    here = min(here, there, key=self._cost)
        return self.best

    def _cost(self, trial: _Trial) -> float:
        return points(trial.patch) / self._notch + trial.miss / _MISS_PER_POINT

    def _cannot_improve(self) -> bool:
        return any(trial.miss == 0 and points(trial.patch) <= 1 for trial in self._finalists)

    def _trials(self, stage: str, patches: list[Patch], blocks: int) -> list[_Trial]:
        each = max(
            _FEWEST_BLOCKS, self._study.blocks(blocks / (len(patches) * len(self._study.pairs)))
        )
        low, high = self._aim
        return [
            _Trial(
                patch, scores, float(np.maximum(0, np.maximum(low - scores, scores - high)).sum())
            )
            for patch, scores in zip(patches, self._bench.scores(stage, patches, each), strict=True)
        ]

    def _race(self, stage: str, patches: list[Patch], budgets: tuple[int, ...]) -> _Trial:
        self._tried.update(patches)
        for blocks, survivors in zip(budgets[:-1], _SURVIVORS, strict=False):
            trials = sorted(self._trials(stage, patches, blocks), key=self._cost)
            # The nearest to the band goes on whatever it costs, so that some patch gets there.
            nearest = min(trials, key=lambda trial: trial.miss)
            patches = list(
                dict.fromkeys(trial.patch for trial in [*trials[: survivors - 1], nearest])
            )
        trials = self._trials(stage, patches, budgets[-1])
        self._finalists += trials
        return min(trials, key=self._cost)

    def _survey(self, stage: str, patch: Patch) -> None:
        moves = [
            (index, way * knob.notch)
            for index, knob in enumerate(self._bench.knobs)
            for way in (1, -1)
        ]
        moves = [move for move in moves if self._bench.is_playable(moved(patch, dict([move])))]
        # A card plays in only some matchups, so the budget goes further than its count suggests.
        reach = max(1.0, len(self._study.decks) / 2)
        patches = [patch, *(moved(patch, dict([move])) for move in moves)]
        base, *trials = self._trials(stage, patches, round(_SURVEY_BLOCKS * reach))
        self._effects = {
            move: _odds(trial.scores) - _odds(base.scores)
            for move, trial in zip(moves, trials, strict=True)
        }

    def _proposals(self, here: _Trial) -> list[Patch]:
        found: dict[Patch, None] = {}
        for _ in range(3 * _PROPOSALS if self._effects else 0):
            patch = self._propose(here)
            if patch not in self._tried and self._bench.is_playable(patch):
                found[patch] = None
            if len(found) == _PROPOSALS:
                break
        return list(found)

    def _propose(self, here: _Trial) -> Patch:
        moves = [
            move
            for move in self._effects
            if self._bench.knobs[move[0]].reaches(here.patch[move[0]] + move[1])
        ]
        costs = (
            np.array([abs(here.patch[k] + turn) - abs(here.patch[k]) for k, turn in moves])
            / self._notch
        )
        effects = np.array([self._effects[move] for move in moves]).reshape(
            len(moves), len(here.scores)
        )
        effects = effects * self._noise.normal(1, _DOUBT, (len(moves), 1))
        # The loudest moves, and all that undo an earlier one, with some left out for variety.
        appeal = (np.abs(effects).sum(axis=1) + (costs < 0)) * self._noise.random(len(moves))
        priced = np.argsort(-appeal, kind="stable")[
            : min(_MOST_MOVES_PRICED, 1 + len(moves) * 2 // 3)
        ]
        most_turns = int(self._noise.choice(_MOST_TURNS_AT_ONCE))
        chosen = _cheapest(
            costs[priced],
            effects[priced],
            _odds(here.scores),
            _odds(np.array(self._aim)),
            most_turns,
        )
        return moved(here.patch, dict(moves[index] for index in priced[chosen]))


def _odds(scores: np.ndarray) -> np.ndarray:
    return np.asarray(logit(np.clip(scores, 0.005, 0.995)))


def _cheapest(
    costs: np.ndarray, effects: np.ndarray, odds: np.ndarray, aim: np.ndarray, most_turns: int
) -> np.ndarray:
    """Which moves to make: one or two are put in or taken out at a time, while that helps.

    An integer program would be exact, but takes longer than playing the patch that it proposes.
    """
    # A last move that does nothing lets every pair stand for a single move too.
    costs, effects = np.append(costs, 0), np.vstack([effects, np.zeros(len(odds))])
    counts = np.append(np.ones(len(costs) - 1), 0)
    chosen = np.zeros(len(costs), bool)
    for _ in range(2 * most_turns):
        ways = np.where(chosen, -1, 1)
        after = odds + chosen @ effects + _pair_sums(effects * ways[:, None])
        # Near even, a score moves a quarter as far as its log-odds.
        misses = np.maximum(0, np.maximum(aim[0] - after, after - aim[1])).sum(axis=2) / 4
        totals = _pair_sums(costs * ways) + misses / _MISS_PER_POINT
        staying = totals[-1, -1]
        totals[chosen @ counts + _pair_sums(counts * ways) > most_turns] = np.inf
        np.fill_diagonal(totals, np.inf)
        if totals.min() >= staying:
            break
        chosen[list(np.unravel_index(totals.argmin(), totals.shape))] ^= True
    return chosen[:-1]


def _pair_sums(values: np.ndarray) -> np.ndarray:
    return np.asarray(values[:, None] + values[None, :])
