"""The one way from a deck file of any format to its decks."""

from collections.abc import Sequence
from pathlib import Path

from decklab.errors import Problem, read_each
from decklab.formats.decks import deck_columns
from decklab.formats.decks.cockatrice import is_xml, read_cockatrice
from decklab.formats.decks.deck_list import read_list
from decklab.formats.decks.deck_table import read_table
from decklab.formats.decks.entries import DeckEntries
from decklab.formats.decks.headings import Headings
from decklab.formats.encodings import decode, encoding_notes
from decklab.formats.files import STANDARD_INPUT, split_lines
from decklab.formats.folders import TABLE_SUFFIXES
from decklab.formats.foreign import refuse_foreign
from decklab.formats.tables.delimited import declared_delimiter
from decklab.formats.tables.reader import Content, read_sheet
from decklab.formats.tables.sheet import Sheet
from decklab.formats.tables.workbook import is_workbook, read_workbook
from decklab.model.escaping import quoted
from decklab.model.pool import Deck, Pool

_STANDARD_INPUT_DECK = "stdin"


def read_decks(data: bytes, path: Path | None, pool: Pool) -> list[Deck]:
    """Read the bytes of a deck file, or of standard input if there is no path."""
    file, stem = (str(path), path.stem) if path else (STANDARD_INPUT, _STANDARD_INPUT_DECK)
    has_table_suffix = path is not None and path.suffix.lower() in TABLE_SUFFIXES
    refuse_foreign(data, file, "a list of counts and names, or a Cockatrice file")
    letters = pool.card_names.letters
    content = data if is_workbook(data) else decode(data, file, letters)
    parts = _read(content, file, pool, has_table_suffix)
    for note in encoding_notes(data, file, letters) if isinstance(content, str) else ():
        for entries in parts.values():
            entries.report(note, note.line)

    def deck_of(name: str) -> Deck:
        entries, is_alone = parts[name], len(parts) == 1
        found = entries.counts, path, entries.lines, entries.problems(), entries.last_block
        address = None if is_alone else f"{path or '-'}:{name}"
        return Deck(stem if is_alone else name or stem, pool, *found, address)

    return read_each(deck_of, parts)


def _read(content: Content, file: str, pool: Pool, is_table: bool) -> dict[str, DeckEntries]:
    """The entries of each deck, by the name that a table gives it."""
    entries, headings = DeckEntries(pool.card_names, file), Headings(pool.schema)
    if isinstance(content, str) and is_xml(content):
        read_cockatrice(content, entries)
    elif sheet := _sheet(content, file, is_expected=is_table or isinstance(content, bytes)):
        return read_table(sheet, pool)
    elif isinstance(content, str):
        read_list(_text_lines(content, file), headings, entries)
    else:
        read_list(_sheet_lines(content, entries), headings, entries)
    return {"": entries}


def _sheet(content: Content, file: str, *, is_expected: bool) -> Sheet | None:
    if not is_expected:
        return read_sheet(content, file, _unexpected_header_score)
    return read_sheet(content, file, deck_columns.header_score) or read_sheet(
        content, file, deck_columns.countless_header_score
    )


def _unexpected_header_score(cells: Sequence[str]) -> int:
    """In a text file, a line that opens like a card or a comment is one, whatever follows."""
    return deck_columns.header_score(cells) if cells[0][:1].isalpha() or not cells[0] else 0


def _text_lines(text: str, file: str) -> list[tuple[int, str]]:
    lines = split_lines(text, file)
    first = 1 if declared_delimiter(lines) else 0
    return [(number, line) for number, line in enumerate(lines, 1) if line and number > first]


def _sheet_lines(data: bytes, entries: DeckEntries) -> list[tuple[int, str]]:
    """A sheet without a header is a list that was typed or pasted into cells."""
    tabs = [tab for tab in read_workbook(data, entries.file) if tab.rows]
    for tab in tabs[1:]:
        message = f"The sheet {quoted(tab.name)} is not read. Keep one deck in each file."
        entries.report(Problem("unread-sheet", message, "warning"), None)
    return [(row.line, "\t".join(row.cells)) for tab in tabs[:1] for row in tab.rows]
