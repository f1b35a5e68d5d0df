"""The terms in which a game describes its cards and decks to those who would change them."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from decklab.errors import Problem, Severity
from decklab.model.card import Card
from decklab.model.pool import Deck


@dataclass(frozen=True)
class Odds:
    """The exact chance of something a deck builder hopes for."""

    key: str
    text: str
    chance: float


@dataclass(frozen=True)
class Portion:
    """Part of a plan for a deck: a share of its size, to be filled from some cards.

    With no share, as for cards that are not shuffled, the deck takes `count` copies from them.
    """

    cards: Sequence[Card]
    share: float = 0.0
    count: int = 1


@dataclass(frozen=True)
class Need:
    """Some cards of which a card wants at least one. Without a `vital` one, a deck is illegal."""

    helpers: Sequence[Card]
    vital: bool = False


@dataclass(frozen=True)
class Parameter:
    """A number on a card that a designer could change. `index` is its place in a text.

    `way` is 1 if more is better for the card's owner, -1 if less is, and 0 if that depends.
    """

    column: str
    label: str
    value: int
    least: int = 0
    way: int = 0
    index: int = 0


@dataclass(frozen=True)
class Clause:
    """One thing that is printed on a card, in a `wording` that leaves its numbers out.

    `way` says whether it is good to have, and each of its `numbers` is a value and its way.
    """

    wording: Hashable
    way: int = 0
    numbers: tuple[tuple[int, int], ...] = ()


def deck_problem(
    deck: Deck, code: str, message: str, card: Card | None = None, severity: Severity = "error"
) -> Problem:
    """A problem with a deck, placed at the line of the card that causes it."""
    line = deck.lines.get(card.id) if card else None
    return Problem(code, message, severity, str(deck.path or deck.name), line)
