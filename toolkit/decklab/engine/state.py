"""What every game's rules, board and players begin with.

The distinct cards of a match are numbered from 0, deck after deck and in order of id, so a number
means the same card on every side. A player's place is their deck's place among the arguments,
whoever starts.
"""

from typing import Annotated

from decklab.jit.records import I8, I32, I64, U8, Array, Record
from decklab.model.limits import MAX_DECK_SIZE

MAX_PLAYERS = 3
MAX_DECK_CARDS = MAX_DECK_SIZE + 4  # With room for cards that start in play.
MAX_CARDS = MAX_PLAYERS * MAX_DECK_CARDS

# Values of `winner` that are not a player.
PLAYING, TIE, UNFINISHED = -1, -2, -3

Copies = Annotated[Array[U8], MAX_CARDS]
"""How many there are of each card, by number."""


class BaseRules(Record):
    seats: U8
    opening_hand: U8


class BasePlayer(Record):
    """What everyone can see of a player.

    `unseen` is what a card counter knows: their cards that are in library, in hand or face down.
    """

    life: I64
    place: U8
    hand_size: U8
    library_size: U8
    unseen: Copies


class BaseBoard(Record):
    """`after[p]` is who sits after player p."""

    turn: I32
    to_move: U8
    winner: I8
    ending: U8
    after: Annotated[Array[U8], MAX_PLAYERS]
