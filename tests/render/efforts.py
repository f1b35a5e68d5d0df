"""Enough games to run every part of a study, and too few to learn much from."""

from decklab.studies.efforts import Effort

TINY = Effort("tiny", 0.003, 0)
FOR_PAGES = Effort("small", 0.02, 0)
"""Enough for advice."""
