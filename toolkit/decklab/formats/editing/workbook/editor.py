"""Puts the cards' edits into a workbook, as a designer would in a spreadsheet program."""

import re
from collections.abc import Collection, Iterable, Sequence

from decklab.formats.editing import UNSTORABLE, CannotRewriteError
from decklab.formats.editing.table_edit import CardCell, CardRow, TableEdit, Value, with_neighbours
from decklab.formats.editing.workbook.archive import Archive
from decklab.formats.editing.workbook.areas import (
    LAST_COLUMN,
    LAST_ROW,
    Area,
    Change,
    NewColumn,
    NewRows,
    RemovedRows,
    Role,
    Spot,
)
from decklab.formats.editing.workbook.book import Book, Failure, Formula, Stored
from decklab.formats.editing.workbook.calculation import is_same, results
from decklab.formats.editing.workbook.formulas import Reading, stale_cells
from decklab.formats.editing.workbook.ods import CONTENT, Ods
from decklab.formats.editing.workbook.references import BROKEN, slid
from decklab.formats.editing.workbook.xlsx import Xlsx
from decklab.model.cells import cell_text
from decklab.model.escaping import shortened, unguarded

_PLAIN_NUMBER = re.compile("0|[1-9][0-9]{0,14}")


def open_book(data: bytes) -> Book:
    archive = Archive(data)
    return Ods(archive) if CONTENT in archive.parts else Xlsx(archive)


