"""The former name of `efforts`."""

from decklab.studies.efforts import DEFAULT_EFFORT, EFFORTS, Effort, parse_effort

__all__ = ["DEFAULT_EFFORT", "EFFORTS", "Effort", "parse_effort"]
