"""The rules of Living Hell. These names are the contract in `engine.rules_interface`."""

from decklab.games.living_hell.rules.cards import Setup
from decklab.games.living_hell.rules.hidden import imagine
from decklab.games.living_hell.rules.legal import list_actions, random_action
from decklab.games.living_hell.rules.moves import apply
from decklab.games.living_hell.rules.setup import set_up
from decklab.games.living_hell.rules.state import Board, Game, Position, View
from decklab.games.living_hell.rules.turns import begin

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
