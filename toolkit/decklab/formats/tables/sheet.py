"""A sheet of text cells, whether it came from a CSV file, a workbook or a data frame."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from decklab.errors import Problem, Severity
from decklab.formats.files import refusal
from decklab.model.cells import cell_text
from decklab.model.escaping import quoted, shortened, unguarded
from decklab.model.headers import Headers, severity_in
from decklab.model.limits import MAX_COLUMNS, MAX_POOL_CARDS, MAX_ROWS
from decklab.model.spelling import one_line

_ALPHABET = 26


class Row(NamedTuple):
    """A row's cells up to its last filled one, and the line on which it starts."""

    line: int
    cells: tuple[str, ...]

    def cell(self, index: int | None) -> str:
        return self.cells[index] if index is not None and index < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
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

    def repeated_columns(self, headers: Headers) -> Iterator[Problem]:
        """An error for each header that has as good a claim to a column as an earlier one."""
        cells = self.header.cells
        positions = headers.locate(cells)
        for index, header in enumerate(cells):
            name = headers.name_of(header)
            if name is None or (first := positions[name]) == index:
                continue
            if headers.plain_name_of(header) == headers.plain_name_of(cells[first]):
                message = (
                    f"Columns {column_letters(first)} ({quoted(cells[first])}) and "
                    f"{column_letters(index)} ({quoted(header)}) both stand for {name}. "
                    "Rename or remove one."
                )
                severity = severity_in(name)
                yield self.problem("duplicate-column", message, self.header, index, severity)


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
