"""Finds the pairs whose decks do better than their cards, taken one by one, explain."""

from collections.abc import Sequence
from itertools import cycle, islice
from random import Random

import numpy as np

from decklab.model.card import Card
from decklab.model.pool import Deck
from decklab.run.batches import Request
from decklab.run.match import Match, derive_seed
from decklab.stats.regression import Prior, Trials, fit_logistic
from decklab.studies.combinations.decks import CardPair, Model, copies_tried
from decklab.studies.evaluate import Games, Variant, evaluate
from decklab.studies.study import Study

BLOCKS_IN_MATCH = 12
# Each wave's share of the matches, and how many of the best pairs so far its decks are given.
_WAVES = (0.5, 0), (0.2, 60), (0.15, 24), (0.15, 10)
_PROMISING = 3  # In standard errors.


def promising_pairs(
    study: Study, stage: str, cards: Sequence[Card], models: Sequence[Model], matches: int
) -> list[CardPair]:
    """The most promising first. Each match is between two decks that play no other."""
    # Heroes and the like come last: they explain much of a result, and are in no pair.
    outside = {card for model in models for card, _ in model.deck.entries()} - set(cards)
    columns = [*cards, *sorted(outside, key=lambda card: card.id)]
    played, pairs = list[Games](), dict[CardPair, float]()
    for wave, (share, most) in enumerate(_WAVES):
        seed = derive_seed(study.seed, stage, wave)
        field = _field(study, models, list(pairs)[:most], round(share * matches), seed)
        played += evaluate([Variant()], field, study.runner, stage)[0]
        if not played:
            return []
        surprise = np.triu(_surprises(played, columns)[: len(cards), : len(cards)], 1)
        found = sorted(np.argwhere(surprise > 0).tolist(), key=lambda at: -surprise[*at])
        pairs = {(cards[first], cards[second]): surprise[first, second] for first, second in found}
    return [pair for pair, errors in pairs.items() if errors > _PROMISING]


def _field(
    study: Study, models: Sequence[Model], pairs: Sequence[CardPair], matches: int, seed: int
) -> list[Request]:
    rng, agents = Random(seed), [study.agents[0]] * 2
    varied = (model.varied(rng, pairs) for model in islice(cycle(models), 2 * matches))
    decks = list(filter(None, varied))
    rng.shuffle(decks)
    return [
        Request(Match(table, agents, derive_seed(seed, number)), BLOCKS_IN_MATCH)
        for number, table in enumerate(zip(decks[::2], decks[1::2], strict=False))
    ]


def _holdings(decks: Sequence[Deck], cards: Sequence[Card]) -> np.ndarray:
    """For each deck and card: 0 for no copy, up to 1 for as many as a pair is tried with."""
    counts = np.array([[deck.counts.get(card.id, 0) for card in cards] for deck in decks])
    held: np.ndarray = counts / [max(1, copies_tried(decks[0].pool, card)) for card in cards]
    return held.clip(max=1)


def _surprises(played: Sequence[Games], cards: Sequence[Card]) -> np.ndarray:
    """Rao's score test of each pair's term, in a logistic regression on the single cards."""
    wins, games = np.array([np.sum(at.points(), axis=1) / at.seats for at in played]).T
    own, rival = (_holdings([at.request.match.decks[n] for at in played], cards) for n in (0, 1))
    singles, size = own - rival, own.shape[1]
    trials = Trials(singles, wins, games, np.arange(len(wins)))
    weights = fit_logistic(trials, Prior(np.zeros(size), np.ones(size))).weights
    chances = (1 + np.tanh(singles @ weights / 2)) / 2
    variances = games * chances * (1 - chances)
    weighted = singles.T * variances
    inverse = np.linalg.inv(weighted @ singles + np.eye(size))
    rows = []
    for card in range(size):
        terms = own * own[:, [card]] - rival * rival[:, [card]]
        # What the single cards could explain is no evidence of a pair.
        terms -= singles @ (inverse @ (weighted @ terms))
        rows.append((wins - games * chances) @ terms / np.sqrt(variances @ np.square(terms) + 1))
    # Rounded, since the last bit of a parallel sum depends on the number of cores.
    return np.round(rows, 6)
