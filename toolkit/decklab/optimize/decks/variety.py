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
    unlike: list[Deck] = []
    for deck, score in sorted(scored, key=lambda at: -at[1]):
        is_new = not any(are_alike(deck, at) or are_alike(at, deck) for at in unlike)
        if is_new and score >= WORTH_PLAYING:
            unlike.append(deck)
    held = sum(any(card.id in deck.counts for deck in unlike) for card in cards)
    return Variety([deck.name for deck in unlike], held, len(cards))
