"""The places in a half-typed text at which a word may begin, and the words that fit there."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from decklab.effects.grammar import Grammar
from decklab.effects.names import Names
from decklab.effects.scanner import END, Piece, Scanner

_MOST_TRIES, _MOST_STATES = 5_000, 400
_LONGEST_PHRASE = 80


class Opening(NamedTuple):
    """`words` are the grammar's own, or its names for sorts. A label is one of that `column`."""

    start: int
    words: frozenset[str]
    column: str


def openings(text: str, start: str, names: Names) -> list[Opening]:
    """Those near the end of the text, in order, in every way that it can be read so far."""
    return sorted(dict.fromkeys(_reader().openings(text, start, names)), key=lambda at: at.start)


class _Reader(Grammar):
    def openings(self, text: str, start: str, names: Names) -> Iterator[Opening]:
        scanner, seen = Scanner(text), set[tuple[int, tuple[int, ...]]]()
        waiting: list[tuple[Piece, tuple[int, ...]]] = [
            (Piece(END, "", 0), (self._table.start_states[start],))
        ]
        while waiting and len(seen) < _MOST_TRIES:
            last, states = waiting.pop()
            if (last.end, states) in seen or len(states) > _MOST_STATES:
                continue
            seen.add((last.end, states))
            rest = text[last.end :]
            if len(begun := rest.lstrip()) <= _LONGEST_PHRASE:
                column = str(last.meaning) if last.word == "COLUMN" else ""
                yield Opening(len(text) - len(begun), frozenset(self._acceptable(states)), column)
            pieces = [at for at in self._readings(scanner, last, names) if at.word != END]
            if not begun and "\n" in rest:
                pieces.append(Piece(";", rest, last.end))
            waiting += ((at, after) for at in pieces if (after := self._after(states, at.word)))


@cache
def _reader() -> _Reader:
    return _Reader()
