"""The length of a game: what a search aims for, and cutting the edits that go against it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import log

import numpy as np

from decklab.optimize.patches.space import Patch, PatchSpace
from decklab.stats.paired import pooled
from decklab.studies.efforts import TIMING
from decklab.studies.evaluate import Games, Variant, evaluate
from decklab.studies.lengths import mean_length
from decklab.studies.study import Study, Table

_STAGE = "Timing the games"
# How far inside the wanted range to aim: a share of its width, and at most a share of a game.
_CUSHION, _MOST_CUSHION = 0.2, 0.05
# Games that are already too long or too short may move so much further. Less could be chance.
_DRIFT = 1.02


@dataclass(frozen=True)
class LengthAim:
    """The mean turns at some `tables` should lie from `low` to `high`.

    Its figure is the logarithm of their ratio to `unit`, so 1% of a game weighs as a point of
    score does.
    """

    tables: Sequence[Table]
    low: float
    high: float
    unit: float

    def figure(self, turns: float) -> float:
        return log(max(1, turns) / self.unit)

    def measured(self, played: Sequence[Games]) -> tuple[float, float]:
        """The figure, and its variance."""
        turns = mean_length(games.turns for games in played)
        return self.figure(turns.value), (turns.error / max(1, turns.value)) ** 2

    def moved(self, before: Sequence[Games], after: Sequence[Games]) -> tuple[float, float]:
        """The change in the figure on the same deals, and its variance."""
        was = max(1, mean_length(games.turns for games in before).value)
        pairs = zip(before, after, strict=True)
        change = pooled([new.length_change(old) for old, new in pairs])
        return self.figure(was + change.value) - self.figure(was), (change.error / was) ** 2


class Pacing:
    """It plays no game unless the pool has a wanted length."""

    def __init__(self, space: PatchSpace) -> None:
        self._space, self._study = space, space.study
        self._wanted, self._tables = space.study.pool.balance.length, space.study.sample.meetings

    def aim(self, is_goal: bool = False) -> LengthAim | None:
        """Unless it `is_goal`, a search need only leave the length no worse than it is."""
        if not self._wanted:
            return None
        (low, high), now = self._wanted, self._before
        cushion = min(_CUSHION * (high - low), _MOST_CUSHION * low)
        low, high = low + cushion, high - cushion
        unit = float(np.clip(now, low, high))
        if not is_goal:
            least, most = self._allowed(self._wanted)
            low, high = min(low, (least + now) / 2), max(high, (most + now) / 2)
        return LengthAim(self._tables, low, high, unit)

    def kept(self, patch: Patch) -> Patch:
        """Shrinks and bars the edits that take games out of the wanted range, or further out."""
        space = self._space
        while self._wanted and any(patch):
            (least, most), (turns,) = self._allowed(self._wanted), self._turns(self._study, [patch])
            if least <= turns <= most:
                break
            # The card to blame is the one without whose edits games come back furthest.
            cards = list(space.edited(patch))
            without = self._turns(self._study.screening, [self._undone(patch, at) for at in cards])
            card_id = cards[without.index(min(without) if turns > most else max(without))]
            for index in space.indices_of(card_id):
                if patch[index]:
                    space.bar_change(index, patch[index])
            patch = space.stepped_back(patch, [card_id])
        return patch

    def _undone(self, patch: Patch, card_id: str) -> Patch:
        own = self._space.indices_of(card_id)
        return tuple(0 if index in own else change for index, change in enumerate(patch))

    def _allowed(self, wanted: tuple[float, float]) -> tuple[float, float]:
        (low, high), now = wanted, self._before
        return low if now >= low else now / _DRIFT, high if now <= high else now * _DRIFT

    @cached_property
    def _before(self) -> float:
        return self._turns(self._study, [self._space.no_change])[0]

    def _turns(self, study: Study, patches: Sequence[Patch]) -> list[float]:
        """Always on the same deals."""
        field = study.field(_STAGE, self._tables, study.blocks(TIMING, parts=len(self._tables)))
        pools = (Variant(pool=self._space.patched_pool(patch)) for patch in patches)
        played = evaluate(pools, field, study.runner, _STAGE, lengths=True)
        return [mean_length(games.turns for games in row).value for row in played]
