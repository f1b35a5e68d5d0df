"""The one way from a CSV file, a spreadsheet or a data frame to a Sheet."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from decklab.errors import InputError, Problem
from decklab.formats.files import refusal, split_lines
from decklab.formats.tables import delimited
from decklab.formats.tables.sheet import Row, Sheet, filled_rows
from decklab.formats.tables.workbook import read_workbook
from decklab.model.escaping import quoted
from decklab.model.limits import MAX_ROWS

FRAME = "<data frame>"

_MOST_TITLE_ROWS = 50

# A workbook's bytes, or any other file's text.
Content = bytes | str
# How many wanted columns a row names; 0 if it cannot be the header.
HeaderScore = Callable[[Sequence[str]], int]


def read_sheet(content: Content, file: str, score: HeaderScore) -> Sheet | None:
    """The table under the first row that `score` takes for a header, or None if there is none."""
    if isinstance(content, bytes):
        return _from_workbook(content, file, score)
    return _from_text(split_lines(content, file), file, score)


def sheet_in(rows: Sequence[Row], file: str, score: HeaderScore) -> Sheet | None:
    """The same, for one sheet of a workbook."""
    header = _header_among(rows, score)
    return header and _split_at(header, rows, file)


def read_frame(frame: Any) -> Sheet:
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
    return Sheet(FRAME, rows[0], rows[1:])


def _header_among(rows: Iterable[Row], score: HeaderScore) -> Row | None:
    return next((row for row in islice(rows, _MOST_TITLE_ROWS) if score(row.cells)), None)


def _split_at(header: Row, rows: Sequence[Row], file: str) -> Sheet:
    above = tuple(row for row in rows if row.line < header.line)
    # Tables pasted one under another repeat the header.
    below = tuple(row for row in rows if row.line > header.line and row.cells != header.cells)
    return Sheet(file, header, below, above)


def _from_text(lines: Sequence[str], file: str, score: HeaderScore) -> Sheet | None:
    # The delimiter is the one that reveals a header: counting commas is fooled by prose.
    declared = delimited.declared_delimiter(lines)
    headers: dict[str, Row] = {}
    limits: list[Problem] = []
    for delimiter in [declared] if declared else delimited.DELIMITERS:
        rows = filled_rows(delimited.records(lines, delimiter, file, []), file)
        try:
            if header := _header_among(rows, score):
                headers[delimiter] = header
        except InputError as error:
            limits += (problem for problem in error.problems if problem.code == "limit")
    if limits and not headers:
        raise InputError(limits[0])
    if not headers:
        return None
    best = min(headers, key=lambda each: (headers[each].line, -score(headers[each].cells)))
    return _delimited_sheet(lines, best, headers[best], file)


def _delimited_sheet(lines: Sequence[str], delimiter: str, header: Row, file: str) -> Sheet:
    problems: list[Problem] = []
    widths: dict[int, int] = {}

    def measured() -> Iterator[delimited.Record]:
        for line, cells in delimited.records(lines, delimiter, file, problems):
            widths[line] = len(cells)
            yield line, cells

    sheet = _split_at(header, list(filled_rows(measured(), file)), file)
    below = [problem for problem in problems if (problem.line or 0) > header.line]
    return replace(sheet, delimiter=delimiter, problems=(*below, *_shifted_rows(sheet, widths)))


def _shifted_rows(sheet: Sheet, widths: Mapping[int, int]) -> Iterator[Problem]:
    """Warn where an unquoted separator seems to have pushed a blank last cell off the row's end."""
    wide = [row for row in sheet.rows if widths[row.line] > widths[sheet.header.line]]
    if len(wide) * 2 > len(sheet.rows):
        return  # Ending rows with a separator is this file's habit.
    for row in wide:
        if len(row.cells) == len(sheet.header.cells):
            message = (
                f"The row has more cells than there are headers. If {quoted(row.cells[-1])} "
                "belongs to the cell before it, put quotes around both."
            )
            yield sheet.problem("extra-cells", message, row, len(row.cells) - 1, "warning")


def _from_workbook(data: bytes, file: str, score: HeaderScore) -> Sheet | None:
    sheets = {
        tab.name: sheet
        for tab in read_workbook(data, file)
        if (sheet := sheet_in(tab.rows, file, score))
    }
    if not sheets:
        return None
    first, *others = sheets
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
    return replace(sheets[first], problems=tuple(warnings))
