"""The tokens that come with a deck: cards that it does not hold, and that its cards create."""

from decklab.model.card import Card
from decklab.model.pool import Deck
from decklab.model.spelling import fold


def tokens_of(deck: Deck) -> list[Card]:
    """With those that its tokens create in turn, in order of id."""
    pool, found = deck.pool, dict[str, Card]()
    makers = [card for card, _ in deck.entries()] if pool._tokens else []
    for maker in makers:
        for name in map(fold, pool.schema.tokens_of(maker)):
            if name not in found:
                found[name] = pool._tokens[name]
                makers.append(found[name])
    return sorted(found.values(), key=lambda token: token.id)
