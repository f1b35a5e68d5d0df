"""Figures from rows that come in clusters, such as the players of one event.

The cluster is the sampling unit, as the block is for a matchup.
"""

import numpy as np

from decklab.stats.intervals import Estimate, Z, wilson


def share(parts: np.ndarray, wholes: np.ndarray, clusters: np.ndarray) -> Estimate:
    """The parts' sum over the wholes', with Wilson's interval on the effective size."""
    if not (counted := wholes > 0).any():
        return Estimate(0.5, 0.0, 1.0, 0.5)
    parts, wholes, clusters = parts[counted], wholes[counted], clusters[counted]
    rate = float(parts.sum() / wholes.sum())
    error = _error((parts - rate * wholes) / wholes.sum(), clusters)
    if not (0 < error < np.inf and 0 < rate < 1):
        return wilson(rate, len(np.unique(clusters)))
    return wilson(rate, rate * (1 - rate) / error**2)


def mean(values: np.ndarray, clusters: np.ndarray) -> Estimate:
    value = float(values.mean())
    return Estimate.normal(value, min(1, _error((values - value) / len(values), clusters)))


def ratio(parts: np.ndarray, wholes: np.ndarray, clusters: np.ndarray) -> Estimate:
    """The parts' sum over the wholes', which may be any number."""
    value = float(parts.sum() / wholes.sum())
    error = _error((parts - value * wholes) / wholes.sum(), clusters)
    return Estimate.normal(value, min(abs(value), error))


def slope(causes: np.ndarray, results: np.ndarray, clusters: np.ndarray) -> Estimate | None:
    """How much the result rises with one more of the cause. None if the cause never varies."""
    causes, results = causes - causes.mean(), results - results.mean()
    if not (spread := float(causes @ causes)):
        return None
    value = float(causes @ results) / spread
    pulls = causes * (results - value * causes) / spread
    return Estimate.normal(value, min(1, _error(pulls, clusters)))


def _error(pulls: np.ndarray, clusters: np.ndarray) -> float:
    """From how far each row pulls a figure. Student's t widens it where the clusters are few."""
    from scipy.special import stdtrit

    if (count := len(np.unique(clusters))) < 2:
        return np.inf
    variance = np.square(np.bincount(clusters, pulls)).sum() * count / (count - 1)
    return float(np.sqrt(variance) * stdtrit(count - 1, 0.975) / Z)
