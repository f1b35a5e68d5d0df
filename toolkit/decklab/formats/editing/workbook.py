"""Sets cells in an XLSX workbook, if it holds nothing that would be lost on the way."""

import io
import re
import warnings
from collections.abc import Mapping
from zipfile import ZipFile

import openpyxl
from openpyxl.cell import Cell
from openpyxl.utils.exceptions import IllegalCharacterError
from openpyxl.worksheet.worksheet import Worksheet

from decklab.formats.editing import CannotRewriteError
from decklab.formats.editing.delimited import Value

# openpyxl drops or redraws any other part: charts, pictures, pivot tables, macros and so on.
_KEPT_PARTS = re.compile(
    r"\[Content_Types\]\.xml|.*\.rels|.*/|docProps/.*"
    r"|xl/(workbook|styles|sharedStrings|calcChain|comments\d*)\.xml"
    r"|xl/(worksheets|theme|tables|comments|printerSettings|persons)/.*|xl/drawings/.*\.vml"
)


class Workbook:
    def __init__(self, data: bytes) -> None:
        with ZipFile(io.BytesIO(data)) as archive:
            parts = archive.namelist()
        if "xl/workbook.xml" not in parts:
            raise CannotRewriteError("decklab can edit only CSV and XLSX files")
        with warnings.catch_warnings(record=True) as dropped:
            warnings.filterwarnings("always", module="openpyxl")
            is_plain = all(map(_KEPT_PARTS.fullmatch, parts))
            book = openpyxl.load_workbook(io.BytesIO(data), rich_text=True) if is_plain else None
        if book is None or any("removed" in str(warning.message) for warning in dropped):
            raise CannotRewriteError("it holds charts, pictures or other things that would be lost")
        self._book = book

    def grid(self, name: str) -> "SheetGrid":
        return SheetGrid(self._book[name])

    def encoded(self) -> bytes:
        self._book.save(content := io.BytesIO())
        return content.getvalue()


class SheetGrid:
    """New rows and columns go after the last filled ones, so that no formula's cells move."""

    def __init__(self, sheet: Worksheet) -> None:
        self._sheet = sheet
        filled = [cell for row in sheet.iter_rows() for cell in row if cell.value is not None]
        self._last_line = max(cell.row or 0 for cell in filled)
        self._width = max(cell.column or 0 for cell in filled)

    def set(self, line: int, index: int, value: Value) -> None:
        cell = self._sheet.cell(line, index + 1)
        if not isinstance(cell, Cell):
            raise CannotRewriteError(f"the cell {cell.coordinate} is merged with another")
        try:
            cell.value = value
        except IllegalCharacterError:
            raise CannotRewriteError("a workbook cannot hold a control character") from None
        if isinstance(value, str):
            cell.data_type = "s"  # Or a text that begins with "=" would be a formula.

    def add_column(self, header_line: int, name: str) -> int:
        self.set(header_line, self._width, name)
        self._width += 1
        return self._width - 1

    def add_row(self, values: Mapping[int, Value]) -> None:
        self._last_line += 1
        for index, value in values.items():
            self.set(self._last_line, index, value)
