"""Sets cells in a CSV file. Every other cell keeps its very characters."""

import re
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass

from decklab.formats.editing.table_edit import TableEdit, Value, with_neighbours
from decklab.formats.editing.text_file import TextFile
from decklab.model.escaping import spreadsheet_text


def edited_text(data: bytes, delimiter: str, table: TableEdit) -> bytes:
    grid = _Grid(data, delimiter, [table.header_line, *table.lines])
    new = {name: grid.add_column(table.header_line, name) for name in table.new_columns}
    columns = table.columns | new
    for line, row in table.kept.items():
        for name in columns.keys() & row.changed:
            grid.set(line, columns[name], row.values[name])
    own = with_neighbours(columns.values(), grid.filled_columns())
    for line in table.removed:
        grid.remove_row(line, own)
    for row in table.added:
        grid.add_row({columns[name]: row.values[name] for name in columns.keys() & row.changed})
    return grid.encoded()


def with_headers(data: bytes, delimiter: str, line: int, headers: Mapping[int, str]) -> bytes:
    """`headers` are by column, from 0."""
    grid = _Grid(data, delimiter, [line])
    for index, header in headers.items():
        grid.set(line, index, header)
    return grid.encoded()


@dataclass
class _Record:
    """Its cells as they are typed, quotes and all, and the last line that it reaches."""

    cells: list[str]
    end: str
    last_line: int


class _Grid:
    """`lines` are those on which the header and the rows of cards begin."""

    def __init__(self, data: bytes, delimiter: str, lines: Iterable[int]) -> None:
        self._file, self._delimiter = TextFile(data), delimiter
        cell = rf' *"(?:[^"]|"")*+" *|[^{re.escape(delimiter)}\r\n]*'
        self._cell = re.compile(rf"({cell})({re.escape(delimiter)}|\r\n|\r|\n|$)")
        self._records = {line: self._record_at(line) for line in lines}
        self._added: list[list[str]] = []
        self.width = max(len(record.cells) for record in self._records.values())

    def filled_columns(self) -> list[int]:
        cells = (at for record in self._records.values() for at in enumerate(record.cells))
        return [index for index, cell in cells if cell.strip('" ')]

    def set(self, line: int, index: int, value: Value) -> None:
        cells = self._records[line].cells
        cells += [""] * (index + 1 - len(cells))
        cells[index] = self._typed(value, cells[index])

    def add_column(self, header_line: int, name: str) -> int:
        for record in self._records.values():
            record.cells += [""] * (len(record.cells) == self.width)
        self.set(header_line, self.width, name)
        self.width += 1
        return self.width - 1

    def add_row(self, values: Mapping[int, Value]) -> None:
        self._added.append([self._typed(values.get(index), "") for index in range(self.width)])

    def remove_row(self, line: int, own: Container[int]) -> None:
        """What stands outside the card's `own` columns keeps the line."""
        record = self._records[line]
        record.cells = ["" if index in own else cell for index, cell in enumerate(record.cells)]
        if not any(cell.strip('" ') for cell in record.cells):
            record.cells, record.end = [], ""

    def encoded(self) -> bytes:
        lines = self._file.lines
        for first, record in self._records.items():
            lines |= dict.fromkeys(range(first, record.last_line + 1), "")
            lines[first] = self._delimiter.join(record.cells) + record.end
        for cells in self._added:
            padded = [*cells, *[""] * (self.width - len(cells))]
            self._file.add_after(max(self._records), self._delimiter.join(padded))
        return self._file.encoded()

    def _record_at(self, first: int) -> _Record:
        """A cell in quotes may run on over several lines."""
        text, last, cells, at = self._file.lines[first], first, list[str](), 0
        while True:
            found = self._cell.match(text, at)
            assert found
            typed = found[1].lstrip(" ")
            is_open = typed.startswith('"') and typed.count('"') % 2
            if is_open and last + 1 in self._file.lines:
                last += 1
                text += self._file.lines[last]
                continue
            cells.append(found[1])
            if found[2] != self._delimiter:
                return _Record(cells, found[2], last)
            at = found.end()

    def _typed(self, value: Value, old: str) -> str:
        """Quoted and indented as the old cell was."""
        text = "" if value is None else spreadsheet_text(str(value))
        indent = old[: len(old) - len(old.lstrip(" "))]
        if old.lstrip(" ").startswith('"') or set(text) & {self._delimiter, '"', "\n"}:
            text = '"{}"'.format(text.replace('"', '""'))
        return indent + text
