"""JSON keeps its keys and types, and results their members, even where the figures may change."""

import pytest

from tests.release import observations as observe
from tests.release.recordings import assert_same_shape, released

pytestmark = pytest.mark.slow


def test_validate_matchup_and_replay(game):
    now = observe.quick_results(game)
    for name, shape in released(f"{game}/quick_results").items():
        assert_same_shape(now[name], shape)


@pytest.mark.parametrize("name", observe.STUDIES)
def test_a_studys_json(game, name):
    assert_same_shape(observe.study_command(game, name), released(f"{game}/study_command")[name])


@pytest.mark.parametrize("name", observe.STUDIES)
def test_a_studys_result_and_files(game, name):
    assert_same_shape(observe.study_function(game, name), released(f"{game}/study_function")[name])


def test_watch(game):
    now, then = observe.watched_save(game), released(f"{game}/watched_save")
    assert_same_shape(now["json"], then["json"])
    assert now["status"] == then["status"]
