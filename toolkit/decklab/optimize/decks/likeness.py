"""Whether two decks are of one kind."""

from decklab.model.pool import Deck


def shared_copies(deck: Deck, other: Deck) -> int:
    return sum(min(copies, other.counts.get(at, 0)) for at, copies in deck.counts.items())


def are_alike(deck: Deck, other: Deck) -> bool:
    """Whether the first shares half its cards with the second."""
    return 2 * shared_copies(deck, other) >= sum(deck.counts.values())
