"""Learns which cards are worth more, or less, in which company.

A deck has a few *leanings*, each a weighted sum of its cards, and a card's worth rises or falls
with each. Nobody names them. They begin as the deck's quality and its share of the commonest type,
and after each fit they become what the cards were seen to respond to.
"""

from dataclasses import dataclass

import numpy as np

from decklab.stats.regression import Prior
from decklab.studies.limited.card_set import CardSet

_SPREAD_OF_RESPONSES = 0.02
# With more, the events are too few to learn each card's responses from.
_MOST_CARDS = 150


@dataclass(frozen=True)
class Leanings:
    """`axes` has a row for each card. A deck's leanings are 0 on average, and spread by 1."""

    axes: np.ndarray
    usual_deck: np.ndarray

    @classmethod
    def along(cls, axes: np.ndarray, decks: np.ndarray) -> "Leanings":
        usual = decks.mean(0)
        centred = axes - usual @ axes / usual.sum()
        spread = (decks @ centred).std(0)
        varies = spread > 1e-9
        return cls(centred[:, varies] / spread[varies], usual)

    @classmethod
    def first(cls, cards: CardSet, worth: np.ndarray, decks: np.ndarray) -> "Leanings":
        commonest = cards.types[:, (cards.average_deck @ cards.types).argmax()]
        axes = np.column_stack([worth, commonest])
        return cls.along(axes if len(worth) <= _MOST_CARDS else axes[:, :0], decks)

    def measures(self, cards: CardSet, decks: np.ndarray) -> np.ndarray:
        """For each leaning and card: the deck's leaning times its copies beyond the usual."""
        beyond = (decks - self.usual_deck) @ cards.twins
        return np.reshape(
            (decks @ self.axes)[:, :, None] * beyond[:, None], (len(decks), self.axes.size)
        )

    def added_to(self, prior: Prior) -> Prior:
        blank = np.zeros(self.axes.size)
        return Prior(np.r_[prior.mean, blank], np.r_[prior.spread, blank + _SPREAD_OF_RESPONSES])

    def split(self, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The weights for `strength`'s measures, and each card's response to each leaning."""
        plain, responses = np.split(weights.copy(), [len(weights) - self.axes.size])
        responses = responses.reshape(self.axes.T.shape).T
        plain[: len(responses)] -= self.axes @ (self.usual_deck @ responses)
        return plain, responses
