"""Hands and libraries, and moving cards between them."""

from typing import Annotated

from decklab.engine.dice import Dice, roll
from decklab.engine.state import MAX_DECK_CARDS, BasePlayer, Copies
from decklab.jit.kernels import inline, kernel
from decklab.jit.native import if_else
from decklab.jit.records import I16, Array, List, Record

Library = Annotated[Array[I16], MAX_DECK_CARDS]
"""Cards in order, the top one last. Its owner's `library_size` says how many."""


class Heap(Record):
    """Cards in no order. Copies of a card are one choice, so each card is listed once."""

    choices: Annotated[List[I16], MAX_DECK_CARDS]
    copies: Copies


class BaseHand(Heap):
    """With the copies of each card that were drawn in this game, and how many were then played."""

    drawn: Copies
    played: Copies


@inline
def add_to_heap(heap: Heap, number: int) -> None:
    # Written without a branch: whether a drawn card is new is a coin toss to the processor.
    heap.choices[heap.choices.count] = number
    heap.choices.count += heap.copies[number] == 0
    heap.copies[number] += 1


@inline
def take_from_heap(heap: Heap, choice: int) -> int:
    number = heap.choices[choice]
    heap.copies[number] -= 1
    gone = heap.copies[number] == 0
    heap.choices[choice] = if_else(gone, heap.choices[heap.choices.count - 1], number)
    heap.choices.count -= gone
    return number


@inline
def take_top(player: BasePlayer, library: Library) -> int:
    player.library_size -= 1
    return library[player.library_size]


@inline
def draw(player: BasePlayer, library: Library, hand: BaseHand) -> None:
    number = take_top(player, library)
    add_to_heap(hand, number)
    player.hand_size += 1
    hand.drawn[number] += 1


@inline
def take_from_hand(player: BasePlayer, hand: BaseHand, choice: int) -> int:
    number = take_from_heap(hand, choice)
    player.hand_size -= 1
    player.unseen[number] -= 1
    return number


@inline
def play_from_hand(player: BasePlayer, hand: BaseHand, choice: int) -> int:
    number = take_from_hand(player, hand, choice)
    hand.played[number] += 1
    return number


# Imagining the cards that a player cannot see.


@kernel
def gather_unseen(player: BasePlayer, known: Heap, cards: int, library: Library) -> None:
    """Make a library of a player's unseen cards, less the known ones, in order of number."""
    player.library_size = 0
    for number in range(cards):
        for _ in range(player.unseen[number] - known.copies[number]):
            library[player.library_size] = number
            player.library_size += 1


@kernel
def shuffle(player: BasePlayer, library: Library, dice: Dice) -> None:
    for index in range(1, player.library_size):
        other = roll(dice, index + 1)
        library[index], library[other] = library[other], library[index]


@kernel
def refill_hand(player: BasePlayer, library: Library, hand: BaseHand) -> None:
    """Deal a blank hand as many cards as its owner is seen to hold."""
    for _ in range(player.hand_size):
        add_to_heap(hand, take_top(player, library))
