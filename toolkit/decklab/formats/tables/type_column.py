"""What a table's `type` column says: each card's type and tags, and which game it is for."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from decklab.errors import InputError
from decklab.formats.folders import RULEBOOK_FILE
from decklab.formats.tables.sheet import Row, Sheet
from decklab.model.card import Card, split_tags
from decklab.model.escaping import some_of
from decklab.model.schema import CardType, Schema
from decklab.model.spelling import fold, nearest

_DASH = re.compile(r"\s*[-–—]+\s*")
_WORD = re.compile(r"\w+")
OWN_GAME_HINT = "For a game of your own, start a rulebook with `decklab init DIR --from SHEET`."

_MOST_WORDS = 4
_STRANGE_SHARE, _FEW_STRAYS, _MOST_TYPES = 1 / 3, 3, 50


class TypeLine(NamedTuple):
    """For "Legendary Creature - Demon", the `words` are "Legendary" and the `tags` are "Demon"."""

    types: list[CardType]
    words: list[str]
    tags: list[str]


def before_dash(text: str) -> str:
    return _DASH.split(text, maxsplit=1)[0]


def type_line(text: str, schema: Schema) -> TypeLine:
    """An "Elite Creature" is an Elite, and a "Spell Trap" has two types."""
    known, head = schema.types_by_name, before_dash(text)
    if fold(text) in known or not known.keys() & {fold(head), *_WORD.findall(fold(head))}:
        head = text  # As in "Quick-Play Spell".
    words = [head] if fold(head) in known else _WORD.findall(head)
    tags = split_tags(_DASH.sub("", text[len(head) :], count=1))
    types = {known[fold(word)]: None for word in words if fold(word) in known}
    narrowest = [kind for kind in types if all(kind.name != other.narrows for other in types)]
    others = [word for word in words if fold(word) not in known]
    return TypeLine(narrowest if len(words) <= _MOST_WORDS else [], others, tags)


def as_token(card: Card, tags: Iterable[str], schema: Schema) -> Card:
    """A "Creature - Token" is a Token, unless it has what no Token can."""
    for kind in filter(None, map(schema.types_by_name.get, map(fold, tags))):
        filled = {column for column, value in card.values.items() if value is not None}
        if kind.is_token and kind.narrows == card.type and filled <= {*kind.needs, *kind.may_have}:
            token = replace(card, type=kind.name)
            if all(problem.severity != "error" for problem in schema.check_card(token)):
                return token
    return card


def schema_of(rows: Iterable[Row], type_index: int, schemas: Sequence[Schema]) -> Schema:
    """The game that most rows belong to, so that it is the strays that get reported."""
    counts = Counter(row.cell(type_index) for row in rows).items()
    return max(
        schemas, key=lambda game: sum(n for text, n in counts if type_line(text, game).types)
    )


def refuse_another_game(
    sheet: Sheet, rows: Sequence[Row], type_index: int, schemas: Sequence[Schema]
) -> None:
    """Such a table has a fault in every row, and one sentence says more than all of them."""
    if schemas[0].rulebook:
        return
    known = [key for schema in schemas for key in schema.types_by_name]
    types = [before_dash(row.cell(type_index)) for row in rows]
    strange = {
        name: count
        for name, count in Counter(types).most_common(_MOST_TYPES)
        if not any(type_line(rows[types.index(name)].cell(type_index), s).types for s in schemas)
        if name[:1].isalpha() and not _is_a_slip(name, known)
    }
    count = sum(strange.values())
    if (len(strange) > 1 or count > _FEW_STRAYS) and count >= _STRANGE_SHARE * len(rows):
        games = "; ".join(f"{s.title} has {', '.join(t.name for t in s.types)}" for s in schemas)
        message = (
            f"These seem to be the cards of another game: {some_of(list(strange))} are not types "
            f"that decklab plays. {games}. {OWN_GAME_HINT}"
        )
        first = rows[min(map(types.index, strange))]
        raise InputError(sheet.problem("unknown-type", message, first, type_index))


def how_to_add(schema: Schema, where: str) -> str:
    """For a type or a column that a game lacks."""
    return f"Or declare it in {RULEBOOK_FILE}, {where}." if schema.rulebook else OWN_GAME_HINT


def _is_a_slip(name: str, known: Iterable[str]) -> bool:
    return bool(nearest(name, (key for key in known if key[:1] == fold(name)[:1])))
