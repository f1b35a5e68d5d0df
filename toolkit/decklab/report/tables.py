"""Rows of results as CSV that a spreadsheet opens safely."""

import csv
import io
from collections.abc import Sequence

from decklab.analysis.results import Json
from decklab.cards.text import spreadsheet_text


def csv_text(rows: Sequence[Json]) -> str:
    """A table of the rows' plain values. Nested ones are left to the JSON."""
    columns = dict.fromkeys(
        name for row in rows for name, value in row.items() if not isinstance(value, list | dict)
    )
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    writer.writerows([_cell(row.get(name)) for name in columns] for row in rows)
    # The byte order mark is how Excel knows that the file is UTF-8.
    return "\ufeff" + text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, str):
        return spreadsheet_text(value)
    return round(value, 6) if isinstance(value, float) else value
