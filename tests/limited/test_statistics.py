"""The intervals of ratings and of luck hold the truth as often as they claim."""

from math import sqrt
from types import SimpleNamespace

import numpy as np
import pytest

from decklab.stats import clusters
from decklab.stats.regression import Prior, Trials, fit_logistic
from decklab.studies.limited.luck import luck_of_packs

RUNS = 300
LEAST_COVERAGE = 0.95 - 3 * sqrt(0.95 * 0.05 / RUNS)


def coverage(estimate, truth):
    estimates = [estimate(np.random.default_rng(seed)) for seed in range(RUNS)]
    return np.mean([at.low <= truth <= at.high for at in estimates])


@pytest.mark.parametrize("unexplained", [0, 0.4])
def test_a_weight_despite_what_the_model_misses_in_each_deck(unexplained):
    """Six cards, in events of four decks that all meet. Card 1 keeps company with card 0."""
    weights, events = np.array([0.3, 0, -0.1, 0.1, 0, 0]), 60
    pairs = (np.arange(events)[:, None, None] * 4 + np.transpose(np.triu_indices(4, 1))).reshape(
        -1, 2
    )

    def estimate(rng):
        decks = rng.poisson(1, (events * 4, 6)).astype(float)
        decks[:, 1] += decks[:, 0]
        strengths = decks @ weights + rng.normal(0, unexplained, len(decks))
        wins = rng.binomial(10, 1 / (1 + np.exp(strengths[pairs[:, 1]] - strengths[pairs[:, 0]])))
        trials = Trials(
            decks[pairs[:, 0]] - decks[pairs[:, 1]], wins, wins * 0 + 10, pairs[:, 0] // 4
        )
        return fit_logistic(trials, Prior(np.zeros(6), np.ones(6))).estimates(np.eye(6))[1]

    assert LEAST_COVERAGE < coverage(estimate, 0) < 0.995


def test_a_card_that_always_wins_gets_a_finite_weight():
    trials = Trials(np.full((40, 1), 30.0), np.full(40, 10), np.full(40, 10), np.arange(40))
    (weight,) = fit_logistic(trials, Prior(np.array([-1.0]), np.ones(1))).weights
    assert 0.2 < weight < 1


@pytest.mark.parametrize("lead", [0, 0.2])
def test_luck_leaves_out_the_luck_of_the_games(lead):
    def estimate(rng):
        chances = 0.5 + rng.choice([-lead, lead], (400, 1))
        points = 2 * rng.binomial(2, chances, (400, 5))
        events = SimpleNamespace(
            points=points, stakes=points * 0 + 4, event_of_match=np.arange(400) // 10
        )
        return luck_of_packs(events)

    assert coverage(estimate, lead**2 / 0.25) > LEAST_COVERAGE


def test_a_share_and_a_slope_when_an_events_players_fare_alike():
    event_of = np.arange(240) // 8

    def share(rng):
        return clusters.share(
            rng.binomial(10, rng.uniform(0.1, 0.5, 30)[event_of]), np.full(240, 10), event_of
        )

    def slope(rng):
        causes = rng.poisson(1, 30)[event_of] + rng.poisson(1, 240)
        return clusters.slope(causes, 0.05 * causes + rng.normal(0, 0.1, 30)[event_of], event_of)

    assert coverage(share, 0.3) > LEAST_COVERAGE
    assert coverage(slope, 0.05) > LEAST_COVERAGE - 0.02  # Thirty uneven clusters are few.
