"""Paired differences of whole outcomes, for callers that do not use `evaluate`."""

import numpy as np

from decklab.stats.paired import NO_CHANGE, Difference, pooled, ratio_difference, sampled
from decklab.studies.scoring import block_points

__all__ = ["NO_CHANGE", "Difference", "pooled", "sampled", "score_difference"]


def score_difference(before: np.ndarray, after: np.ndarray, place: int = 0) -> Difference:
    return ratio_difference(*(block_points(run["winner"], 2, place) for run in (before, after)))
