"""Splits a text into words, numbers, signs and labels."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import category

from decklab.effects.words import Trait
from decklab.model.spelling import fold, fold_case, one_line

NUMBER, LABEL, AND_FILTER, END = "NUMBER", "LABEL", "_AND_FILTER", ""
QUOTES = '"“”„'

_PIECE = re.compile(
    rf"(?P<end>[.。]?\s*\Z)|(?P<label>[{QUOTES}][^{QUOTES}]*[{QUOTES}])|(?P<word>[^\W\d_]+)"
    r"|\d+(?:\.\d+)?|[<>=]\s*=|\S"
)
_GAP = re.compile(r"[\s_]*")
_BARE_LABEL = re.compile(r"\s*(\w+(?:['’-][^\W\d_]\w*)*)")
_JOINING_MARK = re.compile(r"(?<=[^\W\d_])['’ʼ‐‑–-](?=[^\W\d_])")
# Accents, the vowels of many scripts and unseen joiners, which `\w` does not match.
_WITHIN_WORDS = ("Mn", "Mc", "Me", "Cf")
_SAME_AS = {"≤": "<=", "≥": ">=", "==": "=", "×": "*", ".": ";", "。": ";", "、": ","}
_SAME_AS |= {"defence": "defense", "neighbors": "neighbours"}


class EffectError(ValueError):
    """Text that does not parse. `position` counts characters from 1."""

    def __init__(self, message: str, position: int) -> None:
        super().__init__(f"{message} (at character {position})")
        self.position = position


class Piece(NamedTuple):
    """`word` is what the grammar calls it. `start` counts characters from 0.

    `meaning` is a number's digits, a label's text, or the declared name that is meant.
    """

    word: str
    typed: str
    start: int
    meaning: str | Trait = ""

    @property
    def end(self) -> int:
        return self.start + len(self.typed)

    def error(self, message: str) -> EffectError:
        return EffectError(message, self.start + 1)


class Scanner:
    def __init__(self, text: str) -> None:
        self.text = self._shape = text
        if not text.isascii():
            self._shape = "".join("a" if category(c) in _WITHIN_WORDS else c for c in text)
        self._pieces: dict[int, Piece] = {}

    def piece_at(self, at: int) -> Piece:
        """The first from there on. A full stop that ends the text is part of its END."""
        if at not in self._pieces:
            piece = self._scan(at)
            while piece.typed and not piece.word:  # It cannot be seen.
                piece = self._scan(piece.end)
            self._pieces[at] = piece
        return self._pieces[at]

    def phrase_at(self, at: int) -> Iterator[Piece]:
        """The pieces up to END, without a mark that joins two words, as in "First-strike"."""
        while True:
            yield (piece := self.piece_at(at))
            if piece.word == END:
                return
            at = piece.end + bool(_JOINING_MARK.match(self._shape, piece.end))

    def bare_label_at(self, at: int) -> Piece | None:
        """A label of one word needs no quotes."""
        if not (found := _BARE_LABEL.match(self._shape, at)):
            return None
        typed = self.text[found.start(1) : found.end(1)]
        return Piece(LABEL, typed, found.start(1), typed)

    def _scan(self, at: int) -> Piece:
        gap = _GAP.match(self._shape, at)
        found = _PIECE.match(self._shape, gap.end() if gap else at)
        if not found or found.lastgroup == "end":
            return Piece(END, "", found.start() if found else at)
        typed, start = self.text[found.start() : found.end()], found.start()
        if found.lastgroup == "label" and (label := one_line(typed[1:-1])):
            return Piece(LABEL, typed, start, label)
        if typed.isascii() and typed.isdigit():
            return Piece(NUMBER, typed, start, typed.lstrip("0") or "0")
        # A sign keeps its marks, or "≠" would be "=".
        word = (found.lastgroup == "word" and fold(typed)) or fold_case(typed).replace(" ", "")
        return Piece(_SAME_AS.get(word, word), typed, start)


def words_of(name: str) -> tuple[str, ...]:
    """A name answers to its words, whatever their case and accents, and however they are joined."""
    return tuple(piece.word for piece in Scanner(name).phrase_at(0))[:-1]
