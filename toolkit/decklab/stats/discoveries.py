"""Which of many tests to believe. `scipy.stats` has this too, but takes half a second to load."""

from collections.abc import Sequence


def discoveries(p_values: Sequence[float], rate: float) -> list[bool]:
    """Of those marked, at most the share `rate` is expected to be false (Benjamini-Hochberg)."""
    ranked = enumerate(sorted(p_values), 1)
    highest = max((p for rank, p in ranked if p * len(p_values) <= rank * rate), default=-1)
    return [p <= highest for p in p_values]
