"""Rules in Python: the names that a `game.py` imports. docs/python-rules.md is their manual."""

from decklab.authoring.declaring import Chosen, Lane, Mine, Theirs, game
from decklab.authoring.views import Card, Player

__all__ = ["Card", "Chosen", "Lane", "Mine", "Player", "Theirs", "game"]
