"""A report's check of its own player."""

import pytest

import decklab
from decklab.run import lessons
from decklab.stats.intervals import Estimate
from decklab.stats.verdicts import Band
from decklab.studies.balance import player_check
from decklab.studies.balance.player_check import checked_field
from decklab.studies.efforts import Effort
from decklab.studies.roster import roster_of
from decklab.studies.study import Options, open_study
from tests.render.conftest import only_charts as only_charts

SOME = Effort("some", 0.03, 0, training_on=1_000)


def checked(pool, **options):
    roster = roster_of(pool, pool.decks()[:2], None, 0)
    with open_study(pool, roster, Options(SOME, **options)) as study:
        return checked_field(study, Band())


@pytest.fixture
def hardly_taught(short_lessons, monkeypatch, tmp_path):
    monkeypatch.setattr(lessons, "SHIPPED", tmp_path / "nothing")
    monkeypatch.setattr(lessons, "FROM_NOTHING", lessons.FROM_NOTHING.times(0.005))
    # These few games could not show that a deeper search is surely far ahead.
    monkeypatch.setattr(player_check, "FAR_AHEAD", 0)
    return decklab.load_pool("lanes")


def test_a_good_player_is_left_as_it_is(hallowed):
    field, deeper, check = checked(hallowed)
    assert (check.agent, check.far, check.trained_on) == ("learned:8", False, 0)
    assert check.worst_shift == abs(deeper.score(0, 1).value - field.score(0, 1).value)


@pytest.mark.slow
def test_a_weak_player_trains_on_and_then_plays_the_matchups(hardly_taught):
    field, _, check = checked(hardly_taught)
    assert check.trained_on == field.tallies[0, 1].match.agents[0].practice == 1_000
    assert "trained on for 1,000 games" in check.text


@pytest.mark.slow
def test_practice_that_the_user_set_is_not_added_to(hardly_taught):
    _, _, check = checked(hardly_taught, practice=0)
    assert (check.far, check.trained_on) == (True, 0)


def test_the_page_of_a_weak_player_begins_with_a_warning(hallowed, tmp_path, only_charts):
    only_charts("matchups")
    effort = Effort("tiny", 0.003, 0)
    result = decklab.balance_report(hallowed, agent="random", out=tmp_path, effort=effort)
    check, page = result.to_dict()["player_check"], (tmp_path / "index.html").read_text("utf-8")
    assert check["agent"] == "learned"
    assert 0.6 < check["low"] <= check["score"] <= check["high"]
    assert 'id="weak-player"' in page.partition("</header>")[0]


def test_the_largest_of_many_shifts_must_be_surer():
    shift = Estimate.normal(0.1, 0.02)
    assert [player_check._is_far(shift, among) for among in (1, 20)] == [True, False]
