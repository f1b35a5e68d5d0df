"""A report's figures agree with each other, and with the commands that measure the same things."""

from itertools import combinations

import pytest

import decklab
from decklab.studies.efforts import Effort

pytestmark = pytest.mark.slow

SOME = {"effort": Effort("some", 0.05, 0), "seed": 3, "practice": 500}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("report")


@pytest.fixture(scope="module")
def report(hallowed, folder):
    return decklab.balance_report(hallowed, out=folder, **SOME).to_dict()


def test_the_best_decks_are_those_that_build_finds(hallowed, report, folder):
    assert report["advice"]["changes"]
    shown = report["best_deck"], report["best_deck"]["patched"]
    for pool, best in zip((hallowed, decklab.load_pool(folder / "patched")), shown, strict=True):
        built = decklab.build(pool, **SOME).to_dict()
        assert (best["score"], best["cards"]) == (built["score"], built["cards"])


def test_a_matchup_has_one_figure(report):
    scores = {(row["deck"], row["opponent"]): row["score"] for row in report["matchups"]}
    advised = {
        (row["deck"], row["opponent"]): row["before"] for row in report["advice"]["matchups"]
    }
    assert advised == pytest.approx(scores)
    judged = [row for row in report["skill"] if row["agent"] == "learned"]
    for row in (*judged, *report["typical_games"]):
        assert row["score"] == scores[row["deck"], row["opponent"]]


def test_the_advice_leaves_no_card_as_good_as_another_that_was_not_so(hallowed, report, folder):
    def order(pool, one, other):
        ways = {"attack": 1, "defense": 1, "cost": -1, "area": 1, "capacity": 1}
        gaps = [(pool.card(one).stat(s) - pool.card(other).stat(s)) * w for s, w in ways.items()]
        return min(gaps) >= 0, max(gaps) <= 0

    patched = decklab.load_pool(folder / "patched")
    for one, other in combinations(hallowed.cards, 2):
        if (one.type, one.text("colour")) == (other.type, other.text("colour")):
            was = order(hallowed, one.id, other.id)
            assert order(patched, one.id, other.id) in (was, (False, False)), (one, other)
