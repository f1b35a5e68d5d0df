"""Rows of results as CSV that a spreadsheet opens safely."""

import csv
import io
from collections.abc import Iterator, Sequence

from decklab.formats import Json
from decklab.model.escaping import printable, spreadsheet_text
from decklab.studies.results import to_json


def csv_text(figures: Sequence[object]) -> str:
    """A row for each item. A nested object gives a column for each value; lists are left out."""
    rows = [dict(_flattened(row)) for row in to_json(figures)]
    columns = dict.fromkeys(name for row in rows for name in row)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    writer.writerows([_cell(row.get(name)) for name in columns] for row in rows)
    # The byte order mark is how Excel knows that the file is UTF-8.
    return "\ufeff" + text.getvalue()


def _flattened(row: Json, prefix: str = "") -> Iterator[tuple[str, object]]:
    for name, value in row.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}_")
        elif not isinstance(value, list):
            yield prefix + name, value


def _cell(value: object) -> object:
    if isinstance(value, str):
        return spreadsheet_text(printable(value))
    return round(value, 6) if isinstance(value, float) else value
