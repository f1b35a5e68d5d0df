"""Checking locks, stats, lengths and bands, wherever they were typed. Each raises InputError."""

import re
from numbers import Real
from typing import Any

from decklab.errors import InputError, Problem
from decklab.model.balance import Lock
from decklab.model.card_names import tagged
from decklab.model.escaping import quoted
from decklab.model.headers import LIMIT, Headers
from decklab.model.pool import Pool
from decklab.model.schema import Column, Schema
from decklab.model.spelling import did_you_mean, nearest, one_line

_LARGEST = 10**9
_NUMBER = r"\s*([0-9]+(?:\.[0-9]+)?)\s*%?\s*"
_RANGE = re.compile(f"{_NUMBER}[-–]{_NUMBER}")


def stat_named(schema: Schema, text: str) -> str:
    """A column that can hold a number, under any of its headers."""
    columns = _columns(schema)
    if name := Headers(columns).name_of(text):
        return name
    names = [column.name for column in columns]
    hint = did_you_mean(nearest(text, names)) or f" The stats are {', '.join(names)}."
    raise InputError(Problem("unknown-column", f"There is no stat {quoted(text)}.{hint}"))


def _columns(schema: Schema) -> list[Column]:
    return [*(at for at in schema.columns if at.kind in ("stat", "text")), LIMIT]


def lock_named(pool: Pool, text: str) -> Lock:
    """CARD or CARD.STAT. A name may hold dots, so all of the text is tried as a card first."""
    names, (name, _, header) = pool.card_names, text.rpartition(".")
    is_card = names.find(one_line(text)) or names.draft(text)
    has_stat = names.find(one_line(name)) or Headers(_columns(pool.schema)).name_of(header)
    if is_card or not (name and has_stat):
        return Lock(pool.card(text).id)
    card, stat = pool.card(name), stat_named(pool.schema, header)
    kind = next(kind for kind in pool.schema.types if kind.name == card.type)
    own = [at.name for at in _columns(pool.schema) if at.name in (*kind.needs, *kind.may_have)]
    if stat not in (*own, LIMIT.name):
        message = f"{quoted(name)} has no {stat}. It has {', '.join([*own, LIMIT.name])}."
        raise InputError(Problem("unknown-column", message))
    return Lock(card.id, stat)


def lock_text(pool: Pool, lock: Lock) -> str:
    """What `lock_named` reads as this lock."""
    card = pool.by_id[lock.card]
    if not lock.stat:
        return pool.label(card)
    text = f"{pool.label(card)}.{lock.stat}"
    return f"{tagged(card)}.{lock.stat}" if pool.card_names.find(text) else text


def range_in(value: Any) -> tuple[float, float] | None:
    """Two numbers, or a text such as "45-55"."""
    if isinstance(value, str):
        found = _RANGE.fullmatch(value)
        return (float(found[1]), float(found[2])) if found else None
    match value:
        case [low, high] if _is_number(low) and _is_number(high):
            return float(low), float(high)
    return None


def _is_number(value: Any) -> bool:
    is_real = isinstance(value, Real) and not isinstance(value, bool)
    return is_real and bool(abs(value) < _LARGEST)


def checked_length(value: object) -> tuple[float, float]:
    if (turns := range_in(value)) and 1 <= turns[0] < turns[1] < _LARGEST:
        return turns
    raise InputError(
        "A length is the least and the most turns, from 1 up and the smaller first, as in 12-18."
    )


def checked_band(value: object) -> tuple[float, float]:
    """From percentages to fractions."""
    if (edges := range_in(value)) and 0 <= edges[0] < 50 < edges[1] <= 100:
        return edges[0] / 100, edges[1] / 100
    raise InputError("A band is two percentages with 50 between them, as in 45-55.")
