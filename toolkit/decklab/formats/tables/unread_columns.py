"""Warnings about columns that are ignored, but that a designer may believe to be simulated."""

import re
from collections.abc import Iterator, Mapping, Sequence

from decklab.errors import Problem
from decklab.formats.tables.sheet import Row, Sheet
from decklab.model.card import TAGS
from decklab.model.cells import is_blank
from decklab.model.escaping import quoted
from decklab.model.headers import FOR_ANY_CARD, LIMIT, NAME, STATUS, Headers, header_key
from decklab.model.schema import Schema
from decklab.model.spelling import fold, nearest

_RULES_HEADER = re.compile(
    r"effect|efecto|efeito|abilit|habilidad|rule|regla|regra|keyword|oracle|descri[pc]|^texto?$"
    r"|requir|requisit"
)
_DECORATION_HEADER = re.compile(r"flavou?r|lore|^art|illustr|ilustr|image|ambient")
_RULES_WORD = re.compile(
    r"\b(when(ever)?|draws?|destroys?|discards?|deals?|gains?|heals?|damage|each turn|can ?not"
    r"|can't|cuando|roba|destruye|descarta|inflige|quando|compre|destrua|descarte|dano)\b"
)
_FEWEST_PROSE_WORDS = 3


def unread_column_warnings(
    sheet: Sheet, rows: Sequence[Row], schema: Schema, positions: Mapping[str, int]
) -> Iterator[Problem]:
    """At most one warning for each column that is not at one of `positions`."""
    known = *schema.columns, *FOR_ANY_CARD, STATUS
    absent = [each.name for each in known if each.name not in positions]
    used, headers = set(positions.values()), Headers((*schema.columns, LIMIT))
    for index, header in enumerate(sheet.header.cells):
        if index in used:
            continue
        filled = [row for row in rows if not is_blank(row.cell(index), NAME)]
        if prose := _first_prose(filled, index, header_key(header)):
            message = f"Rules text such as {quoted(prose.cell(index))} is not simulated."
            yield sheet.problem(
                "not-simulated", f"{message} {_advice(schema)}", prose, index, "warning"
            )
        elif filled and (taken := headers.guess_for(header) or "") in positions and taken != TAGS:
            other = quoted(sheet.column_name(positions[taken]))
            message = f"The column {quoted(header)} is ignored, since {other} is read as {taken}."
            yield sheet.problem("unknown-column", message, sheet.header, index, "warning")
        elif filled and (meant := _misspelt(header, absent)):
            message = f'The column {quoted(header)} is ignored. Head it "{meant}" if that is meant.'
            yield sheet.problem("unknown-column", message, sheet.header, index, "warning")


def _misspelt(header: str, names: Sequence[str]) -> str | None:
    # Held to more than other suggestions are, since most extra columns are meant to be extra.
    key = header_key(header)
    return nearest(key, (n for n in names if n[:1] == key[:1] and abs(len(n) - len(key)) <= 1))


def _first_prose(rows: Sequence[Row], index: int, key: str) -> Row | None:
    if not rows or _DECORATION_HEADER.search(key):
        return None
    if _RULES_HEADER.search(key):
        return rows[0]
    return next((row for row in rows if _reads_like_rules(row.cell(index))), None)


def _reads_like_rules(text: str) -> bool:
    return text.count(" ") >= _FEWEST_PROSE_WORDS - 1 and bool(_RULES_WORD.search(fold(text)))


def _advice(schema: Schema) -> str:
    if names := [f'"{column.name}"' for column in schema.columns if column.kind == "text"]:
        return f"The column is ignored: only {' and '.join(names)} can hold rules."
    return f"The column is ignored: {schema.title} cards are played by their numbers alone."
