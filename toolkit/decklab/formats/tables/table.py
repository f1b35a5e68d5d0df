"""A table of text cells, whatever kind of file it came from."""

import datetime
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from decklab.errors import Problem, Severity
from decklab.formats.files import refusal, with_line_feeds
from decklab.model.limits import MAX_COLUMNS, MAX_POOL_CARDS, MAX_ROWS
from decklab.model.text import one_line, quoted, shortened, unguarded

# Stands in for a formula that was saved without its result.
UNCALCULATED = "#UNCALCULATED!"

_FAILED_FORMULA = re.compile(
    rf"#(N/A|DIV/0!|NAME\?|NULL!|NUM!|REF!|VALUE!|ERROR!|SPILL!|CALC!)|Err:\d{{3}}|{UNCALCULATED}"
)
_PANDAS_BLANKS = ("NAType", "NaTType")
_ZERO_WIDTH = "\u200b\u2060\ufeff"
_ALPHABET = 26


class Row(NamedTuple):
    """A row's cells up to its last filled one, and the line on which it starts."""

    line: int
    cells: tuple[str, ...]

    def cell(self, index: int | None) -> str:
        return self.cells[index] if index is not None and index < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    """A header and the rows around it. `problems` were found in splitting the file into cells."""

    file: str
    header: Row
    rows: tuple[Row, ...]
    above: tuple[Row, ...] = ()
    problems: tuple[Problem, ...] = ()

    def column_name(self, index: int) -> str:
        """A column as its author knows it: by its header, or else by its letter."""
        return shortened(one_line(self.header.cell(index))) or column_letters(index)

    def problem(
        self, code: str, message: str, row: Row, index: int | None, severity: Severity = "error"
    ) -> Problem:
        column = None if index is None else self.column_name(index)
        return Problem(code, message, severity, self.file, row.line, column)

    def overflow(self, row: Row) -> Problem | None:
        """The error for a row that has more cells than there are headers."""
        if len(row.cells) <= len(self.header.cells):
            return None
        message = (
            f"The row has more cells than there are headers: {quoted(row.cells[-1])} is under "
            "none. Give its column a header, or put quotes around a cell that holds the separator."
        )
        return self.problem("extra-cells", message, row, len(row.cells) - 1)


def failed_formula(text: str) -> Problem | None:
    """The error for a cell that holds a spreadsheet's complaint in place of a value."""
    if not _FAILED_FORMULA.fullmatch(text):
        return None
    fault = "was saved without its result" if text == UNCALCULATED else f"gives {quoted(text)}"
    message = f"The cell's formula {fault}. Recalculate or replace it in a spreadsheet program."
    return Problem("failed-formula", message)


def column_letters(index: int) -> str:
    """A for 0, Z for 25, AA for 26."""
    rest, last = divmod(index, _ALPHABET)
    return (column_letters(rest - 1) if rest else "") + chr(ord("A") + last)


def column_number(letters: str) -> int:
    """1 for A, 27 for AA."""
    number = 0
    for letter in letters.upper():
        number = number * _ALPHABET + ord(letter) - ord("A") + 1
    return number


def cell_text(value: object) -> str:
    """A cell of any type as the text that a CSV file would hold for it."""
    if isinstance(value, str):
        return with_line_feeds(value).strip().strip(_ZERO_WIDTH).strip()
    if value is None or type(value).__name__ in _PANDAS_BLANKS:
        return ""
    if isinstance(value, float):
        # Fifteen digits are what a spreadsheet shows: a formula's 2.9999999999999996 is 3.
        return "" if math.isnan(value) else f"{value:.15g}"
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return str(value)


def filled_rows(records: Iterable[tuple[int, Sequence[object]]], file: str) -> Iterator[Row]:
    """The rows that hold something, from pairs of a line number and that line's values."""
    count = 0
    for line, values in records:
        if any(map(cell_text, values[MAX_COLUMNS:])):
            raise refusal("limit", f"A row is over the limit of {MAX_COLUMNS:,} cells.", file, line)
        cells = [
            cell_text(unguarded(text)) if (text := cell_text(value)).startswith("'") else text
            for value in values[:MAX_COLUMNS]
        ]
        while cells and not cells[-1]:
            cells.pop()
        count += bool(cells)
        if count > MAX_ROWS:
            message = (
                f"The table is over the limit of {MAX_ROWS:,} rows. "
                f"A pool holds at most {MAX_POOL_CARDS:,} cards."
            )
            raise refusal("limit", message, file, line)
        if cells:
            yield Row(line, tuple(cells))
