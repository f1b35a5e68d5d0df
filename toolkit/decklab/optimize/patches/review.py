"""Makes a patch fit to print: no edit spoils its card, and each earns its place."""

from collections.abc import Sequence
from functools import cache

from decklab.optimize.patches.aims import Aims
from decklab.optimize.patches.levelling import levelled
from decklab.optimize.patches.pruning import Pruned, pruned
from decklab.optimize.patches.search import PatchSearch
from decklab.optimize.patches.space import Patch, PatchSpace
from decklab.optimize.patches.spoiling import spoiled
from decklab.studies.balance.standouts import Standing, Standout
from decklab.studies.efforts import Budget

UNSPOILED = "without spoiling a card"
SPOILING = (
    "No edit may leave a card too strong, dead, a duplicate, or better than another in every way."
)

_MOST_NEW_SEARCHES = 2


class Review:
    """From the start, it bars the edits that would take a card further from its peers."""

    def __init__(
        self, space: PatchSpace, standing: Standing, standouts: Sequence[Standout]
    ) -> None:
        self._space = space
        self._faults = standing.suspects() | {found.card.id: found.side for found in standouts}
        self._spoiled = cache(lambda patch: spoiled(space, patch, standing))
        self._weighed: dict[Patch, Pruned] = {}
        self._new_searches = 0

    def levelled(self, patch: Patch, standouts: Sequence[Standout]) -> Patch:
        """With edits that bring some cards back among their peers. Call it before any search."""
        for found in standouts:
            patch = levelled(self._space, patch, found)
        self._space.levelled &= self._space.edited(patch).keys()
        for card_id, side in (*self._faults.items(), *((at.card.id, at.side) for at in standouts)):
            self._space.bar(card_id, side, patch)
        return patch

    def passed(
        self, patch: Patch, search: PatchSearch | None, budget: Budget, since: Patch | None = None
    ) -> Pruned:
        """The `search` that found the patch tries to make up for what is cut from it.

        The edits that it shares with `since`, which has passed, are not weighed again.
        """
        while True:
            cut = self._unspoiled(patch)
            if cut == patch and search:
                cut = self._lean(patch, search.aims, budget, since or self._space.no_change)
            if cut == patch:
                return self._weighed.get(patch, Pruned(patch, {}))
            patch = cut
            if search and self._new_searches < _MOST_NEW_SEARCHES:
                self._new_searches += 1
                patch = search.resumed(cut)

    def _unspoiled(self, patch: Patch) -> Patch:
        faults = self._spoiled(patch)
        cut = self._space.stepped_back(patch, faults)
        for card_id, side in faults.items():
            self._space.bar(card_id, side, cut)
        return cut

    def _lean(self, patch: Patch, aims: Aims, budget: Budget, since: Patch) -> Patch:
        edits = [
            index
            for index, target in enumerate(self._space.parameters)
            if patch[index] not in (0, since[index]) and target.card.id not in self._space.levelled
        ]
        lean = self._weighed.get(patch) or pruned(self._space, aims, patch, edits, budget)
        self._weighed[lean.patch] = lean
        for index, change in enumerate(patch):
            if change and not lean.patch[index]:
                self._space.bar_change(index, change)
        return lean.patch
