"""Whether two decks are of one kind."""

from decklab.games.registry import game_of
from decklab.model.pool import Deck


def shared_copies(deck: Deck, other: Deck) -> int:
    return sum(min(copies, other.counts.get(at, 0)) for at, copies in deck.counts.items())


def are_alike(deck: Deck, other: Deck) -> bool:
    """Whether the first shares half its cards with the second."""
    return 2 * shared_copies(deck, other) >= sum(deck.counts.values())


def are_akin(deck: Deck, other: Deck) -> bool:
    """Whether they are alike, or have the same colours."""
    return are_alike(deck, other) or set() != _colours_in(deck) == _colours_in(other)


def _colours_in(deck: Deck) -> set[str]:
    game = game_of(deck.pool)
    return {colour for card, _ in deck.entries() for colour in game.colours_of(card)}
