"""Splits a cell into words, numbers, signs and labels."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from decklab.model.escaping import quoted
from decklab.model.limits import MAX_STAT
from decklab.model.spelling import one_line

NUMBER, LABEL, AND_FILTER, END = "NUMBER", "LABEL", "_AND_FILTER", ""

_QUOTES = '"“”„'
_PIECE = re.compile(rf"[{_QUOTES}][^{_QUOTES}]*[{_QUOTES}]|[^\W\d_]+|\d+(?:\.\d+)?|[<>=]\s*=|\S")
_BARE_LABEL = re.compile(r"\s*(\w+(?:['’-][^\W\d_]\w*)*)")
_FILTER_AHEAD = re.compile(r"\s*(with|without|in)\b", re.IGNORECASE)
_SAME_AS = {"≤": "<=", "≥": ">=", "==": "=", "−": "-", "–": "-", "defence": "defense", ".": ";"}


class EffectError(ValueError):
    """Text that does not parse. `position` counts characters from 1."""

    def __init__(self, message: str, position: int) -> None:
        super().__init__(f"{message} (at character {position})")
        self.position = position


class Piece(NamedTuple):
    """`word` is what the grammar calls it. `start` counts characters from 0."""

    word: str
    typed: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.typed)

    @property
    def value(self) -> str:
        if self.word == LABEL:
            return one_line(self.typed.strip(_QUOTES))
        return self.typed.lstrip("0") or "0" if self.word == NUMBER else self.word

    def error(self, message: str) -> EffectError:
        return EffectError(message, self.start + 1)


def pieces_of(text: str) -> Iterator[Piece]:
    """The last is END. A full stop ends the text, or parts two abilities."""
    piece, text = Piece(END, "", 0), text.removesuffix(".")
    while found := _PIECE.search(text, piece.end):
        if piece.word in ("tag", "name") and (bare := _BARE_LABEL.match(text, piece.end)):
            piece = Piece(LABEL, bare[1], bare.start(1))
        else:
            piece = Piece(_word(found), found[0], found.start())
        _check(piece)
        yield piece
    yield Piece(END, "", len(text))


def _word(found: re.Match[str]) -> str:
    plain = "".join(found[0].lower().split())
    if plain[:1] in _QUOTES and found[0][1:-1].strip():
        return LABEL
    if plain.isascii() and plain.isdigit():
        return NUMBER
    if plain == "and" and _FILTER_AHEAD.match(found.string, found.end()):
        return AND_FILTER
    return _SAME_AS.get(plain, plain) or found[0]


def _check(piece: Piece) -> None:
    if piece.word in tuple(_QUOTES):
        raise piece.error("This quote is never closed.")
    is_long = len(piece.value) > len(str(MAX_STAT))
    if piece.word == NUMBER and (is_long or int(piece.value) > MAX_STAT):
        raise piece.error(f"{quoted(piece.typed)} is over the limit of {MAX_STAT:,}.")
