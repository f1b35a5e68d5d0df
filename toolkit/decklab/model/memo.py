"""A study packs thousands of matches, and most of them share a deck with the one before."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from decklab.model.pool import Deck

T = TypeVar("T")

_DECKS_KEPT = 256


def kept_for_recent_decks(function: Callable[[Deck], T]) -> Callable[[Deck], T]:
    """Like `lru_cache`, but by identity: to compare two decks is to compare their whole pools."""
    known: dict[int, tuple[Deck, T]] = {}

    @wraps(function)
    def remembered(deck: Deck) -> T:
        if not (found := known.get(id(deck))):
            if len(known) >= _DECKS_KEPT:
                known.clear()
            found = known[id(deck)] = deck, function(deck)
        return found[1]

    return remembered
