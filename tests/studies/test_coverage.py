"""95% intervals hold a known truth about 95% of the time."""

import numpy as np
import pytest

import decklab
from decklab.stats.intervals import ScoreSums, mean_score
from decklab.stats.paired import Difference, pooled, sampled
from decklab.studies.scoring import FIRST_PLAYER, block_points
from tests.studies.synthetic import (
    assert_calibrated,
    covers,
    made_up_change,
    made_up_games,
    outcomes_of,
    score_difference,
)

TRIALS = 800


@pytest.fixture
def rng():
    return np.random.default_rng(1)


def score_of(games, place=0, seats=2):
    return ScoreSums.of(*block_points(games["winner"], seats, place)).score()


@pytest.mark.parametrize(
    "kind",
    [
        {"rate": 0.5},
        {"rate": 0.85},
        {"rate": 0.5, "seat": 0.4},
        {"rate": 0.65, "ties": 0.3},
        {"rate": 0.65, "seat": 0.2, "unfinished": 0.4},
    ],
    ids=str,
)
def test_scores(rng, kind):
    ties = kind.get("ties", 0)
    truth = kind["rate"] * (1 - ties) + ties / 2
    assert_calibrated(
        [covers(score_of(made_up_games(rng, 300, **kind)), truth) for _ in range(TRIALS)]
    )


@pytest.mark.parametrize(
    ("blocks", "rates", "seat"),
    [
        (200, (0, 0.02), 0),
        (200, (0.98, 1), 0),
        (1, (0, 1), 0),
        (3, (0, 1), 0),
        (10, (0, 1), 0),
        (10, (0.4, 0.6), 0.4),
        (50, (0.48, 0.52), 0.48),
    ],
    ids=str,
)
def test_scores_from_little_evidence(rng, blocks, rates, seat):
    # Counts are whole numbers, so coverage jumps about with the truth. It is averaged over a range.
    covered = [
        covers(score_of(made_up_games(rng, blocks, rate, seat)), rate)
        for rate in rng.uniform(*rates, TRIALS)
    ]
    assert_calibrated(covered, may_be_cautious=True)


def test_the_first_players_score(rng):
    runs = (made_up_games(rng, 300, 0.7, seat=0.15) for _ in range(TRIALS))
    assert_calibrated([covers(score_of(games, FIRST_PLAYER), 0.65) for games in runs])


def test_three_player_scores(rng):
    runs = (outcomes_of(rng.choice(3, (100, 6), p=[0.2, 0.3, 0.5])) for _ in range(TRIALS))
    assert_calibrated([covers(score_of(games, 1, seats=3), 0.3) for games in runs])


@pytest.mark.slow
def test_means_of_scores(rng):
    def trial():
        return mean_score([score_of(made_up_games(rng, 150, rate)) for rate in (0.2, 0.5, 0.95)])

    assert_calibrated([covers(trial(), 0.55) for _ in range(TRIALS)])


@pytest.mark.parametrize(
    ("blocks", "gain", "touched", "unfinished", "sparse"),
    [
        (500, 0.0, 0.2, 0.0, False),
        (500, 0.03, 0.2, 0.3, False),
        (100, 0.004, 0.01, 0.0, True),
        (10, 0.05, 0.3, 0.0, True),
    ],
)
def test_paired_differences(rng, blocks, gain, touched, unfinished, sparse):
    runs = (made_up_change(rng, blocks, gain, touched, unfinished) for _ in range(TRIALS))
    covered = [covers(pooled([score_difference(*run)]), gain) for run in runs]
    assert_calibrated(covered, may_be_cautious=sparse)


@pytest.mark.slow
def test_pooled_differences_with_weights(rng):
    def trial():
        parts = [score_difference(*made_up_change(rng, 200, gain, 0.3)) for gain in (0.1, -0.02)]
        return pooled(parts, [1, 3])

    assert_calibrated([covers(trial(), 0.01) for _ in range(TRIALS)])


@pytest.mark.parametrize("drawn", [2, 5, 120])
def test_sampled_differences_allow_for_which_matches_were_drawn(rng, drawn):
    def trial():
        values = rng.normal(0.01, 0.05, drawn) + rng.normal(0, 0.01, drawn)
        return sampled([Difference(value, 0.01**2, 500) for value in values])

    assert_calibrated([covers(trial(), 0.01) for _ in range(TRIALS)], may_be_cautious=drawn == 2)


@pytest.mark.slow
@pytest.mark.parametrize(("size", "trials"), [({"games": 60}, 200), ({"margin": 6.5}, 80)], ids=str)
def test_a_real_mirror_is_even(hallowed, size, trials):
    mirror = [hallowed.deck("dread")] * 2
    rows = [
        decklab.matchup(mirror, agent="heuristic", seed=seed, jobs=1, **size).to_dict()["decks"][0]
        for seed in range(trials)
    ]
    assert_calibrated([row["low"] <= 0.5 <= row["high"] for row in rows])
    if "margin" in size:
        assert np.mean([(row["high"] - row["low"]) / 2 <= 0.065 for row in rows]) >= 0.9
