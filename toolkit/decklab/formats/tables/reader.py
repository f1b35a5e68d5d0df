"""The one way from a CSV file, a spreadsheet or a data frame to a Table."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from decklab.errors import InputError, Problem
from decklab.formats.files import decode, refusal, split_lines
from decklab.formats.tables import delimited
from decklab.formats.tables.spreadsheet import is_spreadsheet, read_sheets
from decklab.formats.tables.table import Row, Table, filled_rows
from decklab.model.limits import MAX_ROWS
from decklab.model.text import quoted

FRAME = "<data frame>"

_MOST_TITLE_ROWS = 50

# How many wanted columns a row names; 0 if it cannot be the header.
HeaderScore = Callable[[Sequence[str]], int]


def read_table(data: bytes, file: str, score: HeaderScore) -> Table | None:
    """The table under the first row that `score` takes for a header, or None if there is none."""
    if is_spreadsheet(data):
        return _from_sheets(data, file, score)
    return _from_text(split_lines(decode(data, file), file), file, score)


def read_frame(frame: Any) -> Table:
    """A pandas or polars frame. Its rows are numbered as if it were saved with a header line."""
    if hasattr(frame, "collect_schema") and not hasattr(frame, "iter_rows"):
        frame = frame.head(MAX_ROWS + 1).collect()
    if hasattr(frame, "iter_rows"):
        values = frame.iter_rows()
    elif hasattr(frame, "itertuples"):
        if any(name is not None and name not in frame.columns for name in frame.index.names):
            frame = frame.reset_index(allow_duplicates=True)
        values = frame.itertuples(index=False, name=None)
    else:
        kind = type(frame).__name__
        raise InputError(f"A pool is a path or a pandas or polars frame, not a {kind}.")
    rows = tuple(filled_rows(enumerate(chain([list(frame.columns)], values), 1), FRAME))
    if not rows:
        raise refusal("no-header", "The frame has no columns.", FRAME)
    return Table(FRAME, rows[0], rows[1:])


def _header_among(rows: Iterable[Row], score: HeaderScore) -> Row | None:
    return next((row for row in islice(rows, _MOST_TITLE_ROWS) if score(row.cells)), None)


def _split_at(header: Row, rows: Sequence[Row], file: str) -> Table:
    above = tuple(row for row in rows if row.line < header.line)
    # PackedMatch pasted one under another repeat the header.
    below = tuple(row for row in rows if row.line > header.line and row.cells != header.cells)
    return Table(file, header, below, above)


def _from_text(lines: Sequence[str], file: str, score: HeaderScore) -> Table | None:
    # The delimiter is the one that reveals a header: counting commas is fooled by prose.
    declared = delimited.declared_delimiter(lines)
    headers: dict[str, Row] = {}
    for delimiter in [declared] if declared else delimited.DELIMITERS:
        rows = filled_rows(delimited.records(lines, delimiter, file, []), file)
        with suppress(InputError):
            if header := _header_among(rows, score):
                headers[delimiter] = header
    if not headers:
        return None
    best = min(headers, key=lambda each: (headers[each].line, -score(headers[each].cells)))
    return _delimited_table(lines, best, headers[best], file)


def _delimited_table(lines: Sequence[str], delimiter: str, header: Row, file: str) -> Table:
    problems: list[Problem] = []
    widths: dict[int, int] = {}

    def measured() -> Iterator[delimited.Record]:
        for line, cells in delimited.records(lines, delimiter, file, problems):
            widths[line] = len(cells)
            yield line, cells

    table = _split_at(header, list(filled_rows(measured(), file)), file)
    below = [problem for problem in problems if (problem.line or 0) > header.line]
    return replace(table, problems=(*below, *_shifted_rows(table, widths)))


def _shifted_rows(table: Table, widths: Mapping[int, int]) -> Iterator[Problem]:
    """Warn where an unquoted separator seems to have pushed a blank last cell off the row's end."""
    wide = [row for row in table.rows if widths[row.line] > widths[table.header.line]]
    if len(wide) * 2 > len(table.rows):
        return  # Ending rows with a separator is this file's habit.
    for row in wide:
        if len(row.cells) == len(table.header.cells):
            message = (
                f"The row has more cells than there are headers. If {quoted(row.cells[-1])} "
                "belongs to the cell before it, put quotes around both."
            )
            yield table.problem("extra-cells", message, row, len(row.cells) - 1, "warning")


def _from_sheets(data: bytes, file: str, score: HeaderScore) -> Table | None:
    tables = {
        name: _split_at(header, rows, file)
        for name, rows in read_sheets(data, file).items()
        if (header := _header_among(rows, score))
    }
    if not tables:
        return None
    first, *others = tables
    warnings = (
        Problem(
            "unread-sheet",
            f"Only the sheet {quoted(first)} is read, though {quoted(other)} looks like a list of "
            "cards too. Move its rows there if they should count.",
            "warning",
            file,
        )
        for other in others
    )
    return replace(tables[first], problems=tuple(warnings))
