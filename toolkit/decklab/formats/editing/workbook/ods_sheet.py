"""A sheet of an ODS file, in which one element may stand for a run of equal rows or cells."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from copy import deepcopy

from lxml import etree

from decklab.formats.editing.workbook.archive import Element, named, parent_of, remove
from decklab.formats.editing.workbook.areas import LAST_ROW, Area, NewRows, RemovedRows, Role, Spot

TABLE, OFFICE, TEXT, DRAW = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("table", "office", "text", "drawing")
)
CELL, COVERED = f"{TABLE}table-cell", f"{TABLE}covered-table-cell"
FORMULA = f"{TABLE}formula"
MERGE = f"{TABLE}number-rows-spanned", f"{TABLE}number-columns-spanned"
ARRAY = f"{TABLE}number-matrix-rows-spanned", f"{TABLE}number-matrix-columns-spanned"

_ROW, _COLUMN = f"{TABLE}table-row", f"{TABLE}table-column"
_ROWS, _COLUMNS = f"{TABLE}number-rows-repeated", f"{TABLE}number-columns-repeated"

Run = tuple[range, Element]


class OdsSheet:
    def __init__(self, root: Element) -> None:
        self.name, self._root = root.get(f"{TABLE}name", ""), root
        self._index()

    def cells(self) -> Iterator[tuple[Spot, Element]]:
        """Those that hold something or are merged. Equal ones may share their element."""
        for rows, row in self._rows:
            for columns, cell in _runs(row.iterchildren(CELL, COVERED), _COLUMNS):
                if any(key in cell.attrib for key in (f"{OFFICE}value-type", FORMULA, *MERGE)):
                    area = Area(self.name, rows[0], columns[0], rows[-1], columns[-1])
                    yield from ((spot, cell) for spot in area.spots())

    def spans(self, keys: tuple[str, str]) -> list[Area]:
        """Its merged cells, or its arrays."""
        return [span_of(spot, cell, keys) for spot, cell in self.cells() if _has(cell, keys)]

    def cell(self, spot: Spot) -> Element:
        """An element that stands for this cell alone."""
        row = self._row(spot.row)
        runs = _runs(row.iterchildren(CELL, COVERED), _COLUMNS)
        if (lacking := spot.column - _length(runs)) > 0:
            etree.SubElement(row, CELL, {_COLUMNS: str(lacking)})
            self._declare_columns(spot.column)
            return self.cell(spot)
        return _alone(next(run for run in runs if spot.column in run[0]), spot.column, _COLUMNS)

    def move_rows(self, change: NewRows | RemovedRows) -> None:
        spans = [(keys, area) for keys in (MERGE, ARRAY) for area in self.spans(keys)]
        if isinstance(change, NewRows):
            self._add_rows(change)
        else:
            self._remove_rows(change, [area for _, area in spans])
        for keys, old in spans:
            is_list = keys is ARRAY and old.top < old.bottom
            new = change.area(old, Role.LIST if is_list else Role.PLACE)
            if new and len(new.rows) != len(old.rows):
                self.cell(new.first).set(keys[0], str(len(new.rows)))
                for spot in list(new.spots())[1:] * (keys is MERGE):
                    self.cell(spot).tag = COVERED

    def _add_rows(self, change: NewRows) -> None:
        above = self._row(change.cards.bottom)
        if change.pushes:
            above.addnext(above.makeelement(_ROW, {_ROWS: str(change.count)}))
            self._index()
            # LibreOffice may write out the blank rows down to the sheet's very last.
            if (excess := _length(self._rows) - LAST_ROW) > 0:
                rows, blank = max(self._rows, key=lambda run: len(run[0]))
                blank.set(_ROWS, str(len(rows) - excess))
                self._index()
        for row in map(self._row, change.rows):
            row.attrib.update({key: at for key, at in above.items() if key.endswith("style-name")})
            row.attrib.pop(f"{TABLE}visibility", "")

    def _remove_rows(self, change: RemovedRows, spans: list[Area]) -> None:
        for area in spans:
            if heir := change.heir(area):
                target, first = self.cell(heir), self.cell(area.first)
                parent_of(target).replace(target, deepcopy(first))
                first.clear()
        for number in change.rows:
            # A chart or a picture is anchored in a cell, and outlives it.
            for columns, cell in _runs(self._row(number).iterchildren(CELL, COVERED), _COLUMNS):
                for shape in reversed(cell.findall(f"{DRAW}*")):
                    self.cell(Spot(self.name, number + 1, columns[0])).append(shape)
        for element in list(map(self._row, change.rows)):
            while len(group := parent_of(element)) == 1 and group is not self._root:
                element = group
            remove(element)
        self._index()

    def _row(self, number: int) -> Element:
        if (lacking := number - _length(self._rows)) > 0:
            last = self._rows[-1][1]
            while parent_of(last) is not self._root:
                last = parent_of(last)
            last.addnext(new := last.makeelement(_ROW, {_ROWS: str(lacking)}))
            etree.SubElement(new, CELL)
            self._index()
        run = self._rows[bisect_right(self._rows, number, key=lambda run: run[0].start) - 1]
        row = _alone(run, number, _ROWS)
        if len(run[0]) > 1:
            self._index()
        return row

    def _index(self) -> None:
        # A table inside a text box has rows too.
        own = (at for at in self._root.iter(_ROW) if next(at.iterancestors(CELL), None) is None)
        self._rows = _runs(own, _ROWS)

    def _declare_columns(self, count: int) -> None:
        runs = _runs(named(self._root, "table-column"), _COLUMNS)
        if runs and (lacking := count - _length(runs)) > 0:
            runs[-1][1].addnext(self._root.makeelement(_COLUMN, {_COLUMNS: str(lacking)}))


def span_of(spot: Spot, cell: Element, keys: tuple[str, str]) -> Area:
    return spot.area(*(int(cell.get(key, 1)) for key in keys))


def _has(cell: Element, keys: tuple[str, str]) -> bool:
    return any(int(cell.get(key, 1)) > 1 for key in keys)


def _runs(elements: Iterable[Element], repeats: str) -> list[Run]:
    runs, start = [], 1
    for element in elements:
        stop = start + (int(element.get(repeats) or 1) or 1)
        runs.append((range(start, stop), element))
        start = stop
    return runs


def _length(runs: list[Run]) -> int:
    return runs[-1][0][-1] if runs else 0


def _alone(run: Run, number: int, repeats: str) -> Element:
    """Splits the run into what is before `number`, that one, and what is after it."""
    numbers, element = run
    element.attrib.pop(repeats, "")
    sides = (element.addprevious, number - numbers[0]), (element.addnext, numbers[-1] - number)
    for add, count in sides:
        if count:
            add(twin := deepcopy(element))
            twin.set(repeats, str(count))
    return element
