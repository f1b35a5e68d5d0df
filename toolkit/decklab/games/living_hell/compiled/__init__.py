"""Living Hell as compiled code. These names are the contract in `engine.verbs`."""

from decklab.games.living_hell.compiled.hidden import copy_position, resample
from decklab.games.living_hell.compiled.legal import list_actions, random_action
from decklab.games.living_hell.compiled.legal import list_actions as list_candidates
from decklab.games.living_hell.compiled.moves import apply
from decklab.games.living_hell.compiled.player.heuristic import scripted_action
from decklab.games.living_hell.compiled.state import Game, Style
from decklab.games.living_hell.compiled.turns import begin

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
