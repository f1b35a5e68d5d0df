"""Reading made-up curves."""

import pytest

from decklab.stats.intervals import Estimate
from decklab.stats.verdicts import Band
from decklab.studies.cost.fairness import fair_value, matters, worth_playing


def curve(*percents, error=0.5):
    return {at: Estimate.normal(score / 100, error / 100) for at, score in enumerate(percents)}


@pytest.mark.parametrize(
    ("scores", "now", "way", "expected"),
    [
        (curve(70, 61, 52, 44, 40), 0, -1, (2, "fair")),
        (curve(70, 61, 57, 47, 40), 4, -1, (3, "fair")),
        (curve(80, 75, 70, 60), 1, -1, (None, "too-strong")),
        (curve(46, 42, 40, 40), 1, -1, (None, "too-weak")),
        (curve(49, 42, 40, 40), 2, -1, (0, "fair")),
        (curve(75, 70, 35, 30), 0, -1, (None, "jumps")),
        (curve(40, 49, 58, 60, 49.9, 20), 5, 1, (1, "fair")),
        (curve(52, 51, 50.1, 49, error=2), 0, -1, (0, "fair")),
        (curve(58, 50, 42, error=5), 0, -1, (1, "fair")),
        (curve(56, 51, 47, 46, 47, error=2), 4, -1, (1, "fair")),
        (curve(56, 51, 46, 45, 50.5, 44, error=2), 5, -1, (1, "fair")),
    ],
    ids=[
        *("below", "above", "strong", "weak", "at an end", "jump", "hump", "as it is", "rough"),
        *("a dead card is nearly even", "a lucky value"),
    ],
)
def test_the_fair_value(scores, now, way, expected):
    assert fair_value(scores, now, way, Band(0.49, 0.51)) == expected


def test_a_flat_curve_is_told_from_one_with_too_few_games():
    assert matters(curve(51, 50, 49)) is False
    assert matters(curve(51, 50, 49, error=5)) is None
    assert matters(curve(54, 50, 46, error=5)) is None
    assert matters(curve(54, 50, 46)) is True


def test_games_go_to_where_the_curve_is_even_or_else_from_end_to_end():
    values = list(range(20))
    rough = {0: Estimate.normal(0.8, 0.01), 16: Estimate.normal(0.4, 0.01)}
    assert worth_playing(values, rough, 0, -1, reach=1) == {11, 12, 13}
    assert {0, 19} < worth_playing(values, curve(80, 79), 0, -1, reach=1) < set(values)
