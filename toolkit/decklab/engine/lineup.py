"""The decks of a match: their slots, the order they sit in, and their shuffles."""

from itertools import permutations
from math import factorial
from typing import Annotated

from decklab.engine.dice import substream, top_bits
from decklab.jit.kernels import inline, kernel
from decklab.jit.native import count_if_above
from decklab.jit.records import I16, I32, U8, U64, Array, List, Record
from decklab.model.limits import MAX_DECK_SIZE
from decklab.rulebook.limits import MAX_SEATS

MAX_DECK_CARDS = MAX_DECK_SIZE + 4  # With room for cards that start in play.
Library = Annotated[Array[I16], MAX_DECK_CARDS]
"""Cards in order, the top one last."""

_POSITION_BITS = 7
_KEY_BITS = 24
_LANES = 64  # So many keys are ranked at once. LLVM needs a power of two to keep them in vectors.


class DeckSlots(Record):
    """A deck's shuffled cards. The copy at index i is of `cards[i]` and lies in slot `slots[i]`.

    A slot's key in a game does not depend on the rest of the deck. Two decks that share most of
    their slots are therefore dealt nearly the same games, which is what pairing rests on.
    """

    size: U8
    cards: Library
    slots: Annotated[Array[U8], MAX_DECK_CARDS]
    # The deck's distinct cards have the numbers from `first` on, and so many `copies` each.
    copies: Annotated[Array[U8], MAX_DECK_CARDS]
    first: I16
    distinct: U8


class ChangedSlots(Record):
    """Those in which two decks differ. Maybe they `are_all_filled` in both."""

    are_all_filled: bool
    slots: Annotated[List[U8], 2 * MAX_DECK_CARDS]


class _Keys(Record):
    keys: Annotated[Array[I32], MAX_DECK_CARDS + _LANES]


class _Ranks(Record):
    ranks: Annotated[Array[I32], _LANES]


class Lineup(Record):
    """`seatings` holds every order the players can sit in. Games go through them in rotation."""

    seed: U64
    seating_count: U8
    seatings: Annotated[Array[U8], factorial(MAX_SEATS) * MAX_SEATS]
    decks: Annotated[Array[DeckSlots], MAX_SEATS]


def seatings(players: int) -> list[tuple[int, ...]]:
    return list(permutations(range(players)))


@inline
def _key_of(stream: U64, slot: int) -> int:
    return top_bits(substream(stream, slot), _KEY_BITS)


@kernel
def count_above(deck: DeckSlots, stream: U64, slot: int) -> int:
    """The cards that are dealt above a slot, be it filled or not."""
    key, count = _key_of(stream, slot), 0
    for index in range(deck.size):
        count += _key_of(stream, deck.slots[index]) > key
    return count


@kernel
def shuffle_slots(deck: DeckSlots, stream: U64, library: Library) -> None:
    """Deal a library in the order of one random key for each slot."""
    keys = _Keys().keys
    for index in range(deck.size):
        key = _key_of(stream, deck.slots[index])
        keys[index] = key << _POSITION_BITS | index  # The index makes every key distinct.
    # Counting the smaller keys takes more comparisons than a sort, but no branch on any of them.
    for start in range(0, deck.size, _LANES):
        ranks = _Ranks().ranks
        for index in range(deck.size):
            count_if_above(ranks, keys, start, keys[index])
        for index in range(start, min(start + _LANES, deck.size)):
            library[ranks[index - start]] = deck.cards[index]
