"""Measuring a workbook's XML before calamine is given it.

Calamine lays out every cell from A1 to the last filled one and copies repeated text, so a tiny
file can exhaust memory, which ends the process. It also reads a failed formula as a blank cell.
The survey refuses the first and finds the second.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from pathlib import PurePosixPath

from decklab.formats.files import refusal, too_large
from decklab.formats.safe_xml import walk_xml
from decklab.formats.tables.sheet import column_letters, column_number
from decklab.model.cells import UNCALCULATED
from decklab.model.limits import MAX_CELLS, MAX_FILE_BYTES

# What a spreadsheet program shows in the cells of failed formulas, by row and column from 1.
Failures = dict[tuple[int, int], str]

_REFERENCE = re.compile(r"([A-Za-z]{1,7})([0-9]{1,10})")
_ODS_CELLS = ("table-cell", "covered-table-cell")
_ODS_VALUES = ("value", "value-type", "formula")


def survey(parts: Mapping[str, bytes], file: str) -> Mapping[str, Failures]:
    """Each sheet's failed formulas. Raises InputError if the workbook is too large to lay out."""
    budget = _Budget(file)
    xlsx, ods = _Xlsx(budget), _Ods(budget)
    for name, xml in parts.items():
        xlsx.part = _part_key(name)
        scanner = ods if xlsx.part == "content.xml" else xlsx
        walk_xml(xml, file, scanner.start, scanner.end, scanner.text)
    return xlsx.finish() | ods.failures


def _part_key(path: str) -> str:
    return PurePosixPath(path.replace("\\", "/")).name.lower()


def _local(name: str) -> str:
    return name.rpartition(":")[2]


def _natural(text: str) -> int:
    if (number := int(text)) < 0:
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
        self._failures: defaultdict[str, Failures] = defaultdict(dict)
        self._string_lengths: list[int] = []
        self._string_uses: Counter[str] = Counter()
        self._row = self._column = 0
        self._kind = ""
        self._children: set[str] = set()
        self._texts: list[str] = []

    def start(self, name: str, attributes: Mapping[str, str], _line: int) -> None:
        match element := _local(name):
            case "c":
                self._start_cell(attributes)
            case "v" | "is" | "f":
                self._children.add(element)
                self._texts.clear()
                self._budget.reach(self.part, self._row, self._column)
            case "row":
                self._row, self._column = _natural(attributes.get("r", str(self._row + 1))), 0
            case "si":
                self._texts.clear()
            case "sheetData":
                self._row = 0
            case "sst":
                # Calamine sets memory aside for as many strings as are announced.
                self._budget.spend(_natural(attributes.get("uniqueCount") or "0"))
            case "sheet":
                ids = (value for key, value in attributes.items() if _local(key) == "id")
                self._sheets.append((attributes.get("name", ""), next(ids, "")))
            case "Relationship" if self.part == "workbook.xml.rels":
                self._targets[attributes.get("Id", "")] = _part_key(attributes.get("Target", ""))

    def _start_cell(self, attributes: Mapping[str, str]) -> None:
        self._column += 1
        if "r" in attributes:
            if not (found := _REFERENCE.fullmatch(attributes["r"])):
                raise ValueError(f"no such cell as {attributes['r']}")
            self._row, self._column = int(found[2]), column_number(found[1])
        self._kind = attributes.get("t", "n")
        self._children.clear()
        self._texts.clear()

    def text(self, text: str) -> None:
        self._texts.append(text)

    def end(self, name: str) -> None:
        match _local(name):
            case "si":
                self._string_lengths.append(sum(map(len, self._texts)))
            case "f":
                self._texts.clear()
            case "c" if self._children:
                self._end_cell("".join(self._texts).strip())

    def _end_cell(self, value: str) -> None:
        if self._kind == "s":
            self._string_uses[value] += 1
        elif self._kind == "e" or ("f" in self._children and not value and self._kind != "str"):
            self._failures[self.part][self._row, self._column] = value or UNCALCULATED

    def finish(self) -> dict[str, Failures]:
        lengths = self._string_lengths
        for text, uses in self._string_uses.items():
            index = int(text) if text.isdecimal() else 0
            self._budget.spend(uses * lengths[index] if index < len(lengths) else 0)
        parts = [self._targets.get(target, target) for _, target in self._sheets]
        if len(set(parts)) < len(parts):
            raise ValueError("two sheets share their cells")
        names = (name for name, _ in self._sheets)
        return {name: self._failures[part] for name, part in zip(names, parts, strict=True)}


class _Ods:
    """Follows the content of an ODS file, where one element may stand for many rows or cells."""

    def __init__(self, budget: _Budget) -> None:
        self.failures: dict[str, Failures] = {}
        self._budget = budget
        self._sheet_number = 0
        self._sheet_failures: Failures = {}
        self._row = self._column = 0
        self._row_repeats = self._column_repeats = 1
        self._is_filled = self._is_failure = False
        self._texts: list[str] = []

    def start(self, name: str, attributes: Mapping[str, str], _line: int) -> None:
        element = _local(name)
        if element == "table":
            self._sheet_number += 1
            self._sheet_failures = self.failures.setdefault(attributes.get("table:name", ""), {})
            self._row = 0
        elif element == "table-row":
            self._row_repeats = _natural(attributes.get("table:number-rows-repeated", "1")) or 1
            self._row, self._column = self._row + self._row_repeats, 0
        elif element in _ODS_CELLS:
            self._start_cell(attributes)
        elif element == "s":
            self._spend(_natural(attributes.get("text:c", "1")))

    def _start_cell(self, attributes: Mapping[str, str]) -> None:
        self._column_repeats = _natural(attributes.get("table:number-columns-repeated", "1")) or 1
        self._column += self._column_repeats
        values = [value for key, value in attributes.items() if key.endswith(_ODS_VALUES)]
        self._is_filled = bool(values)
        if self._is_filled:
            self._budget.reach(self._sheet_number, self._row, self._column)
            self._spend(max(map(len, values)))
        is_uncalculated = "table:formula" in attributes and len(values) == 1
        self._is_failure = is_uncalculated or attributes.get("calcext:value-type") == "error"
        self._texts.clear()

    def text(self, text: str) -> None:
        if self._is_filled:
            self._texts.append(text)
            self._spend(len(text))

    def end(self, name: str) -> None:
        if _local(name) not in _ODS_CELLS:
            return
        if self._is_failure:
            shown = "".join(self._texts).strip() or UNCALCULATED
            for row in range(self._row_repeats):
                for column in range(self._column_repeats):
                    self._sheet_failures[self._row - row, self._column - column] = shown
        self._is_filled = self._is_failure = False

    def _spend(self, characters: int) -> None:
        self._budget.spend(characters * self._row_repeats * self._column_repeats)
