"""How many kinds of deck are worth playing in a field, and how many cards they use."""

from collections.abc import Sequence
from dataclasses import dataclass

from decklab.model.card import Card
from decklab.model.pool import Deck
from decklab.optimize.decks.likeness import are_alike

WORTH_PLAYING = 0.45


@dataclass(frozen=True)
class Variety:
    """No two of the `decks` are alike. Between them they hold `cards` of the `pool_cards`."""

    decks: Sequence[str]
    cards: int
    pool_cards: int


def variety_of(scored: Sequence[tuple[Deck, float]], cards: Sequence[Card]) -> Variety:
    """From each deck's score against the best that players could bring."""
    worthy = [
        deck for deck, score in sorted(scored, key=lambda at: -at[1]) if score >= WORTH_PLAYING
    ]

    def held_by(decks: Sequence[Deck]) -> int:
        return sum(any(card.id in deck.counts for deck in decks) for card in cards)

    # A deck in the middle may be like two that are unlike each other, so each is tried first.
    groups = (_unlike([first, *worthy]) for first in worthy)
    widest = max(groups, key=lambda group: (len(group), held_by(group)), default=[])
    return Variety([deck.name for deck in widest], held_by(widest), len(cards))


def _unlike(decks: Sequence[Deck]) -> list[Deck]:
    chosen: list[Deck] = []
    for deck in decks:
        if not any(are_alike(deck, at) or are_alike(at, deck) for at in chosen):
            chosen.append(deck)
    return chosen
