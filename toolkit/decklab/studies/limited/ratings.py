"""What each card is worth in some events, allowing for the rest of its deck."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import tanh

import numpy as np

from decklab.stats.intervals import Estimate, Z
from decklab.stats.regression import Trials, fit_logistic
from decklab.studies.limited.card_set import CardSet
from decklab.studies.limited.events import Events
from decklab.studies.limited.strength import measures, open_mind, shape

_DECKS_SAMPLED = 200


@dataclass(frozen=True)
class Ratings:
    """The score that a copy adds in an even match, beside the average card that is played.

    A card that no deck played has none. A theme's is the mean of its cards'.
    """

    cards: list[Estimate | None]
    themes: list[Estimate]


def ratings(cards: CardSet, all_events: Sequence[Events]) -> Ratings:
    """From what the decks that play each card would lose without one copy."""
    decks = np.vstack([at.entries.decks[at.entries.has_deck] for at in all_events])
    copies = decks.sum(0)
    losses = np.array([_loss_without(cards, decks, card) for card in range(len(copies))])
    losses -= copies @ losses / copies.sum()
    trials = Trials.joined([events.trials(events.entries.measures) for events in all_events])
    fit = fit_logistic(trials, open_mind(cards))
    by_card = zip(map(_as_score, fit.estimates(losses)), copies, strict=True)
    by_theme = fit.estimates((cards.themes / cards.themes.sum(0)).T @ losses)
    return Ratings([at if count else None for at, count in by_card], list(map(_as_score, by_theme)))


def _loss_without(cards: CardSet, decks: np.ndarray, card: int) -> np.ndarray:
    """How much each measure falls on average, when a deck that plays a card loses one copy."""
    one = np.arange(decks.shape[1]) == card
    loss: np.ndarray = np.zeros_like(measures(cards, decks[:1], np.zeros((1, len(cards.free))))[0])
    loss[card] = 1
    if len(playing := decks[np.flatnonzero(decks[:, card])[:_DECKS_SAMPLED]]):
        falls = (shape(cards, playing) - shape(cards, playing - one)).mean(0)
        loss[-len(falls) :] = falls
    return loss


def _as_score(strength: Estimate) -> Estimate:
    value, low, high = (tanh(at / 2) / 2 for at in (strength.value, strength.low, strength.high))
    return Estimate(value, low, high, (high - low) / (2 * Z))
