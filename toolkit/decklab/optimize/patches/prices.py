"""What an edit costs a designer, in steps: its size, and more if it spoils a card."""

from collections.abc import Mapping
from functools import cache

from decklab.optimize.patches.space import Patch, PatchSpace
from decklab.studies.balance.dominance import dominates

MISS_PER_STEP = 0.01
"""A matchup this far outside the band is as bad as one more step on a card."""

_DOMINATED = 1.5  # For each card that an edit leaves worse than another in every way.
# Taking an average card to this impact, either way, costs a step, and twice as far costs four.
_NOTABLE_IMPACT = 0.0125
_MOST_DISCOUNT = 0.5  # For an edit that brings a card nearer to its peers.


class Prices:
    """`impacts` are the cards' own, before any edit.

    `pushes` say what one point on each parameter adds to its card's impact, once that is measured.
    """

    def __init__(self, space: PatchSpace, impacts: Mapping[str, float]) -> None:
        self._space, self._impacts = space, impacts
        self.pushes: Mapping[int, float] = {}
        rules, cards = space.study.rules, space.study.pool.cards
        self._families = {card.id: rules.family(card) for card in cards}
        self._newly_dominated = cache(self._count_newly_dominated)

    def of_patch(self, patch: Patch) -> float:
        return sum(self.of_edit(index, change) for index, change in enumerate(patch) if change)

    def of_edit(self, index: int, change: int) -> float:
        steps = abs(change) / self._space.usual_step
        before = self._impacts.get(self._space.parameters[index].card.id, 0.0)
        after = before + change * self.pushes.get(index, 0.0)
        spoiling = max(-_MOST_DISCOUNT * steps, (after**2 - before**2) / _NOTABLE_IMPACT**2)
        return steps + spoiling + _DOMINATED * self._newly_dominated(index, change)

    def _count_newly_dominated(self, index: int, change: int) -> int:
        study, target = self._space.study, self._space.parameters[index]
        rules, old = study.rules, target.card
        new = rules.with_parameter(old, target.parameter, target.parameter.value + change)
        family = rules.family(new)
        kin = [c for c in study.pool.cards if c is not old and self._families[c.id] == family]
        over = sum(dominates(rules, new, c) and not dominates(rules, old, c) for c in kin)
        was_under, is_under = (any(dominates(rules, c, at) for c in kin) for at in (old, new))
        return over + (is_under and not was_under)
