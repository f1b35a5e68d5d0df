"""Reading decks kept as a table, one card a row."""

from collections.abc import Sequence

from decklab.errors import Problem
from decklab.formats.decks.card_lines import readings
from decklab.formats.decks.deck_columns import HEADERS, DeckColumns
from decklab.formats.decks.deck_list import read_list
from decklab.formats.decks.entries import DeckEntries
from decklab.formats.decks.headings import (
    COMMENT_MARKS,
    OUTSIDE,
    Headings,
    heads_spare_cards,
    is_wordy_side_heading,
    zone,
)
from decklab.formats.decks.marks import Marks, find_marked, with_collector_number
from decklab.formats.files import refusal
from decklab.formats.tables.layout import without_side_tables
from decklab.formats.tables.sheet import Row, Sheet
from decklab.model.card import Card
from decklab.model.escaping import quoted
from decklab.model.limits import MAX_POOL_DECKS
from decklab.model.pool import Pool
from decklab.model.spelling import one_line


def read_table(sheet: Sheet, pool: Pool) -> dict[str, DeckEntries]:
    """The entries of each deck, by the name in its rows. That is blank if they have none."""
    sheet, headings = without_side_tables(sheet, HEADERS), Headings(pool.schema)
    columns = DeckColumns(sheet, pool.schema)
    parts = columns.rows_by_deck()
    if len(parts) > MAX_POOL_DECKS:
        message = f"{len(parts):,} decks are over the limit of {MAX_POOL_DECKS}. Move some out."
        raise refusal("limit", message, sheet.file)
    decks = {name: DeckEntries(pool.card_names, sheet.file) for name in parts}
    first = next(iter(decks.values()))
    for problem in (*sheet.problems, *sheet.repeated_columns(HEADERS), *columns.doubts()):
        note = first.refuse if problem.severity == "error" else first.report
        note(problem, problem.line)
    if list(map(HEADERS.name_of, sheet.header.cells)) == ["name"]:
        # A column of names alone is a list under a heading: its lines may hold counts.
        rows = (*sheet.above, *sheet.rows)
        read_list(((row.line, "\t".join(row.cells)) for row in rows), headings, first)
        return decks
    _RowReader(sheet, columns, headings, first).check_top()
    for name, entries in decks.items():
        _RowReader(sheet, columns, headings, entries).read(parts[name])
    return decks


class _RowReader:
    """Reads rows in order, remembering the heading of a zone outside the deck while in one."""

    def __init__(
        self, sheet: Sheet, columns: DeckColumns, headings: Headings, entries: DeckEntries
    ) -> None:
        self._sheet = sheet
        self._columns = columns
        self._headings = headings
        self._entries = entries
        self._positions = columns.positions
        self._outside = ""
        self._total = 0

    def check_top(self) -> None:
        if "count" not in self._positions:
            message = 'No column is headed "count" or "quantity", so each row counts as one copy.'
            self._entries.report(Problem("no-counts", message, "warning"), self._sheet.header.line)
        for row in self._sheet.above:
            self._check_title(row)

    def read(self, rows: Sequence[Row]) -> None:
        for row in rows:
            if overflow := self._sheet.overflow(row):
                self._entries.refuse(overflow, row.line)
            elif self._find(self._text(row))[0] or not self._skip(row):
                self._read_card(row)

    def _check_title(self, row: Row) -> None:
        """A deck may be titled after a card, but a card with a count is no title."""
        line = one_line(" ".join(row.cells))
        is_entry = self._cell(row, "count").isdigit() and self._find(self._text(row))[0]
        if is_entry or any(each.name != line for each in readings(line, self._entries.names)):
            message = f"{quoted(line)} is above the header row. Move the header to the top."
            self._entries.refuse(Problem("above-header", message), row.line)

    def _cell(self, row: Row, column: str) -> str:
        return one_line(row.cell(self._positions.get(column)))

    def _text(self, row: Row) -> str:
        return self._cell(row, "name") or self._cell(row, "id")

    def _find(self, text: str) -> tuple[Sequence[Card], Marks]:
        names = self._entries.names
        cards = names.named(text) or names.find(text)
        return (cards, ()) if cards else find_marked(text, names)

    def _skip(self, row: Row) -> bool:
        """Pass over a heading, a comment or a sum, if the row is one."""
        heading = self._text(row) or next(cell for cell in row.cells if cell)
        section = self._headings.section(heading)
        is_spare = self._total and heads_spare_cards(heading) and not self._cell(row, "count")
        if section in OUTSIDE or is_wordy_side_heading(heading) or is_spare:
            self._outside, section = heading, "side"
        elif section == "main" or (section and zone(self._outside) == "tokens"):
            self._outside = ""
        is_sum = not self._text(row) and self._cell(row, "count") == str(self._total)
        is_comment = row.cell(0).startswith(COMMENT_MARKS) and (
            row.cell(0) == self._text(row) or not self._cell(row, "count").isdigit()
        )
        return bool(section) or is_sum or is_comment

    def _read_card(self, row: Row) -> None:
        if outside := self._outside or self._columns.zone_of(row):
            self._entries.leave_out(outside, row.line)
        elif (count := self._count(row)) is not None:
            self._total += count
            named, marks = self._find(self._cell(row, "name"))
            if (cards := self._cards(row, named)) is not None:
                cards = with_collector_number(cards, self._cell(row, "collector number"))
                self._entries.add(self._text(row), cards, count, row.line, marks)

    def _count(self, row: Row) -> int | None:
        if "count" not in self._positions:
            return 1
        column = self._sheet.column_name(self._positions["count"])
        if text := self._cell(row, "count"):
            return self._entries.count(text.strip("xX× ") or text, row.line, column)
        message = f"{quoted(self._text(row))} has no count. Write its copies, or 0 for none."
        self._entries.refuse(Problem("bad-count", message, column=column), row.line)
        return None

    def _cards(self, row: Row, named: Sequence[Card]) -> Sequence[Card] | None:
        """The cards that the row may mean, or None after reporting that it contradicts itself."""
        card_id, name = self._cell(row, "id"), self._cell(row, "name")
        with_id = self._entries.names.with_id(card_id) if card_id else ()
        if not name:
            return with_id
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
