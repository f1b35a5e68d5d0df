"""The functions that write pages, under the name that the first release gave their package."""

from decklab import balance_report, compare, replay

__all__ = ["balance_report", "compare", "replay"]
