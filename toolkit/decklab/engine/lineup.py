"""Who plays a match: each deck's slots and agent, the order they sit in, and their shuffles."""

from itertools import permutations
from math import factorial
from typing import Annotated

import numpy as np

from decklab.engine.compiling import kernel
from decklab.engine.dice import Dice, substream
from decklab.engine.native import LANES, count_below
from decklab.engine.records import I8, I32, I64, U8, U64, Array, Record
from decklab.engine.tabletop import MAX_KINDS, MAX_PLAYERS, Pile

RANDOM, SCRIPTED, SEARCH = range(3)

_POSITION_BITS = 7
_KEY_BITS = 24
_LAST_KEY = (1 << 31) - 1


class Entrant(Record):
    """A deck and its agent. The copy at index i is of `kinds[i]` and lies in slot `slots[i]`.

    A slot's key in a game does not depend on the rest of the deck. Two decks that share most of
    their slots are therefore dealt nearly the same games, which is what pairing rests on.
    """

    agent: U8
    iterations: I64
    count: U8
    kinds: Annotated[Array[U8], MAX_KINDS]
    slots: Annotated[Array[U8], MAX_KINDS]
    distinct: U8
    copies: Annotated[Array[I8], MAX_KINDS]
    dice: Dice
    keys: Annotated[Array[I32], MAX_KINDS + LANES]


class Lineup(Record):
    """`seatings` holds every order the players can sit in. Games go through them in rotation."""

    seed: U64
    seating_count: U8
    seatings: Annotated[Array[U8], factorial(MAX_PLAYERS) * MAX_PLAYERS]
    entrants: Annotated[Array[Entrant], MAX_PLAYERS]


def seatings(players: int) -> list[tuple[int, ...]]:
    return list(permutations(range(players)))


@kernel
def shuffle_slots(entrant: Entrant, stream: U64, library: Pile) -> None:
    """Deal a library in the order of one random key for each slot."""
    keys = entrant.keys
    padded = (entrant.count + LANES - 1) // LANES * LANES
    for index in range(entrant.count):
        key = np.int64(substream(stream, entrant.slots[index]) >> np.uint64(64 - _KEY_BITS))
        keys[index] = int(key) << _POSITION_BITS | index  # The index makes every key distinct.
    for index in range(entrant.count, padded):
        keys[index] = _LAST_KEY
    # Counting the smaller keys takes more comparisons than a sort, but no branch on any of them.
    for index in range(entrant.count):
        rank = 0
        for start in range(0, padded, LANES):
            rank += count_below(keys, start, keys[index])
        library.cards[rank] = entrant.kinds[index]
    library.count = entrant.count
