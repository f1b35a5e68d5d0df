"""Keeps a text right when a card that it names is renamed, or is no longer there."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from decklab.effects.lacking import TOKEN, Known
from decklab.effects.names import Names
from decklab.effects.scanner import AND_FILTER, END, LABEL, Piece, pieces_of
from decklab.effects.words import NAME, TAG
from decklab.model.spelling import fold


def renamed(text: str, new: Mapping[str, str], names: Names) -> str:
    """`new` are by the folded old names."""
    pieces, labels = _labels(text, names)
    for at, (column, _) in reversed(labels.items()):
        piece = pieces[at]
        name = new.get(fold(piece.value)) if column in (TOKEN, NAME) else None
        if name and not set(name) & set('"“”„'):  # A text has no way to write such a name.
            text = f'{text[: piece.start]}"{name}"{text[piece.end :]}'
    return text


def without_lacking(text: str, known: Known, names: Names, is_sound: Callable[[str], bool]) -> str:
    """It loses the least that leaves it sound: a filter, a step, an ability, or all."""
    while True:
        pieces, labels = _labels(text, names)
        lacking = (
            at for at, (column, _) in labels.items() if not known.has(column, pieces[at].value)
        )
        if (at := next(lacking, None)) is None:
            return text
        cuts = (_without(text, pieces, *span) for span in _spans(pieces, labels[at][1], at))
        text = next(filter(is_sound, cuts), "")


def _labels(text: str, names: Names) -> tuple[list[Piece], dict[int, tuple[str, int]]]:
    """The pieces, and for each that is a label, its column and where its filter starts."""
    columns = {fold(column): column for column in (TAG, NAME, *names.labels)}
    pieces, start = pieces_of(text, columns), 0
    labels: dict[int, tuple[str, int]] = {}
    for at, piece in enumerate(pieces):
        start = at if piece.word in ("with", "without") else start
        if piece.word == LABEL:
            column = columns.get(fold(text[pieces[start].end : piece.start]), TOKEN)
            labels[at] = column, start if column else at
    return pieces, labels


def _without(text: str, pieces: Sequence[Piece], first: int, last: int) -> str:
    kept, rest = text[: pieces[first - 1].end if first else 0], text[pieces[last].end :]
    return (kept + (rest.lstrip() if kept.endswith("(") else rest)).strip()


def _spans(pieces: Sequence[Piece], start: int, at: int) -> Iterator[tuple[int, int]]:
    """Ever longer runs of pieces around one, each with a separator."""
    words = [piece.word for piece in pieces]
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
