"""The forms that a rulebook's values take.

Each gives a value in its own type, or raises ValueError saying what it could have been.
"""

from collections.abc import Callable
from numbers import Integral
from typing import Any

from decklab.model.limits import MAX_STAT, MAX_TEXT
from decklab.model.schema import RuleValue
from decklab.model.spelling import did_you_mean, fold, nearest, one_line
from decklab.rulebook.limits import MAX_SEATS

Form = Callable[[object], RuleValue]


def _is_whole(value: object, low: int, high: int) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool) and low <= int(value) <= high


def _wholes(value: object, low: int, high: int) -> tuple[int, ...]:
    """A number or a list of them. Empty if any is amiss."""
    items: Any = value if isinstance(value, list | tuple) else [value]
    return tuple(map(int, items)) if all(_is_whole(item, low, high) for item in items) else ()


def whole(low: int = 0, high: int = MAX_STAT) -> Form:
    def read(value: object) -> int:
        if not _is_whole(value, low, high):
            raise ValueError(f"a whole number from {low:,} to {high:,}")
        return _wholes(value, low, high)[0]

    return read


def by_seat(low: int = 0, high: int = MAX_STAT) -> Form:
    def read(value: object) -> int | tuple[int, ...]:
        if not 1 <= len(found := _wholes(value, low, high)) <= MAX_SEATS:
            raise ValueError(
                f"a whole number from {low:,} to {high:,}, or a list with one for each seat"
            )
        return found if len(set(found)) > 1 else found[0]

    return read


def span(low: int, high: int) -> Form:
    def read(value: object) -> int | tuple[int, ...]:
        if not 1 <= len(found := _wholes(value, low, high)) <= 2 or found[0] > found[-1]:
            raise ValueError(f"a whole number from {low:,} to {high:,}, or two as [least, most]")
        return found if len(set(found)) > 1 else found[0]

    return read


def ends(value: Any) -> tuple[int, int]:
    """The first and the last of what `span` or `by_seat` gives."""
    return (value[0], value[-1]) if isinstance(value, tuple) else (value, value)


def one_of(*words: str) -> Form:
    def read(value: object) -> str:
        if isinstance(value, str) and fold(value) in words:
            return fold(value)
        guess = nearest(value, words) if isinstance(value, str) else None
        raise ValueError(" or ".join(f'"{word}"' for word in words), did_you_mean(guess))

    return read


def flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError("true or false, without quotes")
    return value


def text(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError("a text in quotes")
    if len(value) > MAX_TEXT:
        raise ValueError(f"a text of at most {MAX_TEXT:,} characters")
    return value.strip()


def word_list(value: object) -> tuple[str, ...]:
    """Or one text, with commas between them."""
    items = value.strip("[] ").split(",") if isinstance(value, str) else value
    if not isinstance(items, list | tuple) or not all(isinstance(item, str) for item in items):
        raise ValueError('a list of words in quotes, as in ["one", "another"]')
    return tuple(filter(None, map(one_line, items)))


def listed_text(value: object) -> str:
    """A text that lists things, which may well be written as a list."""
    return text(", ".join(word_list(value)) if isinstance(value, list | tuple) else value)
