"""The scripted player. These names are the contract in `players.script_interface`."""

from decklab.games.hallowed_grounds.heuristic.candidates import list_candidates
from decklab.games.hallowed_grounds.heuristic.decisions import scripted_action
from decklab.games.hallowed_grounds.heuristic.memory import Memory, Notes, new_memory

__all__ = ["Memory", "Notes", "list_candidates", "new_memory", "scripted_action"]
