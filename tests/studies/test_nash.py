import numpy as np
import pytest

from decklab.stats.nash import nash_mix

CYCLE = np.array([[0.5, 0.8, 0.2], [0.2, 0.5, 0.8], [0.8, 0.2, 0.5]])


@pytest.mark.parametrize(
    ("scores", "mix"),
    [
        pytest.param(CYCLE, [1 / 3] * 3, id="rock, paper, scissors"),
        pytest.param(
            CYCLE[np.ix_([0, 1, 2, 2], [0, 1, 2, 2])],
            [1 / 3, 1 / 3, 1 / 6, 1 / 6],
            id="a duplicate",
        ),
        pytest.param(
            [[0.5, 0.6, 0.3], [0.4, 0.5, 0.8], [0.7, 0.2, 0.5]], [1 / 2, 1 / 3, 1 / 6], id="uneven"
        ),
        pytest.param([[0.5, 0.49, 1], [0.51, 0.5, 0.51], [0, 0.49, 0.5]], [0, 1, 0], id="dominant"),
        pytest.param(np.full((4, 4), 0.5), [1 / 4] * 4, id="all even"),
        pytest.param([[0.5]], [1], id="alone"),
    ],
)
def test_known_mixes(scores, mix):
    assert nash_mix(np.array(scores)) == pytest.approx(mix, abs=1e-3)


@pytest.mark.parametrize("decks", [2, 7, 30])
def test_no_deck_beats_the_mix(decks):
    for seed in range(5):
        edges = np.triu(np.random.default_rng(seed).uniform(-0.3, 0.3, (decks, decks)), 1)
        scores = 0.5 + edges - edges.T
        assert (scores @ nash_mix(scores)).max() == pytest.approx(0.5, abs=1e-4)


def measured(scores, games, rng):
    """Scores and their errors, as so many games of each matchup would give them."""
    edges = np.triu(rng.binomial(games, scores) / games - 0.5, 1)
    return 0.5 + edges - edges.T, (1 - np.eye(len(scores))) * 0.5 / games**0.5


def test_identical_decks_share_their_place_whatever_the_noise():
    """Each of 200 fields has one chance in 370 of a lead that looks sure."""
    twins_and_a_weak_deck = np.array([[0.5, 0.5, 0.7], [0.5, 0.5, 0.7], [0.3, 0.3, 0.5]])
    rng = np.random.default_rng(0)
    mixes = [nash_mix(*measured(twins_and_a_weak_deck, 2_000, rng)) for _ in range(200)]
    assert sum(mix != pytest.approx([0.5, 0.5, 0], abs=0.01) for mix in mixes) <= 4


def test_a_sure_lead_still_takes_the_whole_mix():
    scores, errors = measured(
        np.array([[0.5, 0.55], [0.45, 0.5]]), 20_000, np.random.default_rng(0)
    )
    assert nash_mix(scores, errors) == [1, 0]


def test_with_many_games_the_supported_mix_is_near_the_true_one():
    uneven = np.array([[0.5, 0.6, 0.3], [0.4, 0.5, 0.8], [0.7, 0.2, 0.5]])
    mix = nash_mix(*measured(uneven, 10**6, np.random.default_rng(0)))
    assert mix == pytest.approx([1 / 2, 1 / 3, 1 / 6], abs=0.02)
