"""A sheet of text cells, whether it came from a CSV file, a workbook or a data frame."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from decklab.errors import Problem, Severity
from decklab.formats.files import refusal
from decklab.model.cells import cell_text
from decklab.model.escaping import quoted, shortened, unguarded
from decklab.model.headers import Headers, severity_in
from decklab.model.limits import MAX_COLUMNS, MAX_POOL_CARDS, MAX_ROWS
from decklab.model.spelling import one_line

_ALPHABET = 26
_TOO_WIDE = f"The table is over the limit of {MAX_COLUMNS:,} columns. Remove those it can spare."

YES = frozenset({"yes", "y", "true", "1", "x", "✓", "✔", "si", "sim", "verdadero", "verdadeiro"})
NO = frozenset({"no", "n", "false", "0", "nao", "falso"})

Place = tuple[str | None, int]


class Row(NamedTuple):
    """A row's cells up to its last filled one, and the line on which it starts.

    `merged` are the cells that it shares with a row above. `sheet` is set if there are several.
    """

    line: int
    cells: tuple[str, ...]
    merged: tuple[int, ...] = ()
    sheet: str | None = None

    @property
    def place(self) -> Place:
        return self.sheet, self.line

    def cell(self, index: int | None) -> str:
        return self.cells[index] if index is not None and index < len(self.cells) else ""

    def with_cell(self, index: int, text: str) -> "Row":
        return self._holding({**dict(enumerate(self.cells)), index: text})

    def blanked(self, indices: Container[int | None]) -> "Row":
        return self._holding({n: cell for n, cell in enumerate(self.cells) if n not in indices})

    def rearranged(self, places: Sequence[int]) -> "Row":
        """With each cell moved to its place."""
        moved = self._holding(dict(zip(places, self.cells, strict=False)))
        return moved._replace(merged=tuple(places[n] for n in self.merged if n < len(places)))

    def _holding(self, cells: Mapping[int, str]) -> "Row":
        width = max((index + 1 for index, cell in cells.items() if cell), default=0)
        return self._replace(cells=tuple(cells.get(index, "") for index in range(width)))


class Source(NamedTuple):
    """A workbook's sheet that gave rows to a table, and the table's column for each of its own."""

    name: str
    header_line: int
    places: tuple[int, ...]


@dataclass(frozen=True)
class Sheet:
    """A header and the rows around it. `problems` were found in splitting the file into cells.

    If the rows are from several sheets of a workbook, it is a table without the `spare_sheets` too.
    A text file has a `delimiter`, and a workbook's cards have `sources`.
    """

    file: str
    header: Row
    rows: tuple[Row, ...]
    above: tuple[Row, ...] = ()
    problems: tuple[Problem, ...] = ()
    spare_sheets: tuple[str, ...] = ()
    delimiter: str = ""
    sources: tuple[Source, ...] = ()

    @cached_property
    def _sheets(self) -> list[str | None]:
        return list(dict.fromkeys([None, *(row.sheet for row in self.rows)]))

    def order_of(self, problem: Problem) -> tuple[int, int]:
        sheet = self._sheets.index(problem.sheet) if problem.sheet in self._sheets else 0
        return sheet, problem.line or 0

    def column_name(self, index: int) -> str:
        """A column as its author knows it: by its header, or else by its letter."""
        return shortened(one_line(self.header.cell(index))) or column_letters(index)

    def problem(
        self, code: str, message: str, row: Row, index: int | None, severity: Severity = "error"
    ) -> Problem:
        column = None if index is None else self.column_name(index)
        return Problem(code, message, severity, self.file, row.line, column, row.sheet)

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
            raise refusal("limit", _TOO_WIDE, file, line)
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
