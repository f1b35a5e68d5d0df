"""Hallowed Grounds as compiled code. These names are the contract in `engine.verbs`."""

from decklab.games.hallowed_grounds.compiled.candidates import list_candidates
from decklab.games.hallowed_grounds.compiled.heuristic import scripted_action
from decklab.games.hallowed_grounds.compiled.hidden import copy_position, resample
from decklab.games.hallowed_grounds.compiled.legal import list_actions, random_action
from decklab.games.hallowed_grounds.compiled.moves import apply
from decklab.games.hallowed_grounds.compiled.state import Game, Style
from decklab.games.hallowed_grounds.compiled.turns import begin

__all__ = [
    "Game",
    "Style",
    "apply",
    "begin",
    "copy_position",
    "list_actions",
    "list_candidates",
    "random_action",
    "resample",
    "scripted_action",
]
