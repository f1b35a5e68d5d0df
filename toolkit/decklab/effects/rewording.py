"""Keeps a text right when a card that it names is renamed, or is no longer there."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from decklab.effects.lacking import TOKEN, Known
from decklab.effects.names import Names
from decklab.effects.parser import pieces_of
from decklab.effects.scanner import AND_FILTER, END, LABEL, QUOTES, Piece
from decklab.effects.words import NAME
from decklab.errors import Problem
from decklab.model.card import Card
from decklab.model.spelling import fold

_COLUMNS = ("effect", "requires")


def with_names(card: Card, new: Mapping[str, str], names: Names) -> dict[str, str]:
    """The texts that have those names, by column. `new` are by the folded old names."""
    texts: dict[str, str] = {}
    for column in _COLUMNS:
        text = card.text(column)
        pieces = pieces_of(text, names, column) if text else []
        for at, asked, label in reversed(_labels(pieces)):
            name = new.get(fold(label)) if asked in (TOKEN, NAME) else None
            if name and not set(name) & set(QUOTES):  # A text has no way to write such a name.
                piece = pieces[at]
                text = texts[column] = f'{text[: piece.start]}"{name}"{text[piece.end :]}'
    return texts


def without_lacking(
    card: Card, known: Known, names: Names, check: Callable[[Card], Iterable[Problem]]
) -> dict[str, str]:
    """Each text loses the least that leaves it sound: a filter, a step, an ability, or all."""
    texts: dict[str, str] = {}
    for column in _COLUMNS:
        while text := card.text(column):
            pieces = pieces_of(text, names, column)
            if not (lacking := [at for at, *asked in _labels(pieces) if not known.has(*asked)]):
                break
            cuts = (_without(text, pieces, *span) for span in _spans(pieces, lacking[0]))
            shorter = (card.with_value(column, cut) for cut in cuts)
            sound = (at for at in shorter if all(fault.severity != "error" for fault in check(at)))
            card = next(sound, card.with_value(column, ""))
            texts[column] = card.text(column)
    return texts


def _labels(pieces: Sequence[Piece]) -> list[tuple[int, str, str]]:
    """Where each stands, the column that it is looked for in, and its text."""
    return [
        (at, str(before.meaning) if before.word == "COLUMN" else TOKEN, str(piece.meaning))
        for at, (before, piece) in enumerate(pairwise(pieces), 1)
        if piece.word == LABEL
    ]


def _without(text: str, pieces: Sequence[Piece], first: int, last: int) -> str:
    kept, rest = text[: pieces[first - 1].end if first else 0], text[pieces[last].end :]
    return (kept + (rest.lstrip() if kept.endswith("(") else rest)).strip()


def _spans(pieces: Sequence[Piece], at: int) -> Iterator[tuple[int, int]]:
    """Ever longer runs of pieces around one, each with a separator."""
    words, start = [piece.word for piece in pieces], at - 2
    if words[start] == "without":
        yield start - (words[start - 1] == AND_FILTER), at
        yield start, at + 1
    for separator, bounds in (",", ",:;()"), ("and", ["and"]), (";", ";"):
        edges = [-1, *(n for n, word in enumerate(words) if word == END or word in tuple(bounds))]
        before, after = max(n for n in edges if n < at), min(n for n in edges if n > at)
        if separator == "and" and ":" in words:
            continue  # Only a requirement is a list of such parts.
        if before >= 0 and words[before] == separator:
            yield before, after - 1
        elif words[after] == separator:
            yield before + 1, after
