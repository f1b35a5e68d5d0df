"""Rows of results as CSV that a spreadsheet opens safely."""

from collections.abc import Iterator, Sequence

from decklab.formats import Json
from decklab.formats.tables.delimited import csv_text
from decklab.model.escaping import printable
from decklab.studies.results import to_json


def table_text(figures: Sequence[object]) -> str:
    """A row for each item. A nested object gives a column for each value; lists are left out."""
    rows = [dict(_flattened(row)) for row in to_json(figures)]
    columns = dict.fromkeys(name for row in rows for name in row)
    return csv_text([columns, *([_cell(row.get(name)) for name in columns] for row in rows)])


def _flattened(row: Json, prefix: str = "") -> Iterator[tuple[str, object]]:
    for name, value in row.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}_")
        elif not isinstance(value, list):
            yield prefix + name, value


def _cell(value: object) -> object:
    if isinstance(value, str):
        return printable(value)
    return round(value, 6) if isinstance(value, float) else value
