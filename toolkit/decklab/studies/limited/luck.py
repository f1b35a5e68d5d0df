"""What the packs decide before a card is dealt."""

from math import sqrt

import numpy as np

from decklab.games.registry import game_of
from decklab.model.pool import Deck
from decklab.stats import clusters
from decklab.stats.intervals import Estimate, Z
from decklab.studies.limited.events import Entries, Events

_VARIANCE_OF_GAME = 0.25
_WORKABLE_ODDS = 0.5


def decided_by_packs(events: Events) -> np.ndarray:
    """For each match, an estimate of the share of its games' variance that is fixed by its decks.

    That is its true score's squared distance from even. The square of the score seen would count
    the games' own luck too, but the product of two different blocks' scores does not.
    """
    leads = (events.points - events.stakes / 2) / events.stakes.clip(min=1)
    blocks = leads.shape[1]
    products = np.square(leads.sum(1)) - np.square(leads).sum(1)
    return np.asarray(products / (blocks * (blocks - 1)) / _VARIANCE_OF_GAME)


def luck_of_packs(events: Events) -> Estimate:
    found = clusters.mean(decided_by_packs(events), events.event_of_match)
    value, low, high = np.clip([found.value, found.low, found.high], 0, 1).tolist()
    return Estimate(value, low, high, found.error)


def favourite(luck: Estimate) -> Estimate:
    """The better deck's score in a typical match: the root of the mean squared lead."""
    value, low, high = (
        0.5 + sqrt(at * _VARIANCE_OF_GAME) for at in (luck.value, luck.low, luck.high)
    )
    return Estimate(value, low, high, (high - low) / (2 * Z))


def unworkable(entries: Entries) -> np.ndarray:
    """For each player: whether they have no legal deck, or one that seldom opens with a play."""
    return np.array([deck is None or _opens_badly(deck) for deck in entries.lists])


def _opens_badly(deck: Deck) -> bool:
    return game_of(deck.pool).opening_odds(deck)[0].chance < _WORKABLE_ODDS
