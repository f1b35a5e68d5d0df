"""What a table's `type` column says: each card's type and tags, and which game it is for."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from decklab.errors import InputError
from decklab.formats.tables.sheet import Row, Sheet
from decklab.model.card import split_tags
from decklab.model.escaping import some_of
from decklab.model.schema import CardType, Schema
from decklab.model.spelling import fold, nearest

_SUBTYPE = re.compile(r"\s*[-–—]+\s*")
_STRANGE_SHARE, _MOST_TYPES = 1 / 3, 50


def type_and_tags(text: str) -> tuple[str, list[str]]:
    """As in "Creature - Demon Lord". Without a comma, each word is a tag."""
    type_, *rest = _SUBTYPE.split(text, maxsplit=1)
    tags = "".join(rest)
    return type_, split_tags(tags) if "," in tags else tags.split()


def types_by_name(schema: Schema) -> dict[str, CardType]:
    return {fold(name): kind for kind in schema.types for name in (*kind.aliases, kind.name)}


def schema_of(rows: Iterable[Row], type_index: int, schemas: Sequence[Schema]) -> Schema:
    """The game that most rows belong to, so that it is the strays that get reported."""
    counts = Counter(fold(type_and_tags(row.cell(type_index))[0]) for row in rows)
    return max(schemas, key=lambda schema: sum(counts[key] for key in types_by_name(schema)))


def refuse_another_game(
    sheet: Sheet, rows: Sequence[Row], type_index: int, schemas: Sequence[Schema]
) -> None:
    """Such a table has a fault in every row, and one sentence says more than all of them."""
    known = [key for schema in schemas for key in types_by_name(schema)]
    types = [type_and_tags(row.cell(type_index))[0] for row in rows]
    strange = {
        name: count
        for name, count in Counter(types).most_common(_MOST_TYPES)
        if fold(name) not in known and name[:1].isalpha() and not _is_a_slip(name, known)
    }
    if len(strange) > 1 and sum(strange.values()) >= _STRANGE_SHARE * len(rows):
        games = "; ".join(f"{s.title} has {', '.join(t.name for t in s.types)}" for s in schemas)
        message = (
            f"These seem to be the cards of another game: {some_of(list(strange))} are not types "
            f"that decklab plays. {games}."
        )
        first = rows[min(map(types.index, strange))]
        raise InputError(sheet.problem("unknown-type", message, first, type_index))


def _is_a_slip(name: str, known: Iterable[str]) -> bool:
    return bool(nearest(name, (key for key in known if key[:1] == fold(name)[:1])))
