"""A sheet of an XLSX file: its rows, and the formulas that its cells may share."""

from collections.abc import Iterator

from decklab.formats.editing.workbook.archive import Archive, Element, add, named, parent_of, remove
from decklab.formats.editing.workbook.areas import (
    Area,
    Change,
    NewColumn,
    NewRows,
    RemovedRows,
    Role,
    Spot,
)
from decklab.formats.editing.workbook.book import Formula
from decklab.formats.editing.workbook.references import (
    EXCEL,
    area_named,
    following,
    slid,
    spot_named,
)

_ARRAYS = "array", "dataTable"


class XlsxSheet:
    def __init__(self, name: str, archive: Archive, part: str) -> None:
        self.name, self.part, self._root = name, part, archive.xml(part)
        self._data = next(named(self._root, "sheetData"))
        self._rows: dict[int, Element] = {}
        self.cells: dict[Spot, Element] = {}
        self._index()
        self._extent = self._last_spot()

    def cell(self, spot: Spot) -> Element:
        """A new one has the style that its row or its column gave the blank."""
        if spot not in self.cells:
            row = self._row(spot.row)
            row.attrib.pop("spans", "")
            before = sum(self._spot_of(at).column < spot.column for at in row.iterfind("{*}c"))
            self.cells[spot] = cell = add(row, "c", before)
            cell.set("r", spot.label)
            styles = (
                at.get("style")
                for at in self._root.iterfind("{*}cols/{*}col")
                if int(at.get("min", 0)) <= spot.column <= int(at.get("max", 0))
            )
            has_own = row.get("customFormat") in ("1", "true")
            if style := row.get("s") if has_own else next(styles, None):
                cell.set("s", style)
        return self.cells[spot]

    def merges(self) -> dict[Area, Element]:
        merges = self._root.iterfind("{*}mergeCells/{*}mergeCell")
        return {area_named(self.name, at.get("ref", "A1")): at for at in merges}

    def formulas(self) -> dict[Spot, Formula]:
        found = {}
        for spot, element, text in self._formulas():
            is_array = element.get("t") in _ARRAYS
            area = area_named(self.name, element.get("ref", spot.label) if is_array else spot.label)
            found[spot] = Formula(text, text, area, is_array)
        return found

    def unshare(self, *groups: str | None) -> None:
        """Each cell of those groups gets a formula of its own."""
        for _, element, text in list(self._formulas()):
            if element.get("t") == "shared" and element.get("si") in groups:
                element.text = text
                for key in ("t", "si", "ref"):
                    element.attrib.pop(key, "")

    def follow(self, change: Change) -> None:
        is_here, changed = change.sheet == self.name, []
        for spot, element, text in self._formulas():
            new = following(text, EXCEL, change, spot)
            if new != text or (is_here and change.area(spot.area(), Role.PLACE) != spot.area()):
                changed.append((element, new))
        self.unshare(*{element.get("si") for element, _ in changed})
        for element, new in changed:
            if element.get("t") != "dataTable":
                element.text = new
        if is_here and not isinstance(change, NewColumn):
            self._move_rows(change)

    def measure(self) -> None:
        """Some programs read no further than the sheet says that it reaches."""
        if (last := self._last_spot()) != self._extent:
            for dimension in named(self._root, "dimension"):
                first = dimension.get("ref", "A1").partition(":")[0]
                dimension.set("ref", f"{first}:{last.label}")

    def _move_rows(self, change: NewRows | RemovedRows) -> None:
        arrays = {at.area: self.cells[spot] for spot, at in self.formulas().items() if at.is_array}
        for area, cell in arrays.items():
            if new := change.area(area, Role.LIST if area.top < area.bottom else Role.PLACE):
                next(named(cell, "f")).set("ref", new.label)
        if isinstance(change, RemovedRows):
            self._remove_rows(change, [*arrays, *self.merges()])
        for number, row in self._rows.items():
            row.set("r", str(change.row(number)))
        for spot, cell in self.cells.items():
            cell.set("r", spot._replace(row=change.row(spot.row)).label)
        self._index()
        if isinstance(change, NewRows):
            above = dict(self._row(change.cards.bottom).attrib)
            for key in ("r", "spans", "hidden", "collapsed"):
                above.pop(key, "")
            for number in change.rows:
                self._row(number).attrib.update(above)

    def _remove_rows(self, change: RemovedRows, spans: list[Area]) -> None:
        for area in spans:
            if heir := change.heir(area):
                target, first = self.cell(heir), self.cell(area.first)
                parent_of(target).replace(target, first)
                self.cells[heir] = self.cells.pop(area.first)
        for number in change.rows:
            remove(self._rows.pop(number))

    def _formulas(self) -> Iterator[tuple[Spot, Element, str]]:
        """A shared formula is written in one cell, and holds for all of its group."""
        elements = [(self._spot_of(parent_of(at)), at) for at in named(self._data, "f")]
        shared = {at.get("si"): (spot, at.text) for spot, at in elements if at.text}
        for spot, element in elements:
            text = element.text or "TABLE()" * (element.get("t") == "dataTable")
            if not text and element.get("t") == "shared" and element.get("si") in shared:
                first, text = shared[element.get("si")]
                text = slid(text, EXCEL, spot.row - first.row, spot.column - first.column)
            yield spot, element, text

    def _index(self) -> None:
        """Rows and cells need not say where they are, so here they are made to."""
        self._rows, self.cells, number = {}, {}, 0
        for row in self._data.iterfind("{*}row"):
            number, column = int(row.get("r", number + 1)), 0
            row.set("r", str(number))
            self._rows[number] = row
            for cell in row.iterfind("{*}c"):
                if "r" not in cell.attrib:
                    cell.set("r", Spot(self.name, number, column + 1).label)
                spot = self._spot_of(cell)
                self.cells[spot], column = cell, spot.column

    def _row(self, number: int) -> Element:
        if number not in self._rows:
            self._rows[number] = add(self._data, "row", sum(at < number for at in self._rows))
            self._rows[number].set("r", str(number))
        return self._rows[number]

    def _spot_of(self, cell: Element) -> Spot:
        return spot_named(self.name, cell.get("r", ""))

    def _last_spot(self) -> Spot:
        rows, columns = [at.row for at in self.cells], [at.column for at in self.cells]
        return Spot(self.name, max(rows, default=1), max(columns, default=1))
