"""What calamine leaves undone, in one pass over a workbook's XML.

It lays out up to 100 million cells and copies repeated text, so a tiny file can exhaust memory,
which ends the process. It reads a failed formula as a blank cell. And it does not say which cells
of an ODS file are merged.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import product
from pathlib import PurePosixPath

from decklab.formats.files import refusal, too_large
from decklab.formats.safe_xml import walk_xml
from decklab.formats.tables.sheet import column_letters, column_number
from decklab.model.cells import UNCALCULATED
from decklab.model.limits import MAX_CELLS, MAX_FILE_BYTES, MAX_ROWS

# What a spreadsheet program shows in the cells of failed formulas, by row and column from 1.
Failures = dict[tuple[int, int], str]
# A cell that is merged with those below it: its first and last row, and its column.
Merge = tuple[int, int, int]
Attributes = Mapping[str, str]

_REFERENCE = re.compile(r"([A-Za-z]{1,7})([0-9]{1,10})")
_ODS_VALUES = ("value", "value-type", "formula")


@dataclass
class SheetFacts:
    failures: Failures = field(default_factory=dict)
    merges: list[Merge] = field(default_factory=list)


def check_workbook(parts: Mapping[str, bytes], file: str) -> Mapping[str, SheetFacts]:
    """By the name of the sheet. Raises InputError if the workbook is too large to lay out."""
    budget = _Budget(file)
    xlsx, ods = _Xlsx(budget), _Ods(budget)
    for name, xml in parts.items():
        xlsx.part = _part_key(name)
        scanner = ods if xlsx.part == "content.xml" else xlsx
        walk_xml(xml, file, scanner.start, scanner.end)
    return xlsx.finish() | ods.facts


def _part_key(path: str) -> str:
    """The same for a part's path and a link to it. A chart may have a sheet's file name."""
    *folders, name = PurePosixPath(path.replace("\\", "/").lower()).parts or [""]
    return f"chart {name}" if "chartsheets" in folders else name


def _local(name: str) -> str:
    return name.rpartition(":")[2]


def _natural(attributes: Attributes, key: str, default: int) -> int:
    if (number := int(attributes.get(key) or default)) < 0:
        raise ValueError(f"negative count {number}")
    return number


class _Budget:
    """The cells and characters that the workbook will unfold to."""

    def __init__(self, file: str) -> None:
        self._file = file
        self._extents: dict[object, tuple[int, int]] = {}
        self._cells = 0
        self._characters = 0

    def reach(self, sheet: object, row: int, column: int) -> None:
        height, width = self._extents.get(sheet, (0, 0))
        if row <= height and column <= width:
            return
        self._extents[sheet] = max(row, height), max(column, width)
        self._cells += max(row, height) * max(column, width) - height * width
        if self._cells > MAX_CELLS:
            message = (
                f"The filled cell {column_letters(min(column, MAX_CELLS) - 1)}{row} takes the "
                f"workbook over the limit of {MAX_CELLS:,} cells, blank ones between counted. "
                "Delete what lies far from the table."
            )
            raise refusal("limit", message, self._file, row)

    def merge(self, facts: SheetFacts, top: int, bottom: int, column: int) -> None:
        """Each row of a merged cell is visited, so it is paid for."""
        self.spend(min(max(0, bottom - top), MAX_ROWS))
        facts.merges += [(top, bottom, column)] * (bottom > top)

    def spend(self, characters: int) -> None:
        self._characters += characters
        if self._characters > MAX_FILE_BYTES:
            raise too_large("The workbook's text, with its repeats written out,", self._file)


class _Xlsx:
    """Follows the parts of an XLSX file. Elements are told by name, whichever part they are in."""

    def __init__(self, budget: _Budget) -> None:
        self.part = ""
        self._budget = budget
        self._sheets: list[tuple[str, str]] = []
        self._targets: dict[str, str] = {}
        self._facts: defaultdict[str, SheetFacts] = defaultdict(SheetFacts)
        self._results: list[tuple[str, tuple[int, int], str]] = []
        self._awaits_calculation = False
        self._string_lengths: list[int] = []
        self._string_uses: Counter[int] = Counter()
        self._row = self._column = 0
        self._cell: dict[str, str] = {}

    def start(self, name: str, attributes: Attributes, _line: int) -> None:
        match _local(name):
            case "c":
                self._row, self._column = _place(attributes.get("r")) or (
                    self._row,
                    self._column + 1,
                )
                self._cell.clear()
            case "row":
                self._row, self._column = _natural(attributes, "r", self._row + 1), 0
            case "sheetData":
                self._row = 0
            case "sst":
                # Calamine may set memory aside for as many strings as are announced.
                self._budget.spend(_natural(attributes, "uniqueCount", 0))
            case "sheet":
                ids = (value for key, value in attributes.items() if _local(key) == "id")
                self._sheets.append((attributes.get("name", ""), next(ids, "")))
            case "Relationship" if self.part == "workbook.xml.rels":
                self._targets[attributes.get("Id", "")] = _part_key(attributes.get("Target", ""))

    def end(self, name: str, attributes: Attributes, text: str) -> None:
        match element := _local(name):
            case "calcPr":
                self._awaits_calculation = attributes.get("fullCalcOnLoad") in ("1", "true")
            case "mergeCell":
                corners = map(_place, attributes.get("ref", "A1").replace("$", "").split(":"))
                (top, column), *rest = filter(None, corners)
                self._budget.merge(self._facts[self.part], top, max(rest, default=(0,))[0], column)
            case "si":
                self._string_lengths.append(len(text))
            case "v" | "is" | "f":
                self._budget.reach(self.part, self._row, self._column)
                self._cell[element] = text.strip()
            case "c" if self._cell:
                self._end_cell(attributes.get("t"))

    def _end_cell(self, kind: str | None) -> None:
        value, place = self._cell.get("v") or self._cell.get("is", ""), (self._row, self._column)
        if kind == "s":
            self._string_uses[int(value) if value.isdecimal() else 0] += 1
        elif kind == "e" or ("f" in self._cell and not value and kind != "str"):
            self._facts[self.part].failures[place] = value or UNCALCULATED
        elif "f" in self._cell:
            self._results.append((self.part, place, value))

    def finish(self) -> dict[str, SheetFacts]:
        lengths = enumerate(self._string_lengths)
        self._budget.spend(sum(self._string_uses[index] * length for index, length in lengths))
        # A script writes 0 for every result, and asks the next program to calculate them.
        if self._awaits_calculation and all(value == "0" for *_, value in self._results):
            for part, place, _ in self._results:
                self._facts[part].failures[place] = UNCALCULATED
        parts = {name: self._targets.get(target, target) for name, target in self._sheets}
        if len(set(parts.values())) < len(self._sheets):
            raise ValueError("two sheets share their name or their cells")
        return {name: self._facts[part] for name, part in parts.items()}


class _Ods:
    """Follows the content of an ODS file, where one element may stand for many rows or cells."""

    def __init__(self, budget: _Budget) -> None:
        self.facts: defaultdict[str, SheetFacts] = defaultdict(SheetFacts)
        self._budget = budget
        self._sheet_number, self._sheet = 0, ""
        self._rows = self._columns = range(1)

    def start(self, name: str, attributes: Attributes, _line: int) -> None:
        match _local(name):
            case "table":
                self._sheet_number += 1
                self._sheet, self._rows = attributes.get("table:name", ""), range(1)
            case "table-row":
                self._rows = _after(self._rows, attributes, "table:number-rows-repeated")
                self._columns = range(1)
            case "table-cell" | "covered-table-cell":
                self._columns = _after(self._columns, attributes, "table:number-columns-repeated")
                if _ods_values(attributes):
                    self._budget.reach(self._sheet_number, self._rows[-1], self._columns[-1])
                    top, height = (
                        self._rows[0],
                        _natural(attributes, "table:number-rows-spanned", 1),
                    )
                    facts = self.facts[self._sheet]
                    self._budget.merge(facts, top, top + height - 1, self._columns[0])
            case "s":
                self._spend(_natural(attributes, "text:c", 1))

    def end(self, name: str, attributes: Attributes, text: str) -> None:
        if name.endswith("table-cell") and (values := _ods_values(attributes)):
            self._spend(len(text) + max(map(len, values)))
            is_uncalculated = "table:formula" in attributes and len(values) == 1
            if is_uncalculated or attributes.get("calcext:value-type") == "error":
                # Measured again, in case an element inside the cell has moved the place.
                self._budget.reach(self._sheet_number, self._rows[-1], self._columns[-1])
                cells = product(self._rows, self._columns)
                failures = dict.fromkeys(cells, text.strip() or UNCALCULATED)
                self.facts[self._sheet].failures |= failures

    def _spend(self, characters: int) -> None:
        self._budget.spend(characters * len(self._rows) * len(self._columns))


def _place(reference: str | None) -> tuple[int, int] | None:
    """The row and column of an XLSX cell, such as "B7"."""
    if reference is None:
        return None
    if not (found := _REFERENCE.fullmatch(reference)):
        raise ValueError(f"no such cell as {reference}")
    return int(found[2]), column_number(found[1])


def _after(previous: range, attributes: Attributes, repeats: str) -> range:
    """The rows or columns that an ODS element stands for."""
    return range(previous.stop, previous.stop + (_natural(attributes, repeats, 1) or 1))


def _ods_values(cell: Attributes) -> list[str]:
    return [value for key, value in cell.items() if key.endswith(_ODS_VALUES)]
