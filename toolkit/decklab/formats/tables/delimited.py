"""Splitting CSV and its relatives into cells, all of them text, and writing CSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from decklab.errors import InputError, Problem
from decklab.formats.tables.sheet import column_letters
from decklab.model.escaping import quoted, spreadsheet_text

DELIMITERS = (",", ";", "\t", "|")
# How Excel knows that a file is UTF-8.
BYTE_ORDER_MARK = "\ufeff"

# Each bad quote may cost a pass over the rest of the file.
_MOST_BAD_QUOTES = 20
_DECLARATION = re.compile(r'"?sep=(?P<delimiter>[^\w"])"?[,;\s]*', re.IGNORECASE)

Record = tuple[int, list[str]]


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """A file that a spreadsheet shows as it is: with its accents, and with no cell run."""
    out = io.StringIO()
    csv.writer(out).writerows(
        [spreadsheet_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return BYTE_ORDER_MARK + out.getvalue()


def declared_delimiter(lines: Sequence[str]) -> str | None:
    """The delimiter named by the `sep=;` line that Excel understands."""
    found = _DECLARATION.fullmatch(lines[0])
    return found["delimiter"] if found else None


def records(
    lines: Sequence[str], delimiter: str, file: str, problems: list[Problem]
) -> Iterator[Record]:
    """Each record and its first line. A badly quoted one is added to `problems` instead."""
    start = 1 if declared_delimiter(lines) else 0
    while start < len(lines):
        offset = start
        reader = csv.reader(
            (lines[index] + "\n" for index in range(offset, len(lines))),
            delimiter=delimiter,
            skipinitialspace=delimiter != " ",
            strict=True,
        )
        try:
            for cells in reader:
                if any(cells):
                    yield start + 1, cells
                start = offset + reader.line_num
        except csv.Error:
            if (padded := _padded_cells(lines[start], delimiter)) is not None:
                yield start + 1, padded
            else:
                problems.append(_bad_quote(lines[start], delimiter, file, start + 1))
            start += 1
        if len(problems) >= _MOST_BAD_QUOTES:
            raise InputError(*problems)


def _padded_cells(line: str, delimiter: str) -> list[str] | None:
    """The cells of a line whose only fault is spaces after a closing quote."""
    tight = re.sub(rf'" +(?={re.escape(delimiter)}|$)', '"', line)
    try:
        return next(csv.reader([tight], delimiter=delimiter, skipinitialspace=True, strict=True))
    except (csv.Error, ValueError):
        return None


def _bad_quote(line: str, delimiter: str, file: str, number: int) -> Problem:
    if len(line) > csv.field_size_limit():
        message = f"A cell is over the limit of {csv.field_size_limit():,} characters. Shorten it."
        return Problem("limit", message, file=file, line=number)
    separator = re.escape(delimiter)
    sound_cell = re.compile(rf' *+(?:"(?:[^"]|"")*+" *|(?!")[^{separator}]*){separator}')
    index = position = 0
    while found := sound_cell.match(line, position):
        index, position = index + 1, found.end()
    message = (
        f"The quote that opens {quoted(line[position:].strip())} is not closed at the end of its "
        'cell. Close it, and write a quote inside a quoted cell twice ("").'
    )
    return Problem("unclosed-quote", message, file=file, line=number, column=column_letters(index))
