"""Finding a column that a game gained late, among those that its older pools fill with prose."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from decklab.errors import Problem
from decklab.formats.tables.sheet import Row, Sheet
from decklab.formats.tables.unread_columns import is_unplayed
from decklab.model.cells import is_blank
from decklab.model.headers import Headers
from decklab.model.schema import Column, Schema


def without_late(schema: Schema) -> Schema:
    return replace(schema, columns=tuple(at for at in schema.columns if not at.is_late))


def late_positions(sheet: Sheet, rows: Sequence[Row], schema: Schema) -> dict[str, int]:
    """Of the columns that may be meant, the first with texts to play, or else a blank one."""
    positions: dict[str, int] = {}
    for column, index, filled in _candidates(sheet, rows, schema):
        if filled and not schema.is_prose([row.cell(index) for row in filled]):
            positions.setdefault(column.name, index)
    for column, index, filled in _candidates(sheet, rows, schema):
        if not filled and Headers([column]).plain_name_of(sheet.header.cells[index]):
            positions.setdefault(column.name, index)
    return positions


def notes_on_prose(
    sheet: Sheet, rows: Sequence[Row], schema: Schema, positions: Mapping[str, int]
) -> Iterator[Problem]:
    """A designer's first and only text may have been taken for prose."""
    for column, index, filled in _candidates(sheet, rows, schema):
        slips = ((row, slip) for row in filled if (slip := schema.slip_in(row.cell(index))))
        if column.name not in positions and (first := next(slips, None)):
            message = f"The column is played once most of it is in the effect language. {first[1]}"
            yield sheet.problem("not-an-effect", message, first[0], index, "note")


def _candidates(
    sheet: Sheet, rows: Sequence[Row], schema: Schema
) -> Iterator[tuple[Column, int, list[Row]]]:
    for column in (column for column in schema.columns if column.is_late):
        headers = Headers([column])
        for recognise in headers.name_of, headers.guess_for:
            for index, header in enumerate(sheet.header.cells):
                if recognise(header) and not is_unplayed(header):
                    filled = [row for row in rows if not is_blank(row.cell(index), column)]
                    yield column, index, filled
