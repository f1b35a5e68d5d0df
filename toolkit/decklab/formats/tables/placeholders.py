"""Rows that wait for a card: a number and a few prefilled cells, and no name."""

from collections import Counter
from collections.abc import Mapping, Sequence

from decklab.errors import Problem
from decklab.formats.tables.sheet import Row, Sheet
from decklab.model.cells import is_blank
from decklab.model.schema import Schema


def without_placeholders(
    sheet: Sheet, rows: Sequence[Row], schema: Schema, positions: Mapping[str, int]
) -> tuple[list[Row], list[Problem]]:
    """The other rows, and a note. A nameless row with values of its own is an unfinished card."""

    def values_of(row: Row) -> tuple[str, ...]:
        cells = ((row.cell(positions.get(c.name)), c) for c in schema.columns if c.kind != "label")
        return tuple(
            "" if is_blank(cell, column) or cell == "0" else cell for cell, column in cells
        )

    nameless = {
        row: values_of(row)
        for row in rows
        if not row.cell(positions["name"]) and not sheet.overflow(row)
    }
    times = Counter(nameless.values())
    waiting = {
        row: None for row, values in nameless.items() if not any(values) or times[values] > 1
    }
    if not waiting:
        return list(rows), []
    count = "1 row has" if len(waiting) == 1 else f"{len(waiting):,} rows have"
    message = f"{count} no name and only prefilled cells. Such a row is skipped."
    note = sheet.problem("placeholder", message, next(iter(waiting)), None, "note")
    return [row for row in rows if row not in waiting], [note]
