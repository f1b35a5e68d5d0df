"""What each thing in a deck adds to its log-odds of winning, learned a batch of games at a time."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from math import hypot
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from decklab.stats.regression import Prior, Trials, fit_logistic

Key = TypeVar("Key", bound=Hashable)


class Belief(NamedTuple):
    mean: float
    spread: float


class Evidence(NamedTuple, Generic[Key]):
    """One match: how much more of each thing the first deck had, and how it did."""

    leads: Mapping[Key, float]
    wins: float
    games: float


class Beliefs(Generic[Key]):
    """`at_first` is what to expect of a thing before any game."""

    def __init__(self, at_first: Callable[[Key], Belief]) -> None:
        self._at_first = at_first
        self._learned: dict[Key, Belief] = {}

    def __getitem__(self, key: Key) -> Belief:
        return self._learned.get(key) or self._at_first(key)

    def learn(self, evidence: Sequence[Evidence[Key]]) -> None:
        keys = list(dict.fromkeys(key for match in evidence for key in match.leads))
        columns = {key: column for column, key in enumerate(keys)}
        leads = np.zeros((len(evidence), len(keys)))
        for row, match in zip(leads, evidence, strict=True):
            row[[columns[key] for key in match.leads]] = list(match.leads.values())
        wins, games = np.array([(match.wins, match.games) for match in evidence]).T
        prior = Prior(*np.array([self[key] for key in keys]).T)
        fit = fit_logistic(Trials(leads, wins, games, np.arange(len(evidence))), prior)
        spreads = np.minimum(prior.spread, np.sqrt(fit.covariance.diagonal()))
        # Rounded, since the last bit of a parallel sum depends on the number of cores.
        rows = np.column_stack([fit.weights, spreads]).round(6).tolist()
        self._learned |= {key: Belief(*row) for key, row in zip(keys, rows, strict=True)}

    def shift(self, key: Key, by: Belief) -> None:
        """The thing has changed, by about so much."""
        known = self[key]
        self._learned[key] = Belief(known.mean + by.mean, hypot(known.spread, by.spread))

    def fade(self, share: float) -> None:
        """Everything has changed a little: by this share of what was unknown at first."""
        for key in self._learned:
            self.shift(key, Belief(0, share * self._at_first(key).spread))
