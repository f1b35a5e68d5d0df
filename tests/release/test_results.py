"""The same inputs and seed give what they gave in the release."""

import pytest

from tests.release import observations as observe
from tests.release.driving import GAMES, workspace
from tests.release.recordings import assert_holds, released


def recorded_lines(observation):
    return [(game, line) for game in GAMES for line in released(f"{game}/{observation}")]


@pytest.mark.parametrize(("game", "line"), recorded_lines("matchup"))
def test_matchup(game, line):
    with workspace(game):
        assert_holds(observe.matchup(line), released(f"{game}/matchup")[line])


@pytest.mark.slow
@pytest.mark.parametrize(("game", "line"), recorded_lines("replay"))
def test_replay(game, line):
    with workspace(game):
        assert_holds(observe.replay(line), released(f"{game}/replay")[line])


def test_validate(game):
    assert_holds(observe.validations(game), released(f"{game}/validations"))


@pytest.mark.slow
def test_compare(game):
    assert_holds(observe.comparisons(game), released(f"{game}/comparisons"))