class EditedWorkbook:
    """A card's cell that is `fixed` gets the card's value, even where it has a formula.

    Afterwards `losses` says which formulas are gone. Of the cards' cells that kept theirs, those in
    `followed` now give another value, and those in `unknown` could not be worked out.
    """

    def __init__(
        self, data: bytes, tables: Sequence[TableEdit], fixed: Collection[CardCell]
    ) -> None:
        self._book = open_book(data)
        self._before = self._now = self._book.contents()
        self._fixed = fixed
        self._changes: list[Change] = []
        self._changed: list[Area] = []
        self._cards: dict[Spot, tuple[CardRow, str]] = {}
        self.losses: list[str] = []
        self.followed: set[CardCell] = set()
        self.unknown: set[CardCell] = set()

        removals = [removal for table in tables if (removal := self._edit(table)).rows]
        stale = self._stale(removals)
        for removal in removals:
            self._apply(removal)
        if stale:
            self._recalculate(stale, removals, {table.sheet for table in tables})
        self.data = self._book.encoded()

    def _edit(self, table: TableEdit) -> RemovedRows:
        """All but taking rows out, which waits until we know what read them."""
        columns = {name: index + 1 for name, index in table.columns.items()}
        for name in table.new_columns:
            columns[name] = self._add_column(table, columns.values(), name)
        own = self._own_columns(table, columns.values())
        new_lines = self._add_rows(table, own) if table.added else ()
        rows = table.kept | dict(zip(new_lines, table.added, strict=True))
        sources, values = self._now.sources(), dict[Spot, Stored | None]()
        for line, row in rows.items():
            for name, column in columns.items():
                spot = Spot(table.sheet, line, column)
                self._cards[spot] = row, name
                is_new, formula = line in new_lines, sources.get(spot)
                is_due = not formula if is_new else name in row.changed
                if is_due or (row.id, name) in self._fixed:
                    values[spot] = self._typed(spot, name, row)
                    if formula and not (is_new and formula.area == spot.area()):
                        self.losses.append(self._loss(spot, formula, values[spot]))
        whole, cleared = self._removal(table, own, columns.values())
        self._put(values | dict.fromkeys(cleared))
        return RemovedRows(table.sheet, whole)

    # Cells

    def _typed(self, spot: Spot, name: str, row: CardRow) -> Stored | None:
        value: Value | Stored = row.values.get(name, self._now.values.get(spot))
        if not isinstance(value, str):
            return value
        if UNSTORABLE.search(value):
            raise CannotRewriteError("a workbook cannot hold a control character")
        above = self._now.values.get(spot._replace(row=spot.row - 1))
        if name == "id" and _PLAIN_NUMBER.fullmatch(value) and not _is_digits(above):
            return int(value)
        return f"'{value}" if unguarded(value) != value else value  # Reading takes one away.

    def _put(self, values: dict[Spot, Stored | None]) -> None:
        """A merged cell or an array is first taken apart, and its other cells keep their values."""
        book, now = self._book, self._now
        if not values:
            return
        for merge in now.merges:
            if any(merge.meets(spot.area()) for spot in values):
                book.unmerge(merge)
                lines = {spot.row for spot in now.filled(merge.sheet)}
                for line in lines.intersection(merge.rows[1:]):
                    spot = Spot(merge.sheet, line, merge.left)
                    book.copy_style(merge.first, spot)
                    values.setdefault(spot, now.values.get(spot, now.values.get(merge.first)))
        sources = now.sources()
        for area in {sources[spot].area for spot in values if spot in sources}:
            values = {spot: now.values.get(spot) for spot in area.spots()} | values
        for spot, value in values.items():
            book.put(spot, value)
            if value != now.values.get(spot) or spot in sources:
                self._changed.append(spot.area())
        self._now = book.contents()

    def _loss(self, spot: Spot, formula: Formula, value: Stored | None) -> str:
        row, name = self._cards[spot]
        where = f"{row.name}'s {name}, in {spot.label}, is the formula ={shortened(formula.text)}."
        outcome = "It will be blank" if value is None else f"It will be {shortened(_shown(value))}"
        if (row.id, name) in self._fixed:
            outcome = f"decklab cannot work it out after these edits. {outcome}, as in the studio"
        rest = f", and the rest of {formula.area.label} will keep its values"
        return f"{where} {outcome}{rest * (formula.area != spot.area())}."

    # Rows and columns

    def _cards_area(self, table: TableEdit, own: Collection[int]) -> Area:
        lines = table.lines or [table.header_line]
        return Area(table.sheet, lines[0], min(own), lines[-1], max(own))

    def _own_columns(self, table: TableEdit, read: Iterable[int]) -> set[int]:
        lines = range(table.header_line, max(table.lines, default=table.header_line) + 1)
        filled = {spot.column for spot in self._now.filled(table.sheet) if spot.row in lines}
        return with_neighbours(read, filled)

    def _add_column(self, table: TableEdit, read: Iterable[int], name: str) -> int:
        """Beside the cards, or else past all that stands there. An empty column parts tables."""
        cards = self._cards_area(table, self._own_columns(table, read))
        filled = {at.column for at in self._now.filled(table.sheet) if at.row >= table.header_line}
        column = max(filled) + 2 if filled & {cards.right + 1, cards.right + 2} else cards.right + 1
        header = Spot(table.sheet, table.header_line, column)
        self._book.copy_style(header._replace(column=cards.right), header)
        self._put({header: name})
        if column == cards.right + 1:
            self._apply(NewColumn(cards, name))
            self._changed.append(cards._replace(left=column, right=column))
        return column

    def _add_rows(self, table: TableEdit, own: set[int]) -> range:
        """With the last card's styles and formulas. What is below the cards moves down."""
        cards = self._cards_area(table, own)
        below = any(
            at.row > cards.bottom and at.column in own for at in self._now.filled(cards.sheet)
        )
        tables = (at for at in self._now.tables.values() if at.area.meets(cards))
        pushes = below or any(at.area.bottom > at.body.bottom for at in tables)
        self._apply(change := NewRows(cards, own, len(table.added), pushes))
        sources = self._now.sources()
        for column in own:
            last = Spot(table.sheet, cards.bottom, column)
            formula = self._formula_of_column(last, table.lines)
            for spot in (last._replace(row=line) for line in change.rows):
                self._changed.append(spot.area())
                if table.lines:
                    self._book.copy_style(last, spot)
                if formula and spot not in sources:
                    typed = slid(formula.typed, self._book.syntax, spot.row - formula.area.top)
                    self._book.put_formula(spot, typed, formula.is_array)
        if pushes:
            self._changed += (_rows(table.sheet, line, line) for line in change.rows)
        self._now = self._book.contents()
        return change.rows

    def _formula_of_column(self, last: Spot, lines: Sequence[int]) -> Formula | None:
        """The Table's, or that which the last two cards have in common."""
        for table in self._now.tables.values():
            if table.area.meets(last.area()) and last.column in table.formulas:
                return table.formulas[last.column]
        formula = self._now.formulas.get(last)
        if not (lines and formula and formula.area == last.area()):
            return None
        other = self._now.formulas.get(last._replace(row=lines[-2:][0]))
        copied = other and slid(other.typed, self._book.syntax, last.row - other.area.top)
        return formula if copied == formula.typed else None

    def _removal(
        self, table: TableEdit, own: set[int], read: Collection[int]
    ) -> tuple[list[int], list[Spot]]:
        """The rows that go, and the cells that are only emptied, because their row must stay."""
        if not table.removed:
            return [], []
        filled = [spot for spot in self._now.filled(table.sheet) if spot.row in table.removed]
        staying = {spot.row for spot in filled if spot.column not in own}
        if not (table.kept or table.added):
            staying.add(table.lines[0])  # A Table needs a row.
        formulas = (
            at for at in self._now.formulas if at.sheet == table.sheet and at.column in read
        )
        if any(Reading(self._now, spot).reads_positions for spot in formulas):
            staying = set(table.removed)  # Such as ids from ROW().
        shared = {at for at, source in self._now.sources().items() if source.area != at.area()}
        cleared = [at for at in set(filled) - shared if at.row in staying and at.column in own]
        return sorted(set(table.removed) - staying), cleared

    def _apply(self, change: Change) -> None:
        self._book.apply(change)
        self._changes.append(change)
        self._now = self._book.contents()

    # Formulas

    def _stale(self, removals: Sequence[RemovedRows]) -> set[Spot]:
        """The cells whose formulas may depend on an edit, before any row is taken out."""
        changed = self._changed + [_rows(at.sheet, n, n) for at in removals for n in at.rows]
        pushed = (at for at in self._changes if isinstance(at, NewRows) and at.pushes)
        shifts: list[NewRows | RemovedRows] = [*pushed, *removals]
        moved = [_rows(at.sheet, at.rows[0], LAST_ROW) for at in shifts]
        return stale_cells(self._now, changed, moved)

    def _recalculate(
        self, stale: set[Spot], removals: Sequence[RemovedRows], card_sheets: Collection[str]
    ) -> None:
        """The cards' sheets need results, since they are read. The others' are left to be found."""
        before, now = self._before, self._now
        went = {old: new for old in before.sources() if (new := _moved(old, self._changes))}
        cards = {new: at for old, at in self._cards.items() if (new := _moved(old, removals))}
        sources = now.sources()
        spots = sorted(new for old in stale if (new := _moved(old, removals)))
        is_read = any(spot.sheet in card_sheets for spot in spots)
        found = results(before, now, set(spots), went) if is_read else {}
        broken = {spot for spot in spots if BROKEN in sources[spot].text}
        broken -= {went.get(spot) for spot, at in before.sources().items() if BROKEN in at.text}
        self.losses += (
            f"{spot.sheet}!{spot.label} reads a card that you removed. It will show {BROKEN}"
            for spot in sorted(broken - cards.keys())
        )
        unknown = set[Spot]()
        for spot in spots:
            result = found.get(spot) if spot.sheet in card_sheets else None
            if result is not None and is_same(result, now.values.get(spot)):
                continue
            result = None if isinstance(result, Failure) else result
            self._book.put_result(spot, result)
            if spot in cards:
                row, name = cards[spot]
                if result is None:
                    unknown.add(spot)
                elif cell_text(result) != cell_text(row.values.get(name)):
                    self.followed.add((row.id, name))
        # Once a broken formula is replaced, those that read it may work again.
        self.unknown = {(cards[at][0].id, cards[at][1]) for at in unknown & broken or unknown}


def _rows(sheet: str, top: int, bottom: int) -> Area:
    return Area(sheet, top, 1, bottom, LAST_COLUMN)


def _moved(spot: Spot, changes: Iterable[Change]) -> Spot | None:
    area: Area | None = spot.area()
    for change in changes:
        area = change.area(area, Role.PLACE) if area and change.sheet == spot.sheet else area
    return area.first if area else None


def _is_digits(value: Stored | None) -> bool:
    return isinstance(value, str) and value.isdecimal()


def _shown(value: Stored) -> str:
    return value.text if isinstance(value, Failure) else cell_text(value)
