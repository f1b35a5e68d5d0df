"""The scripted player. These names are the contract in `players.script_interface`."""

from decklab.games.living_hell.heuristic.decisions import scripted_action
from decklab.games.living_hell.heuristic.memory import Memory, Notes, new_memory
from decklab.games.living_hell.rules.legal import list_actions as list_candidates

__all__ = ["Memory", "Notes", "list_candidates", "new_memory", "scripted_action"]
