"""Which cells a formula reads, and which formulas may depend on an edit."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from decklab.formats.editing.workbook.areas import Area, Spot
from decklab.formats.editing.workbook.book import Contents, Table
from decklab.formats.editing.workbook.references import (
    EXCEL,
    area_between,
    corners_of,
    on_sheet,
    sheet_of,
    slid,
)

# Google Sheets exports its own functions as a text inside DUMMYFUNCTION.
_READ_ANYWHERE = {"INDIRECT", "OFFSET", "EVALUATE", "DUMMYFUNCTION", "TABLE", "MULTIPLE.OPERATIONS"}
_READ_POSITIONS = {"ROW", "CELL", "FORMULA", "FORMULATEXT"}
# Given one cell to add up, it takes that for the corner of a range.
_SHORT_SUMIF = re.compile(r"(SUM|AVERAGE)IF\([^(),]*,[^(),]*,[^(),:]*\)")
_NO_NAME = re.compile(r"[\d.].*|true|false|_xlpm\..*")
_FUNCTION_PREFIX = re.compile(r"^(_+XL\w+\.)+")
_COLUMN = re.compile(r"\[((?:'.|[^\[\]'])*)\]")
_MOST_NAMES = 100  # In one formula. Names may lead to each other in a circle.


class Reading:
    """A formula with its names and Table columns written out as `text`, and what that reads."""

    def __init__(self, contents: Contents, home: Spot) -> None:
        self._contents, self._home, self._names_left = contents, home, _MOST_NAMES
        self.areas: list[Area] = []
        self.functions: set[str] = set()
        self.reads_anywhere = False
        self.text = EXCEL.sub(self._token, contents.formulas[home].text)
        if self.functions & _READ_ANYWHERE or _SHORT_SUMIF.search(self.text):
            self.reads_anywhere = True

    @property
    def reads_positions(self) -> bool:
        return bool(self.functions & _READ_POSITIONS)

    def _token(self, found: re.Match[str]) -> str:
        sheet = sheet_of(found) or self._home.sheet
        if sheet.startswith("["):
            return found[0]
        if found["first"]:
            self.areas += (area_between(at, *corners_of(found)) for at in self._sheets(sheet))
        elif found["columns"] is not None:
            return self._table_part(found["table"], found["columns"]) or self._unclear(found)
        elif found["name"]:
            return self._named(found, sheet)
        elif found["unclear"]:
            return self._unclear(found)
        return found[0]

    def _unclear(self, found: re.Match[str]) -> str:
        self.reads_anywhere = True
        return found[0]

    def _sheets(self, span: str) -> list[str]:
        if span in self._contents.sheets:
            return [span]
        folded = [sheet.casefold() for sheet in self._contents.sheets]
        ends = span.casefold().split(":")
        if not set(ends) <= set(folded):
            self.reads_anywhere = True
            return []
        indices = list(map(folded.index, ends))
        return self._contents.sheets[min(indices) : max(indices) + 1]

    def _named(self, found: re.Match[str], sheet: str) -> str:
        name, names = found["name"].casefold(), self._contents.names
        meaning = names.get((sheet.casefold(), name)) or names.get(("", name))
        if found["call"]:
            self.functions.add(_FUNCTION_PREFIX.sub("", name.upper()))
            return self._unclear(found) if meaning and "LAMBDA(" in meaning else found[0]
        if meaning and self._names_left:
            self._names_left -= 1
            here = slid(meaning, EXCEL, self._home.row - 1, self._home.column - 1)
            text = EXCEL.sub(self._token, here)
            return text if EXCEL.fullmatch(text) else f"({text})"
        if _NO_NAME.fullmatch(name):
            return found[0]
        return self._table_part(name, "") or self._unclear(found)

    def _table_part(self, name: str, columns: str) -> str | None:
        tables = self._contents.tables
        around = (table for table in tables.values() if table.area.meets(self._home.area()))
        table = tables.get(name.casefold()) if name else next(around, None)
        if not (area := table and _part_of(table, columns, self._home.row)):
            return None
        self.areas.append(area)
        return on_sheet(area.sheet, area.label)


def _part_of(table: Table, columns: str, row: int) -> Area | None:
    """`columns` is what stands in a structured reference's outer brackets."""
    items = _COLUMN.findall(columns) or [columns.removeprefix("@")]
    items += ["#this row"] * columns.startswith("@")
    area, body = table.area, table.body
    parts = {
        "#all": area.rows,
        "#data": body.rows,
        "#headers": range(area.top, body.top),
        "#totals": range(body.bottom + 1, area.bottom + 1),
        "#this row": range(row, row + 1),
    }
    items = [item.casefold() for item in items if item]
    rows = [parts[item] for item in items if item in parts] or [body.rows]
    names = [re.sub("'(.)", r"\1", item) for item in items if item not in parts]
    if not (all(rows) and set(names) <= set(table.headers)):
        return None
    places = [area.left + table.headers.index(name) for name in names] or area.columns
    top, bottom = min(part[0] for part in rows), max(part[-1] for part in rows)
    return Area(area.sheet, top, min(places), bottom, max(places))


def readings_of(contents: Contents) -> dict[Spot, Reading]:
    return {spot: Reading(contents, spot) for spot in contents.formulas}


def dependents(
    contents: Contents, readings: Mapping[Spot, Reading], changed: Iterable[Area]
) -> set[Spot]:
    """The formulas that may read a changed cell, directly or through others."""
    waiting, found = list(changed), set[Spot]()
    # Most formulas read within one row, so those areas are filed by row. The others are under 0.
    readers = defaultdict[int, defaultdict[Area, list[Spot]]](lambda: defaultdict(list))
    for spot, reading in readings.items():
        for area in reading.areas:
            readers[area.top * (area.top == area.bottom)][area].append(spot)
    reached = [spot for spot, reading in readings.items() if reading.reads_anywhere and waiting]
    while waiting or reached:
        waiting += (contents.formulas[spot].area for spot in set(reached) - found)
        found.update(reached)
        reached = []
        if waiting:
            area = waiting.pop()
            for filed in (readers[row] for row in (0, *area.rows) if row in readers):
                for read in [read for read in filed if read.meets(area)]:
                    reached += filed.pop(read)
    return found


def stale_cells(contents: Contents, changed: list[Area], moved: list[Area]) -> set[Spot]:
    """Those that are filled by a formula which is new, or may now give another result."""
    readings, formulas, written = readings_of(contents), contents.formulas, set(changed)
    stale = {
        spot
        for spot, reading in readings.items()
        if spot.area() in written
        or (formulas[spot].is_array and _meet([formulas[spot].area], changed))
        or (reading.reads_positions and _meet([spot.area(), *reading.areas], moved))
    }
    stale |= dependents(contents, readings, changed + [formulas[spot].area for spot in stale])
    return {spot for first in stale for spot in formulas[first].area.spots()}


def _meet(some: Iterable[Area], others: Collection[Area]) -> bool:
    return any(area.meets(other) for area in some for other in others)
