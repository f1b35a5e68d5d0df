import io
from pathlib import Path

import pytest

from decklab.studies import efforts

POOL = "hallowed-grounds"
QUICK = ("--effort", "quick")


@pytest.fixture(autouse=True)
def fewer_games(monkeypatch):
    monkeypatch.setitem(efforts.EFFORTS, "quick", efforts.Effort("quick", 0.005, 0))


@pytest.mark.slow
def test_check_fails_on_a_lopsided_matchup(run):
    assert run("compare", POOL, POOL, *QUICK).status == 0
    assert run("compare", POOL, POOL, "--check", *QUICK).status == 1
    assert run("compare", POOL, "--check", "--band", "1-99", *QUICK).status == 0


def test_check_fails_on_a_deck_that_has_become_illegal(run):
    changed = run("compare", POOL, "--set", "Warlock.cost=9", "--check", "--band", "1-99", *QUICK)
    assert changed.status == 1
    assert "dread is not legal" in changed.err


def test_a_rule_alone_is_the_change_but_holds_for_both_sides_beside_set(run):
    rule = ("--rule", "opening_hand=6", "--json", *QUICK)
    assert run("compare", POOL, *rule).json["differences"]["rules"]
    assert not run("compare", POOL, "--set", "Rogue.attack=2", *rule).json["differences"]["rules"]


def test_two_decks_are_told_from_two_pools(run):
    said = run("compare", "holy", "dread", "--pool", POOL, *QUICK).out
    assert "dread is better than holy against this field." in said


@pytest.mark.slow
def test_tune_exits_1_when_it_misses_the_band(run):
    missed = run("tune", POOL, "--deck", "dread", "--deck", "holy", "--band", "49.9-50.1", *QUICK)
    assert missed.status == 1
    assert "was not reached" in missed.out


def test_tune_will_not_write_over_the_pool_it_reads(run):
    run("init", "mine")
    before = Path("mine/cards.csv").read_bytes()
    assert run("tune", "mine", "--out", "mine", *QUICK).status == 2
    assert Path("mine/cards.csv").read_bytes() == before


def test_a_deck_can_come_on_standard_input(run, monkeypatch):
    pasted = io.TextIOWrapper(io.BytesIO(b"Dread Castle\nWarlock x9\n4x Dread Spot (11)\n"))
    monkeypatch.setattr("sys.stdin", pasted)
    (deck,) = run("validate", "-", "--pool", POOL, "--json").json["decks"]
    assert (deck["legal"], deck["size"]) == (True, 13)


@pytest.mark.parametrize("band", ["55-45", "45", "0.45-0.55", "a-b"])
def test_a_bad_band_is_refused(run, band):
    assert run("compare", POOL, POOL, "--band", band).status == 2
