"""The one way from a deck file of any format to a Deck."""

from collections.abc import Sequence
from pathlib import Path

from decklab.errors import Problem
from decklab.formats.decks import deck_table
from decklab.formats.decks.cockatrice import is_xml, read_cockatrice
from decklab.formats.decks.deck_list import read_list
from decklab.formats.decks.entries import DeckEntries
from decklab.formats.decks.headings import Headings
from decklab.formats.files import STANDARD_INPUT, decode, split_lines
from decklab.formats.folders import TABLE_SUFFIXES
from decklab.formats.tables.delimited import declared_delimiter
from decklab.formats.tables.reader import read_sheet
from decklab.formats.tables.sheet import Sheet
from decklab.formats.tables.workbook import is_workbook, read_workbook
from decklab.model.escaping import quoted
from decklab.model.pool import Deck, Pool

_STANDARD_INPUT_DECK = "stdin"


def read_deck(data: bytes, path: Path | None, pool: Pool) -> Deck:
    """Read the bytes of a deck file, or of standard input if there is no path."""
    entries = DeckEntries(pool.card_names, str(path) if path else STANDARD_INPUT)
    headings = Headings(pool.schema)
    has_table_suffix = path is not None and path.suffix.lower() in TABLE_SUFFIXES
    text = None if is_workbook(data) else decode(data, entries.file)
    if text is not None and is_xml(text):
        read_cockatrice(text, entries)
    elif sheet := _sheet(data, entries.file, is_expected=has_table_suffix or text is None):
        deck_table.read_rows(sheet, headings, entries)
    else:
        lines = _sheet_lines(data, entries) if text is None else _text_lines(text, entries.file)
        read_list(lines, headings, entries)
    name = path.stem if path else _STANDARD_INPUT_DECK
    return Deck(name, pool, entries.counts, path, entries.lines, entries.problems())


def _sheet(data: bytes, file: str, *, is_expected: bool) -> Sheet | None:
    if not is_expected:
        return read_sheet(data, file, _unexpected_header_score)
    return read_sheet(data, file, deck_table.header_score) or read_sheet(
        data, file, deck_table.countless_header_score
    )


def _unexpected_header_score(cells: Sequence[str]) -> int:
    """In a text file, a line that opens like a card or a comment is one, whatever follows."""
    return deck_table.header_score(cells) if cells[0][:1].isalpha() or not cells[0] else 0


def _text_lines(text: str, file: str) -> list[tuple[int, str]]:
    lines = split_lines(text, file)
    first = 1 if declared_delimiter(lines) else 0
    return [(number, line) for number, line in enumerate(lines, 1) if line and number > first]


def _sheet_lines(data: bytes, entries: DeckEntries) -> list[tuple[int, str]]:
    """A sheet without a header is a list that was typed or pasted into cells."""
    sheets = [(name, rows) for name, rows in read_workbook(data, entries.file).items() if rows]
    for name, _ in sheets[1:]:
        message = f"The sheet {quoted(name)} is not read. Keep one deck in each file."
        entries.report(Problem("unread-sheet", message, "warning"), None)
    return [(row.line, " ".join(row.cells)) for _, rows in sheets[:1] for row in rows]
