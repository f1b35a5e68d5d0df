"""Learns from events' games what makes a deck strong, and so what each card is worth."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import tanh

import numpy as np

from decklab.run.match import derive_seed
from decklab.stats.intervals import Estimate, Z
from decklab.stats.regression import Prior, Trials, fit_logistic
from decklab.studies.efforts import EVENT_LESSONS, EVENT_LESSONS_BY_JUDGE, LESSON_ROUNDS, Budget
from decklab.studies.limited.bots import with_tastes, with_whims
from decklab.studies.limited.card_set import CardSet
from decklab.studies.limited.events import Entries, Events, Format, enter, play
from decklab.studies.limited.packs import generator
from decklab.studies.limited.strength import Opinions, measures, open_mind, shape
from decklab.studies.study import Study

_POINTS_IN_GAME = 2
# How far the judge's weights are supposed to lie from the script's, beside an open mind's spread.
_DOUBT_OF_SCRIPT = 0.2
_DECKS_SAMPLED = 200


def entrants(
    study: Study, format_: Format, shared: Opinions, budget: Budget, seed: int, *, whims: bool
) -> Entries:
    count = format_.events(study, budget) * format_.players
    bots = (with_whims if whims else with_tastes)(shared, count, generator(seed, "bots"))
    return enter(format_, bots, seed)


def hold_events(
    study: Study, stage: str, format_: Format, shared: Opinions, budget: Budget, *, whims: bool
) -> Events:
    """On packs and deals of their own, which the stage's name sets apart."""
    seed = derive_seed(study.seed, stage)
    return play(study, stage, entrants(study, format_, shared, budget, seed, whims=whims), seed)


def learn(study: Study, format_: Format, cards: CardSet) -> Opinions:
    """Round after round, the bots build by what the games of the rounds before have shown."""
    prior, lessons = open_mind(cards), list[Events]()
    weights = prior.mean
    for number in range(1, LESSON_ROUNDS + 1):
        stage, shared = f"Learning, round {number}", Opinions.of(cards, weights)
        lessons.append(
            hold_events(study.screening, stage, format_, shared, EVENT_LESSONS, whims=True)
        )
        weights = _weights(cards, lessons, prior)
    stage, shared = f"Learning, round {LESSON_ROUNDS + 1}", Opinions.of(cards, weights)
    judged = hold_events(study, stage, format_, shared, EVENT_LESSONS_BY_JUDGE, whims=True)
    if study.screens:
        lessons, prior = [], Prior(weights, prior.spread * _DOUBT_OF_SCRIPT)
    return Opinions.of(cards, _weights(cards, [*lessons, judged], prior))


def _weights(cards: CardSet, lessons: Sequence[Events], prior: Prior) -> np.ndarray:
    """What is learned of a card holds for its twins, so that bots do not favour one by chance."""
    trials, count = _trials(lessons), len(cards.cards)
    trials.measures[:, :count] = trials.measures[:, :count] @ cards.twins
    return fit_logistic(trials, prior).weights


def _trials(all_events: Sequence[Events]) -> Trials:
    """A row for each match: how the first deck differs from the second, and how it did."""
    rows, first_event = [], 0
    for events in all_events:
        decks = events.entries.measures
        rows.append(
            (
                decks[events.players[:, 0]] - decks[events.players[:, 1]],
                events.points.sum(1) / _POINTS_IN_GAME,
                events.stakes.sum(1) / _POINTS_IN_GAME,
                events.event_of_match + first_event,
            )
        )
        first_event += events.entries.count
    return Trials(*map(np.concatenate, zip(*rows, strict=True)))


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
    fit = fit_logistic(_trials(all_events), open_mind(cards))
    by_card = zip(map(_as_score, fit.estimates(losses)), copies, strict=True)
    by_theme = fit.estimates((cards.themes / cards.themes.sum(0)).T @ losses)
    return Ratings([at if count else None for at, count in by_card], list(map(_as_score, by_theme)))


def _loss_without(cards: CardSet, decks: np.ndarray, card: int) -> np.ndarray:
    """How much each measure falls on average, when a deck that plays a card loses one copy."""
    one = np.arange(decks.shape[1]) == card
    loss: np.ndarray = np.zeros_like(measures(cards, decks[:1], np.zeros(1))[0])
    loss[card] = 1
    if len(playing := decks[np.flatnonzero(decks[:, card])[:_DECKS_SAMPLED]]):
        falls = (shape(cards, playing) - shape(cards, playing - one)).mean(0)
        loss[-len(falls) :] = falls
    return loss


def _as_score(strength: Estimate) -> Estimate:
    value, low, high = (tanh(at / 2) / 2 for at in (strength.value, strength.low, strength.high))
    return Estimate(value, low, high, (high - low) / (2 * Z))
