"""The card file as Save would write it, and what its formulas make of the edits until then."""

from collections.abc import Collection
from contextlib import suppress
from functools import cached_property

from decklab.errors import Problem
from decklab.formats.editing import CannotRewriteError
from decklab.formats.editing.card_file import EditedFile, edited_card_file
from decklab.formats.editing.table_edit import CardCell
from decklab.model.card_edits import with_edits
from decklab.model.escaping import some_of
from decklab.model.pool import Pool
from decklab.web.saved import SavedPool

_MOST_LOSSES = 3


class EditedCardFile:
    """`typed` has the edits alone. In `pool`, the cards' formulas have followed them."""

    def __init__(self, saved: SavedPool, typed: Pool, typed_over: Collection[CardCell]) -> None:
        self._saved, self._typed, self._typed_over = saved, typed, typed_over

    @cached_property
    def written(self) -> EditedFile:
        """Raises CannotRewriteError."""
        data = self._saved.card_data
        if self._typed.cards == self._saved.pool.cards and not self._typed_over:
            return EditedFile(data)
        return edited_card_file(data, self._typed, self._typed_over)

    @cached_property
    def pool(self) -> Pool:
        cells: dict[str, dict[str, str]] = {}
        for (card_id, column), text in self._foreseen.followed.items():
            cells.setdefault(card_id, {})[column] = text
        return with_edits(self._typed, cells) if cells else self._typed

    def warnings(self, card_id: str, before: "EditedCardFile") -> list[Problem]:
        """What the formulas did on this card's edit, or cannot do."""
        now, then = self._foreseen, before._foreseen
        said: list[tuple[str | None, str]] = [
            (column, f"Its formula now gives {text or 'a blank'}.")
            for (card, column), text in now.followed.items()
            if card == card_id
        ]
        changed = {card for (card, _), _ in now.followed.items() - then.followed.items()}
        if others := sorted(self.pool.by_id[card].name for card in changed - {card_id}):
            said.append((None, f"Through formulas, this also changes {some_of(others)}."))
        losses = [loss for loss in now.losses if loss not in then.losses]
        said += ((None, f"{loss} Save asks first.") for loss in losses[:_MOST_LOSSES])
        return [Problem("formula", text, "warning", column=column) for column, text in said]

    @cached_property
    def _foreseen(self) -> EditedFile:
        """Writing the file at every key is only worth it where a card has a formula."""
        with suppress(CannotRewriteError):  # Then Save makes a copy with the cells as typed.
            if self._saved.formulas:
                return self.written
        return EditedFile(b"")
