"""Proposes patches, on the assumption that the effects of changes add up in log-odds."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from decklab.optimize.patches.aims import Aims
from decklab.optimize.patches.prices import MISS_PER_STEP, Prices
from decklab.optimize.patches.space import Patch, PatchSpace
from decklab.optimize.patches.survey import Move
from decklab.run.match import derive_seed

_EFFECT_NOISE = 0.3  # The share by which a measured effect is shaken, to vary the proposals.
_LEFT_OUT = 0.25  # The share of parameters that each proposal leaves as they are, for the same end.
_MOST_MOVES_AT_ONCE = (1, 2, 3, 4, 6, 9, 14)
_MOST_STEPS_AT_ONCE = 3


class _Option(NamedTuple):
    """A change that a parameter could end up with, and the effect of going there from the patch."""

    parameter: int
    change: int
    effect: np.ndarray


class Proposer:
    """Makes patches near one whose scores have the log-odds `odds`, each time another.

    A patch takes one option from each slot. A slot is a parameter, or a card where only one of its
    numbers may change.
    """

    def __init__(
        self,
        space: PatchSpace,
        aims: Aims,
        prices: Prices,
        patch: Patch,
        odds: np.ndarray,
        effects: Mapping[Move, np.ndarray],
    ) -> None:
        self._space, self._aims, self._patch, self._odds = space, aims, patch, odds
        self._misshapen = cache(space.misshapen)
        self._rng = np.random.default_rng(derive_seed(space.study.seed, "proposals", patch))
        options = list(self._options(effects))
        self._parameters, self._changes, self._effects = map(np.array, zip(*options, strict=True))
        self._prices = np.array([prices.of_card({o.parameter: o.change}) for o in options])
        cards = [target.card.id for target in space.parameters]
        by_card = np.unique(cards, return_inverse=True)[1][self._parameters]
        self._slots = by_card if space.limits.most_cards else self._parameters

    def _options(self, effects: Mapping[Move, np.ndarray]) -> Iterator[_Option]:
        """Each measured move taken a few times over, and each number as it is and as it was."""
        limits = self._space.limits
        for index, (target, now) in enumerate(
            zip(self._space.parameters, self._patch, strict=True)
        ):
            most_points = min(
                limits.max_change or np.inf, target.reach(limits.most_steps) * target.step
            )
            reach = int(target.reach(_MOST_STEPS_AT_ONCE))
            steps = range(-reach, reach + 1)
            yield _Option(index, now, np.zeros(len(self._odds)))
            for change in sorted({0, *(now + count * target.step for count in steps)} - {now}):
                step = Move(index, target.step if change > now else -target.step)
                move = whole if (whole := Move(index, change - now)) in effects else step
                is_open = abs(change) <= most_points and self._space.is_in_range(index, change)
                if move in effects and is_open:
                    yield _Option(index, change, effects[move] * (change - now) / move.change)

    def propose(self) -> Patch:
        """Options are taken one at a time while that helps, each perhaps in place of an edit.

        An integer program would be exact, but takes longer than playing the patch that it proposes.
        """
        count = len(self._patch)
        shaken = self._rng.normal(1, _EFFECT_NOISE, count)[self._parameters]
        effects = self._effects * shaken[:, None]
        offered = (self._rng.random(count) > _LEFT_OUT)[self._parameters]
        taken = self._changes == np.array(self._patch)[self._parameters]
        for _ in range(self._rng.choice(_MOST_MOVES_AT_ONCE)):
            starts = [taken, *(self._undone(taken, at) for at in self._edits(taken))]
            costs = np.array([self._costs(start, effects, offered) for start in starts])
            best = next(self._cheapest_first(starts, costs), taken)
            if (best == taken).all():
                break
            taken = best
        return tuple(self._changes[taken].tolist())

    def _edits(self, taken: np.ndarray) -> np.ndarray:
        return np.flatnonzero(taken & (self._changes != 0))

    def _undone(self, taken: np.ndarray, edit: int) -> np.ndarray:
        """As it is, if going back was not measured."""
        same = self._parameters == self._parameters[edit]
        blank = same & (self._changes == 0)
        return np.where(same, blank, taken) if blank.any() else taken

    def _costs(self, taken: np.ndarray, effects: np.ndarray, offered: np.ndarray) -> np.ndarray:
        """Of the patch with each option in turn."""
        replaced = np.flatnonzero(taken)[self._parameters]
        odds = self._odds + effects[taken].sum(axis=0) + effects - effects[replaced]
        price = self._prices[taken].sum() + self._prices - self._prices[replaced]
        costs = price + self._aims.miss(odds) / MISS_PER_STEP
        return np.where(taken | (offered & self._fits(taken)), costs, np.inf)

    def _cheapest_first(
        self, starts: Sequence[np.ndarray], costs: np.ndarray
    ) -> Iterator[np.ndarray]:
        """Each start with one more option. Checking the cards is slow, so it is done last."""
        for at in np.argsort(costs, axis=None, kind="stable")[: np.isfinite(costs).sum()]:
            start, option = divmod(at, costs.shape[1])
            taken = starts[start] & (self._parameters != self._parameters[option])
            taken[option] = True
            if not self._misshapen(tuple(self._changes[taken].tolist())):
                yield taken

    def _fits(self, taken: np.ndarray) -> np.ndarray:
        """Whether each option would keep the patch within the limit on cards."""
        edits = self._edits(taken)
        has_room = len(edits) < (self._space.limits.most_cards or np.inf)
        is_free = ~np.isin(self._slots, self._slots[edits])
        return np.isin(self._parameters, self._parameters[edits]) | (is_free & has_room)
