"""Enough games to run every part of a study, and too few to learn much from."""

from decklab.studies.effort import Effort

TINY = Effort("tiny", 0.003, 0)
