"""Splits a cell into words, numbers, signs and labels."""

import re
from collections.abc import Collection
from typing import NamedTuple

from decklab.model.escaping import quoted
from decklab.model.limits import MAX_STAT
from decklab.model.spelling import fold, one_line

NUMBER, LABEL, AND_FILTER, END = "NUMBER", "LABEL", "_AND_FILTER", ""

_QUOTES = '"“”„'
_PIECE = re.compile(
    rf"[{_QUOTES}][^{_QUOTES}]*[{_QUOTES}]|[^\W\d_]+|\d+(?:\.\d+)?|[<>=]\s*=|[^\s_]"
)
_BARE_LABEL = re.compile(r"\s*(\w+(?:['’-][^\W\d_]\w*)*)")
_FILTER_AHEAD = re.compile(r"\s*(with|without|in|that|beside|attached)\b", re.IGNORECASE)
_INNER_MARK = re.compile(r"(?<=[^\W\d_])['’-](?=[^\W\d_])")
_SAME_AS = {"≤": "<=", "≥": ">=", "==": "=", "−": "-", "–": "-", "×": "*", ".": ";"}
_SAME_AS |= {"defence": "defense", "neighbors": "neighbours"}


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


def pieces_of(text: str, columns: Collection[str]) -> list[Piece]:
    """The last is END. A word after "with" and one of `columns` is a label, quoted or not."""
    pieces, at, text = list[Piece](), 0, text.rstrip().removesuffix(".")
    while found := _PIECE.search(text, at):
        if _wants_label(text, pieces, columns) and (bare := _BARE_LABEL.match(text, at)):
            piece = Piece(LABEL, bare[1], bare.start(1))
        else:
            piece = Piece(_word(found), found[0], found.start())
        _check(piece)
        pieces.append(piece)
        at = piece.end
    return [*pieces, Piece(END, "", len(text))]


def joins_words(text: str, piece: Piece) -> bool:
    """Whether it is a mark inside a name, as in "First-strike"."""
    return bool(_INNER_MARK.match(text, piece.start))


def _wants_label(text: str, pieces: list[Piece], columns: Collection[str]) -> bool:
    last = pieces[-4:]
    return any(
        fold(text[before.end : last[-1].end]) in columns
        for before in last[:-1]
        if before.word in ("with", "without")
    )


def _word(found: re.Match[str]) -> str:
    plain = "".join(fold(found[0]).split())
    if found[0][:1] in _QUOTES and found[0][1:-1].strip():
        return LABEL
    if found[0].isascii() and found[0].isdigit():
        return NUMBER
    if plain == "and" and _FILTER_AHEAD.match(found.string, found.end()):
        return AND_FILTER
    return _SAME_AS.get(plain, plain) or found[0]


def _check(piece: Piece) -> None:
    if piece.typed in tuple(_QUOTES):
        raise piece.error("This quote is never closed.")
    is_long = len(piece.value) > len(str(MAX_STAT))
    if piece.word == NUMBER and (is_long or int(piece.value) > MAX_STAT):
        raise piece.error(f"{quoted(piece.typed)} is over the limit of {MAX_STAT:,}.")
