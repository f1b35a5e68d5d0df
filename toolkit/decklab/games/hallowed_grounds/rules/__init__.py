"""The rules of Hallowed Grounds. These names are the contract in `engine.rules_interface`."""

from decklab.games.hallowed_grounds.rules.hidden import imagine
from decklab.games.hallowed_grounds.rules.legal import list_actions, random_action
from decklab.games.hallowed_grounds.rules.moves import apply
from decklab.games.hallowed_grounds.rules.setup import set_up
from decklab.games.hallowed_grounds.rules.state import Board, Game, Position, Setup, View
from decklab.games.hallowed_grounds.rules.turns import begin

__all__ = [
    "Board",
    "Game",
    "Position",
    "Setup",
    "View",
    "apply",
    "begin",
    "imagine",
    "list_actions",
    "random_action",
    "set_up",
]
