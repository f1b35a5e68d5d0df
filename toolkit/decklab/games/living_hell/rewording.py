"""Keeps a card's texts right when a card that they name is renamed, or is no longer there."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise

from decklab.games.living_hell.card_checks import check_card
from decklab.games.living_hell.card_types import TOKEN, labels_asked_by, tokens_named_by
from decklab.games.living_hell.effects.scanner import AND_FILTER, END, LABEL, Piece, pieces_of
from decklab.model.card import Card
from decklab.model.spelling import fold

_COLUMNS = ("effect", "requires")


def with_names(card: Card, names: Mapping[str, str]) -> dict[str, str]:
    texts: dict[str, str] = {}
    for column in _COLUMNS if tokens_named_by(card) or labels_asked_by(card) else ():
        text = card.text(column)
        for before, piece in reversed(list(pairwise(pieces_of(text)))):
            if piece.word == LABEL and before.word != "tag" and fold(piece.value) in names:
                name = names[fold(piece.value)]
                if not set(name) & set('"“”„'):  # A text has no way to write such a name.
                    text = texts[column] = f'{text[: piece.start]}"{name}"{text[piece.end :]}'
    return texts


def without_lacking(card: Card, pool: Sequence[Card]) -> dict[str, str]:
    """Each text loses the least that leaves it sound: a filter, a step, an ability, or all."""
    known = {
        "tag": {fold(tag) for other in pool for tag in other.tag_names},
        "name": {fold(other.name) for other in pool},
    }
    tokens = {fold(other.name) for other in pool if other.type == TOKEN}

    def is_lacking(before: Piece, piece: Piece) -> bool:
        return piece.word == LABEL and fold(piece.value) not in known.get(before.word, tokens)

    texts: dict[str, str] = {}
    for column in _COLUMNS:
        while (shorter := _shortened(card, column, is_lacking)) is not None:
            card, texts[column] = card.with_value(column, shorter), shorter
    return texts


def _shortened(card: Card, column: str, is_lacking: Callable[[Piece, Piece], bool]) -> str | None:
    text = card.text(column)
    pieces = list(pieces_of(text))
    at = next((n for n, pair in enumerate(pairwise(pieces), 1) if is_lacking(*pair)), None)
    if at is None:
        return None
    for first, last in _spans(pieces, at):
        kept, rest = text[: pieces[first - 1].end if first else 0], text[pieces[last].end :]
        shorter = (kept + (rest.lstrip() if kept.endswith("(") else rest)).strip()
        if all(fault.severity != "error" for fault in check_card(card.with_value(column, shorter))):
            return shorter
    return ""


def _spans(pieces: Sequence[Piece], at: int) -> Iterator[tuple[int, int]]:
    """Ever longer runs of pieces around one, each with a separator."""
    words = [piece.word for piece in pieces]
    if words[at - 2] == "without":
        yield at - 2 - (words[at - 3] == AND_FILTER), at
        yield at - 2, at + 1
    for separator, bounds in (",", ",:;()"), ("and", ["and"]), (";", ";"):
        edges = [-1, *(n for n, word in enumerate(words) if word == END or word in tuple(bounds))]
        before, after = next(pair for pair in pairwise(edges) if pair[0] < at < pair[1])
        if separator == "and" and ":" in words:
            continue  # Only a requirement is a list of such parts.
        if before >= 0 and words[before] == separator:
            yield before, after - 1
        elif words[after] == separator:
            yield before + 1, after
