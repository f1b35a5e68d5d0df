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
