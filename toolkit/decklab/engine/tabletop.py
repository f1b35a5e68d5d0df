"""What every game's state begins with: players, hands, libraries and whose move it is.

A `kind` is a card's index among the distinct cards of its owner's deck, in order of id.
A player's index is their deck's place among the arguments, whoever starts.
"""

from typing import Annotated

from decklab.engine.compiling import inline, kernel
from decklab.engine.dice import Dice, roll
from decklab.engine.records import I8, I32, I64, U8, Array, Record
from decklab.model.limits import MAX_DECK_SIZE

MAX_PLAYERS = 3
MAX_KINDS = MAX_DECK_SIZE + 4  # Room for cards that start in play, up to a whole number of words.

# Values of `winner` that are not a player.
PLAYING, TIE, UNFINISHED = -1, -2, -3


class Pile(Record):
    """Cards in order, the top one last."""

    count: U8
    cards: Annotated[Array[U8], MAX_KINDS]


class Hand(Record):
    """Copies of one card are one choice, so a hand lists each kind once and counts its copies."""

    count: U8
    choices: U8
    kinds: Annotated[Array[U8], MAX_KINDS]
    copies: Annotated[Array[U8], MAX_KINDS]


class Usage(Record):
    """For each kind, how many copies were drawn in this game and how many of those were played."""

    drawn: Annotated[Array[U8], MAX_KINDS]
    played: Annotated[Array[U8], MAX_KINDS]


class Seat(Record):
    """The start of a game's `Player` record."""

    life: I64
    hand: Hand
    library: Pile
    usage: Usage


class Tabletop(Record):
    """The start of a game's `Game` record. `after[p]` is who sits after player p."""

    turn: I32
    seats: U8
    opening_hand: U8
    to_move: U8
    winner: I8
    ending: U8
    after: Annotated[Array[U8], MAX_PLAYERS]


@inline
def put_on(pile: Pile, kind: int) -> None:
    pile.cards[pile.count] = kind
    pile.count += 1


@inline
def take_top(pile: Pile) -> int:
    pile.count -= 1
    return pile.cards[pile.count]


@kernel
def take_at(pile: Pile, index: int) -> int:
    kind = pile.cards[index]
    pile.count -= 1
    for position in range(index, pile.count):
        pile.cards[position] = pile.cards[position + 1]
    return kind


@inline
def add_to_hand(hand: Hand, kind: int) -> None:
    # Written without a branch: whether a drawn card is new is a coin toss to the processor.
    hand.kinds[hand.choices] = kind
    hand.choices += hand.copies[kind] == 0
    hand.copies[kind] += 1
    hand.count += 1


@inline
def take_from_hand(hand: Hand, choice: int) -> int:
    kind = hand.kinds[choice]
    hand.count -= 1
    hand.copies[kind] -= 1
    gone = hand.copies[kind] == 0
    hand.kinds[choice] = hand.kinds[hand.choices - 1] if gone else kind
    hand.choices -= gone
    return kind


@inline
def draw(library: Pile, hand: Hand, usage: Usage) -> None:
    kind = take_top(library)
    add_to_hand(hand, kind)
    usage.drawn[kind] += 1


@inline
def play_from_hand(hand: Hand, usage: Usage, choice: int) -> int:
    kind = take_from_hand(hand, choice)
    # A copy that returns to hand and is played again still counts once.
    usage.played[kind] += usage.played[kind] < usage.drawn[kind]
    return kind


@kernel
def clear_hand(hand: Hand, usage: Usage) -> None:
    hand.count = hand.choices = 0
    for kind in range(MAX_KINDS):
        hand.copies[kind] = usage.drawn[kind] = usage.played[kind] = 0


@kernel
def return_hand(hand: Hand, library: Pile) -> None:
    while hand.count:
        put_on(library, take_from_hand(hand, 0))


@kernel
def sort_pile(pile: Pile) -> None:
    """Put a pile in order of kind, so that nothing of its old order can show through a shuffle."""
    for index in range(1, pile.count):
        kind, position = pile.cards[index], index
        while position and pile.cards[position - 1] > kind:
            pile.cards[position] = pile.cards[position - 1]
            position -= 1
        pile.cards[position] = kind


@kernel
def shuffle_pile(pile: Pile, dice: Dice) -> None:
    for index in range(1, pile.count):
        other = roll(dice, index + 1)
        pile.cards[index], pile.cards[other] = pile.cards[other], pile.cards[index]
