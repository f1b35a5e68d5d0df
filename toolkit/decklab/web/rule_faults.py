"""Why some edited rules are refused. The reader would blame the cards that no longer fit them."""

from collections.abc import Iterator
from dataclasses import replace

from decklab.errors import InputError, Problem
from decklab.formats.tables.card_table import table_of
from decklab.formats.tables.row_reader import DRAFT_HINT
from decklab.web.saved import SavedPool

_MOST_CARDS = 3
_SAVE_FIRST = (
    "Rules must fit the cards as they are saved. If you have mended those, "
    "save first, and then change the rule."
)


def rule_faults(error: InputError, saved: SavedPool, has_edits: bool) -> Iterator[Problem | str]:
    """`has_edits` says whether any card has been edited."""
    errors = [at for at in error.problems if at.severity == "error"]
    of_cards = [at for at in errors if at.file == str(saved.pool.path)]
    yield from (at for at in errors if at.file != str(saved.pool.path))
    for fault in of_cards[:_MOST_CARDS]:
        card = table_of(saved.pool).cards.get((fault.sheet, fault.line or 0))
        why = fault.message.removesuffix(f" {DRAFT_HINT}")
        yield replace(
            fault, message=f"{card.name} would not fit these rules. {why}" if card else why
        )
    if more := len(of_cards[_MOST_CARDS:]):
        yield f"The cards would have {more:,} more such {'fault' if more == 1 else 'faults'}."
    if of_cards and has_edits:
        yield _SAVE_FIRST
