"""Plays decks with neither card of a pair, with each and with both, all on the same deals."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from math import prod
from random import Random

import numpy as np

from decklab.run.batches import WORK_OF_MATCH, Request, work_per_game
from decklab.run.match import Match, derive_seed
from decklab.stats import clusters
from decklab.stats.intervals import Estimate
from decklab.studies.combinations.decks import CardPair, Model
from decklab.studies.evaluate import Games, Variant, evaluate
from decklab.studies.study import Study

_FEWEST_DECKS, _MOST_DECKS = 6, 30
_ATTEMPTS = 4
_SIGNS = np.array([1, -1, -1, 1])
_SUREST = 0.99  # Log-odds are endless at 0% and 100%.


@dataclass(frozen=True)
class TwoByTwo:
    """`games` has a row for each deck. It and `scores` go: neither, first, second, both."""

    pair: CardPair
    games: list[list[Games]]
    scores: list[Estimate]
    gain: Estimate


def try_pairs(
    study: Study, stage: str, pairs: Sequence[CardPair], models: Sequence[Model], blocks: int
) -> list[TwoByTwo]:
    """Each in many decks, which share so many blocks. A pair that too few can hold is left out."""
    # No more decks than it pays to set up.
    count = blocks * work_per_game([study.agents[0]] * 2) // WORK_OF_MATCH
    count = min(_MOST_DECKS, max(_FEWEST_DECKS, count))
    fields = {pair: _field(study, stage, pair, models, count, blocks) for pair in pairs}
    fields = {pair: field for pair, field in fields.items() if len(field) >= 4 * _FEWEST_DECKS}
    played = evaluate([Variant(field=at) for at in fields.values()], [], study.runner, stage)
    results = []
    for pair, games in zip(fields, played, strict=True):
        by_deck = [games[start : start + 4] for start in range(0, len(games), 4)]
        points, stakes = np.array([[np.sum(at.points(), 1) for at in row] for row in by_deck]).T
        if stakes.any(axis=1).all():
            decks = np.arange(len(by_deck))
            scores = [clusters.share(*at, decks) for at in zip(points, stakes, strict=True)]
            results.append(TwoByTwo(pair, by_deck, scores, gain_of(points, stakes)))
    return results


def _field(
    study: Study, stage: str, pair: CardPair, models: Sequence[Model], count: int, blocks: int
) -> list[Request]:
    """All four meet the deck with neither card, so that scores start where they move the most."""
    seed = derive_seed(study.seed, stage, *(card.id for card in pair))
    rng, agents = Random(seed), [study.agents[0]] * 2
    able = [model for model in models if model.suits(pair)]
    attempts = islice(cycle(rng.sample(able, len(able))), count * _ATTEMPTS)
    fours = islice(filter(None, (model.four_decks(pair, rng) for model in attempts)), count)
    each = max(1, round(blocks / count))
    return [
        Request(Match([deck, four[0]], agents, derive_seed(seed, number), [four[-1]]), each)
        for number, four in enumerate(fours)
        for deck in four
    ]


def gain_of(points: np.ndarray, stakes: np.ndarray) -> Estimate:
    """The score with both cards, less what they promise apart. Each column is a deck's.

    Scores flatten towards 0% and 100%, so two weak cards seem to help each other if their points
    are added up. If their log-odds are, two strong ones can. So the higher promise counts.
    """
    scores = points.sum(1) / stakes.sum(1)
    by_deck = scores[:, None] + (points - scores[:, None] * stakes) / stakes.mean(1, keepdims=True)
    apart = scores[:3].clip(1 - _SUREST, _SUREST)
    odds = prod((apart / (1 - apart)) ** -_SIGNS[:3])
    promise, gains = odds / (1 + odds), _SIGNS @ by_deck
    if scores[3] - promise < gains.mean():
        # Each deck's pull on the promise, by its slope in each of the three scores.
        slopes = np.append(promise * (1 - promise) / (apart * (1 - apart)), 1)
        gains = scores[3] - promise + (_SIGNS * slopes) @ (by_deck - scores[:, None])
    gain = clusters.mean(gains, np.arange(len(gains)))
    return replace(gain, low=max(-1.0, gain.low), high=min(1.0, gain.high))
