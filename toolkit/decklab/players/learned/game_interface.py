"""What a game's `learning` package must have, for the learned player to play that game.

A game need not have one. This module then stands in as it is, and no agent is given a network.
"""

from collections.abc import Sequence

from decklab.engine.actions import Actions
from decklab.engine.dice import Dice
from decklab.engine.rules_interface import Board, View
from decklab.jit.kernels import kernel
from decklab.jit.records import Record
from decklab.model.pool import Deck
from decklab.players.learned.features import FeatureNames, Features
from decklab.players.script_interface import Memory, scripted_action

FEATURES = FeatureNames()
PLANS = 1
"""A plan is a way for the script to play a turn. So many are tried first. 0 is the usual one."""
ROLLOUTS_PER_EFFORT = 1.0
"""Set so that `learned:N` takes about N times as long as `learned`."""


class Traits(Record):
    """What the cards and decks of a match are, in the terms that features use."""

    unused: bool


def traits_of(decks: Sequence[Deck]) -> Traits:
    return Traits()


@kernel
def describe(view: View, seat: int, traits: Traits, features: Features) -> int:
    """Note what holds for the player whose hand is in the view, as a turn begins.

    Returns the network's output to use: 0 if it is their own turn, else 1.
    """
    return 0


@kernel
def unpack(traits: Traits, pack: int, features: Features) -> None:
    """Note each of the features that a pack stands for."""


@kernel
def planned_action(view: View, memory: Memory, plan: int, dice: Dice) -> int:
    """The script's move under one of its plans."""
    return scripted_action(view, memory, dice)


@kernel
def plan_without(view: View, planned: int, plan: int) -> int:
    """A plan like this one that never makes the planned move, or this one if there is none."""
    return plan


@kernel
def is_worth_trying(plan: int, view: View, usual: Board) -> bool:
    """Whether a plan could do better than the usual one, which leaves that board."""
    return False


@kernel
def list_alternatives(
    view: View, memory: Memory, planned: int, thorough: bool, actions: Actions
) -> None:
    """Offer the moves worth trying in place of the planned one. None if it needs no thought."""


@kernel
def count_waste(view: View, memory: Memory, after: Board) -> int:
    """The plain slips in a turn that leaves that board. Each may be too small for the network."""
    return 0


@kernel
def may_be_surprised(view: View) -> bool:
    """Whether cards that the player cannot see may change how this turn ends."""
    return False
