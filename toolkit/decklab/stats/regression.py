"""Logistic regression, with intervals that allow for rows coming in clusters."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from decklab.stats.intervals import Estimate

_MOST_STEPS = 50
_SETTLED = 1e-7
_LONGEST_STEP = 2.0  # In log-odds of any row. From a poor start, a full step can overshoot.


@dataclass(frozen=True)
class Prior:
    """The mean and standard deviation that each weight is supposed to have, before the data."""

    mean: np.ndarray
    spread: np.ndarray


@dataclass(frozen=True)
class Trials:
    """For each row: its measures, its wins in so many tries, and its cluster's number."""

    measures: np.ndarray
    wins: np.ndarray
    tries: np.ndarray
    clusters: np.ndarray

    @classmethod
    def joined(cls, parts: Sequence["Trials"]) -> "Trials":
        """No two parts share a cluster."""
        firsts = np.cumsum([0, *(part.clusters.max(initial=-1) + 1 for part in parts)])
        rows = (
            (at.measures, at.wins, at.tries, at.clusters + first)
            for at, first in zip(parts, firsts, strict=False)
        )
        return cls(*map(np.concatenate, zip(*rows, strict=True)))


@dataclass(frozen=True)
class Fit:
    """`pulls` has a row for each cluster: how far it moves the weights."""

    weights: np.ndarray
    covariance: np.ndarray
    pulls: np.ndarray

    def estimates(self, sums: np.ndarray) -> list[Estimate]:
        """Of weighted sums of the weights, one for each row.

        The clusters' own scatter is the truer error, but understates it where few of them bear on
        a sum. So the model's error is used where that is larger.
        """
        by_model = ((sums @ self.covariance) * sums).sum(1)
        by_clusters = np.square(sums @ self.pulls.T).sum(1)
        errors = np.sqrt(np.maximum(by_model, by_clusters))
        return list(map(Estimate.normal, (sums @ self.weights).tolist(), errors.tolist()))


def fit_logistic(trials: Trials, prior: Prior) -> Fit:
    """The likeliest weights, by Newton's method."""
    measures, firmness = trials.measures, prior.spread**-2.0
    weights = prior.mean.astype(float)
    for _ in range(_MOST_STEPS):
        chances = (1 + np.tanh(measures @ weights / 2)) / 2
        surprises = trials.wins - trials.tries * chances
        information = (measures.T * (trials.tries * chances * (1 - chances))) @ measures
        inverse = np.linalg.inv(information + np.diag(firmness))
        step = inverse @ (measures.T @ surprises - firmness * (weights - prior.mean))
        longest = np.abs(measures @ step).max(initial=0)
        weights += step / max(1, longest / _LONGEST_STEP)
        if longest < _SETTLED:
            break
    by_cluster = np.zeros((trials.clusters.max(initial=0) + 1, len(weights)))
    np.add.at(by_cluster, trials.clusters, measures * surprises[:, None])
    # Weights that were fitted to the rows leave them less scatter than they truly have.
    fitted, rows = float((inverse * information).sum()), len(measures)
    by_cluster *= np.sqrt(rows / max(1, rows - fitted))
    pulls = by_cluster @ inverse
    # Rao and Scott's design effect: how many times more the clusters scatter than coins would.
    design_effect = (pulls * by_cluster).sum() / max(1, fitted)
    return Fit(weights, inverse * max(1, design_effect), pulls)
