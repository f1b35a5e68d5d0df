"""Reading a deck kept as a table, one card a row."""

from collections.abc import Sequence

from decklab.errors import Problem
from decklab.formats.decks.card_lines import find_exported, readings
from decklab.formats.decks.deck_list import read_list
from decklab.formats.decks.entries import DeckEntries
from decklab.formats.decks.headings import COMMENT_MARKS, Headings, zone
from decklab.formats.tables.sheet import Row, Sheet
from decklab.model.card import Card
from decklab.model.escaping import quoted
from decklab.model.headers import ID, NAME, Headers
from decklab.model.schema import Column
from decklab.model.spelling import one_line

_COUNT = Column(
    "count",
    "stat",
    (
        "qty",
        "quantity",
        "copies",
        "amount",
        "cantidad",
        "cant",
        "copias",
        "quantidade",
        "qtd",
        "qtde",
    ),
)
_SECTION = Column("section", "text", ("board", "zone", "seccion", "secao", "zona"))
_HEADERS = Headers((ID, NAME, _COUNT, _SECTION))


def header_score(cells: Sequence[str]) -> int:
    """For a row that heads both cards and their counts."""
    positions = _HEADERS.locate(cells)
    return len(positions) if "count" in positions and positions.keys() & {"id", "name"} else 0


def countless_header_score(cells: Sequence[str]) -> int:
    """For a row that heads cards alone."""
    return len(_HEADERS.locate(cells).keys() & {"id", "name"})


def read_rows(sheet: Sheet, headings: Headings, entries: DeckEntries) -> None:
    """Add a table's cards to the entries."""
    for problem in (*sheet.problems, *sheet.repeated_columns(_HEADERS)):
        note = entries.refuse if problem.severity == "error" else entries.report
        note(problem, problem.line)
    if list(map(_HEADERS.name_of, sheet.header.cells)) != ["name"]:
        _RowReader(sheet, headings, entries).read()
    else:
        # A column of names alone is a list under a heading: its lines may hold counts.
        rows = (*sheet.above, *sheet.rows)
        read_list(((row.line, " ".join(row.cells)) for row in rows), headings, entries)


class _RowReader:
    """Reads rows in order, remembering whether they are in the sideboard."""

    def __init__(self, sheet: Sheet, headings: Headings, entries: DeckEntries) -> None:
        self._sheet = sheet
        self._headings = headings
        self._entries = entries
        self._positions = _HEADERS.locate(sheet.header.cells)
        self._in_sideboard = False
        self._total = 0

    def read(self) -> None:
        if "count" not in self._positions:
            message = 'No column is headed "count" or "quantity", so each row counts as one copy.'
            self._entries.report(Problem("no-counts", message, "warning"), self._sheet.header.line)
        for row in self._sheet.above:
            self._check_title(row)
        for row in self._sheet.rows:
            if overflow := self._sheet.overflow(row):
                self._entries.refuse(overflow, row.line)
            elif self._find(self._text(row)) or not self._skip(row):
                self._read_card(row)

    def _check_title(self, row: Row) -> None:
        """A deck may be titled after a card, but a card with a count is no title."""
        line = one_line(" ".join(row.cells))
        is_entry = self._cell(row, "count").isdigit() and self._find(self._text(row))
        if is_entry or any(each.name != line for each in readings(line, self._entries.names)):
            message = f"{quoted(line)} is above the header row. Move the header to the top."
            self._entries.refuse(Problem("above-header", message), row.line)

    def _cell(self, row: Row, column: str) -> str:
        return one_line(row.cell(self._positions.get(column)))

    def _text(self, row: Row) -> str:
        return self._cell(row, "name") or self._cell(row, "id")

    def _find(self, text: str) -> Sequence[Card]:
        return self._entries.names.find(text) or find_exported(text, self._entries.names)

    def _skip(self, row: Row) -> bool:
        """Pass over a heading, a comment or a sum, if the row is one."""
        first = next(cell for cell in row.cells if cell)
        section = self._headings.section(self._text(row) or first)
        if section in ("main", "side"):
            self._in_sideboard = section == "side"
        is_sum = not self._text(row) and self._cell(row, "count") == str(self._total)
        is_comment = row.cell(0).startswith(COMMENT_MARKS) and (
            row.cell(0) == self._text(row) or not self._cell(row, "count").isdigit()
        )
        return bool(section) or is_sum or is_comment

    def _read_card(self, row: Row) -> None:
        if self._in_sideboard or zone(self._cell(row, "section")) == "side":
            self._entries.leave_out(row.line)
        elif (count := self._count(row)) is not None:
            self._total += count
            if (cards := self._cards(row)) is not None:
                self._entries.add(self._text(row), cards, count, row.line)

    def _count(self, row: Row) -> int | None:
        if "count" not in self._positions:
            return 1
        column = self._sheet.column_name(self._positions["count"])
        if text := self._cell(row, "count"):
            return self._entries.count(text.strip("xX× ") or text, row.line, column)
        message = f"{quoted(self._text(row))} has no count. Write its copies, or 0 for none."
        self._entries.refuse(Problem("bad-count", message, column=column), row.line)
        return None

    def _cards(self, row: Row) -> Sequence[Card] | None:
        """The cards that the row may mean, or None after reporting that it contradicts itself."""
        card_id, name = self._cell(row, "id"), self._cell(row, "name")
        with_id = self._entries.names.with_id(card_id) if card_id else ()
        if not name:
            return with_id
        named = self._entries.names.named(name) or self._find(name)
        if not (card_id and named):
            return named
        if not with_id:
            message = f"No card has the id {quoted(card_id)}, so the name {quoted(name)} is used."
            self._entries.report(Problem("unknown-id", message, "warning"), row.line)
            return named
        if agreed := [card for card in with_id if card.name == named[0].name or card in named]:
            return agreed
        message = (
            f"The id {quoted(card_id)} belongs to {quoted(with_id[0].name)}, not to "
            f"{quoted(name)}. Correct one of the two."
        )
        self._entries.report(Problem("ambiguous-card", message), row.line)
        return None
