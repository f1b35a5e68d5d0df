"""The compiled half of the game contract: the names that each game's `rules` package must have.

The play loop and the players are written once against this module, and specialised for a game by
putting its `rules` in this one's place. A game's records extend these with fields of their own.
"""

from collections.abc import Sequence
from typing import Annotated

from decklab.engine.actions import Actions
from decklab.engine.dice import Dice
from decklab.engine.state import MAX_CARDS, MAX_PLAYERS, BaseBoard, BasePlayer, BaseRules
from decklab.engine.zones import BaseHand, Library
from decklab.jit.records import Array, Bundle, List, Record
from decklab.model.pool import Deck


class Card(Record):
    """A card as printed."""


class Setup(Record):
    """All that is fixed for a match."""

    rules: BaseRules
    cards: Annotated[List[Card], MAX_CARDS]


class Board(BaseBoard):
    """The part of a position that everyone can see."""

    players: Annotated[Array[BasePlayer], MAX_PLAYERS]


class Position(Record):
    """All that play changes. A hand is seen by its owner alone, and a library by nobody.

    `chance` is for the rules to roll during play. It is a stream of its own, so no roll moves a
    deal.
    """

    chance: Dice
    board: Board
    hands: Annotated[Array[BaseHand], MAX_PLAYERS]
    libraries: Annotated[Array[Library], MAX_PLAYERS]


class Public(Bundle):
    """What all players know."""

    setup: Setup
    board: Board


class View(Public):
    """What the player to move knows. Players get nothing else, so none can cheat."""

    hand: BaseHand


class Game(Public):
    """Everything, which only the rules get."""

    position: Position


def set_up(decks: Sequence[Deck]) -> Setup:
    """Write down the first deck's rule options, and every deck's cards. Not a kernel."""
    raise NotImplementedError


def begin(game: Game) -> None:
    """Set out a blank board, draw opening hands from the libraries, and start `to_move`."""
    raise NotImplementedError


def list_actions(view: View, actions: Actions) -> None:
    """Offer every legal action of the player to move, who need not be the player on turn."""
    raise NotImplementedError


def random_action(view: View, dice: Dice) -> int:
    """A uniform draw from the legal actions."""
    raise NotImplementedError


def apply(game: Game, action: int) -> None:
    """Take a legal action and play on to the next decision, or to the end, telling each event."""
    raise NotImplementedError


def imagine(view: View, position: Position, dice: Dice) -> None:
    """Fill a blank position with one that fits the view, dealing the unseen cards at random."""
    raise NotImplementedError
