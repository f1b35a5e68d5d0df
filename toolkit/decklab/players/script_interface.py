"""What a game's `heuristic` package must have: a player written by hand for that game.

A game need not have one. This module then stands in as it is, and plays at random.
"""

from collections.abc import Mapping, Sequence

from decklab.engine.actions import Actions
from decklab.engine.dice import Dice
from decklab.engine.rules_interface import View, list_actions, random_action
from decklab.jit.kernels import kernel
from decklab.jit.records import Record
from decklab.model.pool import Deck


class Notes(Record):
    """What is carried from one decision to the next. Each game begins with blank notes."""

    unused: bool


class Memory(Record):
    """One player's own: their notes, their style, and what they make of the cards."""

    notes: Notes


def new_memory(style: Mapping[str, float], decks: Sequence[Deck]) -> Memory:
    """What a player of some style knows before a match."""
    return Memory()


@kernel
def scripted_action(view: View, memory: Memory, dice: Dice) -> int:
    """A sound move."""
    return random_action(view, dice)


@kernel
def list_candidates(view: View, actions: Actions) -> None:
    """Offer the legal actions that are worth a search's time."""
    list_actions(view, actions)
