"""The compiled half of the game contract.

Each game has a module with these names. The play loop and the search are written once against
this one, and compiled for a game with that game's module in its place.
"""

from typing import Annotated

from decklab.engine.actions import Actions
from decklab.engine.dice import Dice
from decklab.engine.records import Array, Record
from decklab.engine.tabletop import MAX_PLAYERS, Seat, Tabletop


class Game(Tabletop):
    """A whole game in one record: its rules, its cards and the position."""

    players: Annotated[Array[Seat], MAX_PLAYERS]


class Style(Record):
    """The weights by which a game's scripted player judges its moves."""

    weight: float


def begin(game: Game) -> None:
    """Clear the table, draw opening hands from the shuffled libraries, and start `to_move`."""
    raise NotImplementedError


def list_actions(game: Game, actions: Actions) -> None:
    """Offer every legal action of the player to move, who need not be the player on turn."""
    raise NotImplementedError


def apply(game: Game, action: int) -> None:
    """Take a legal action and play on to the next decision, or to the end."""
    raise NotImplementedError


def random_action(game: Game, dice: Dice) -> int:
    """A uniform draw from the legal actions."""
    raise NotImplementedError


def scripted_action(game: Game, style: Style, dice: Dice) -> int:
    """A sound move, chosen from what the player to move can see."""
    raise NotImplementedError


def list_candidates(game: Game, actions: Actions) -> None:
    """Offer the legal actions that are worth a search's time."""
    raise NotImplementedError


def resample(game: Game, dice: Dice) -> None:
    """Deal anew what the player to move cannot see. The old deal must not show in the new."""
    raise NotImplementedError


def copy_position(target: Game, source: Game) -> None:
    """Copy what play can change between two records of the same match."""
    raise NotImplementedError
