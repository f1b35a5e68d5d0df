"""Makes a patch fit to print: no edit spoils a card or the length, and each earns its place."""

from collections.abc import Sequence

import numpy as np

from decklab.optimize.patches.aims import Aims
from decklab.optimize.patches.levelling import levelled
from decklab.optimize.patches.pacing import Pacing
from decklab.optimize.patches.pruning import Pruned, pruned
from decklab.optimize.patches.search import PatchSearch
from decklab.optimize.patches.space import Patch, PatchSpace
from decklab.optimize.patches.spoiling import Spoiling
from decklab.studies.balance.standouts import Standing, Standout
from decklab.studies.efforts import Budget

UNSPOILED = "without spoiling a card"
SPOILING = (
    "No edit may leave a card too strong, dead, a duplicate, or better than another in every way."
)


class Review:
    """From the start, it bars the edits that would take a card further from its peers."""

    def __init__(
        self, space: PatchSpace, standing: Standing, standouts: Sequence[Standout]
    ) -> None:
        self._space = space
        self._faults = standing.suspects() | {found.card.id: found.side for found in standouts}
        self.spoiling, self.pacing = Spoiling(space, standing), Pacing(space)
        # Of the edits that have earned their place since the last search, by index and change.
        self._gains: dict[tuple[int, int], np.ndarray] = {}

    def levelled(self, patch: Patch, standouts: Sequence[Standout]) -> Patch:
        """With edits that bring some cards back among their peers. Call it before any search."""
        for found in standouts:
            patch = levelled(self._space, patch, found)
        for card_id, side in (*self._faults.items(), *((at.card.id, at.side) for at in standouts)):
            self._space.bar(card_id, side, patch)
        return patch

    def passed(
        self, patch: Patch, search: PatchSearch | None, budget: Budget, since: Patch | None = None
    ) -> Pruned:
        """The `search` that found the patch tries to make up for what is cut from it.

        The edits that it shares with `since`, which has passed, are not weighed again.
        """
        self._gains = {}
        while True:
            cut = self.harmless(patch)
            if search and (cut == patch or not search.may_resume):
                cut = self._lean(cut, search.aims, budget, since or self._space.no_change)
            if cut == patch:
                gains = {at: gain for (at, by), gain in self._gains.items() if patch[at] == by}
                return Pruned(patch, gains)
            patch = cut
            if search and search.may_resume:
                patch, self._gains = search.resumed(cut), {}

    def harmless(self, patch: Patch) -> Patch:
        """Shrinks and bars the edits that spoil a card or the length of a game."""
        return self.pacing.kept(self._unspoiled(patch))

    def _unspoiled(self, patch: Patch) -> Patch:
        faults = self.spoiling.spoiled(patch)
        while faults:
            patch = self._space.stepped_back(patch, faults)
            for card_id, side in faults.items():
                self._space.bar(card_id, side, patch)
            faults = self.spoiling.still_spoiled(patch, faults)
        return patch

    def _lean(self, patch: Patch, aims: Aims, budget: Budget, since: Patch) -> Patch:
        edits = [
            index
            for index, target in enumerate(self._space.parameters)
            if patch[index] not in (0, since[index])
            and (index, patch[index]) not in self._gains
            and target.card.id not in self._space.levelled
        ]
        lean, gains = pruned(self._space, aims, patch, edits, budget)
        self._gains |= {(index, lean[index]): gain for index, gain in gains.items()}
        for index, change in enumerate(patch):
            if change and not lean[index]:
                self._space.bar_change(index, change)
        return lean
