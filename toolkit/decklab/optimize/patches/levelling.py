"""Brings a card that stands out back among its peers, by the smallest edit to one number."""

from collections.abc import Iterator
from functools import cache

from decklab.model.card import Card
from decklab.optimize.patches.space import Patch, PatchSpace, extended
from decklab.stats.intervals import Estimate
from decklab.studies import efforts
from decklab.studies.balance.impact import impact_of

# In steps. Each parameter is first tried at the largest of these that is a third of its number.
_SIZES = (1, 2, 3, 4, 6, 8, 12)
_FIRST_TRY = 1 / 3


def levelled(space: PatchSpace, patch: Patch, card: Card, side: int, fence: float) -> Patch:
    """The patch with one more edit, that takes an impact on `side` of a `fence` to the other side.

    If no edit does, it has the one that goes furthest. If none helps at all, it is unchanged.
    """

    @cache
    def excess(edited: Patch) -> float:
        study = space.patched_study(edited).screening
        impact = impact_of(study, "Sizing edits", card.id, efforts.LEVELLING)
        return side * ((impact or Estimate.normal(fence, 0)).value - fence)

    ladders = list(_ladders(space, patch, card))
    if not ladders:
        return patch
    _, ladder = min(ladders, key=lambda tried: excess(tried[0]))
    enough = (edited for edited in ladder if excess(edited) <= 0)
    return next(enough, None) or min([patch, *ladder], key=excess)


def _ladders(space: PatchSpace, patch: Patch, card: Card) -> Iterator[tuple[Patch, list[Patch]]]:
    """For each number and direction, the edit to try first, and every edit from small to large."""
    for index in space.indices_of(card.id):
        target = space.parameters[index]
        first_try = max(target.step, abs(target.parameter.value) * _FIRST_TRY)
        for sign in (1, -1):
            edits = {
                size * target.step: extended(patch, {index: sign * size * target.step})
                for size in _SIZES
            }
            if edits := {size: edited for size, edited in edits.items() if space.allows(edited)}:
                yield (
                    edits[min(edits, key=lambda size: abs(size - first_try))],
                    list(edits.values()),
                )
