"""`packs`, `build --owned` and `validate --owned`, as a player and a judge use them."""

import json
import shlex
from pathlib import Path

import pytest

import decklab

POOL = "--pool", "hallowed-grounds"
DECK = "1 Holy Fortress\n4 Dread Spot (11)\n5 Warlock\n1 Witcher\n"


def problems(run, *options):
    Path("deck.txt").write_text(DECK)
    ran = run("validate", "deck.txt", *POOL, "--owned", "owned.txt", "--json", *options)
    (deck,) = json.loads(ran.out)["decks"]
    assert ran.status == (not deck["legal"])
    errors = [at for at in deck["problems"] if at["severity"] == "error"]
    return [(at["code"], at["line"], at["message"]) for at in errors]


def test_each_card_that_is_not_owned_is_named_at_its_line(run):
    Path("owned.txt").write_text("9 Dread Spot (11)\n3 Warlock\n")
    assert problems(run) == [
        (
            "not-owned",
            3,
            "The deck has 5 of Warlock and the list of owned cards has 3. Take out 2.",
        ),
        (
            "not-owned",
            4,
            "The deck has 1 of Witcher and the list of owned cards has none. Take out 1.",
        ),
    ]


def test_the_limited_size_takes_the_place_of_the_least_size(run):
    Path("owned.txt").write_text(DECK)
    assert problems(run) == []
    assert problems(run, "--rule", "min_deck_size=40", "--rule", "limited_deck_size=10") == []
    assert problems(run, "--rule", "limited_deck_size=12") == [
        ("too-few-cards", None, "The deck has 10 cards but limited_deck_size is 12. Add 2.")
    ]


def test_a_misspelt_owned_card_is_bad_input_and_no_verdict(run):
    Path("owned.txt").write_text("4 Warlok\n")
    ran = run("validate", "dread", *POOL, "--owned", "owned.txt")
    assert (ran.status, ran.out) == (2, "")
    assert "owned.txt, line 1" in ran.err


@pytest.mark.parametrize("file", ["mine.txt", "mine.csv", "mine.cod"])
def test_packs_are_written_as_a_list_that_reads_back(run, bundled, file):
    assert run("packs", bundled.name, "--seed", "3", "--out", file).status == 0
    assert bundled.deck(file).counts == decklab.packs(bundled, seed=3).owned.counts


def test_what_is_printed_is_a_list_too(run, bundled):
    Path("printed.txt").write_text(run("packs", bundled.name).out, encoding="utf-8")
    assert bundled.deck("printed.txt").counts == decklab.packs(bundled).owned.counts


@pytest.mark.slow
def test_the_printed_command_builds_a_deck_that_the_judge_passes(run, bundled, few):
    command = run("packs", bundled.name, "--out", "mine.txt").out.splitlines()[-1]
    assert run(*shlex.split(command)[1:], "--effort", "few", "--out", "deck.txt").status == 0
    ran = run("validate", "deck.txt", "--pool", bundled.name, "--owned", "mine.txt")
    assert (ran.status, "legal, 30 cards" in ran.out) == (0, True)


@pytest.mark.slow
def test_build_takes_the_limited_size_and_a_free_castle(hallowed, few):
    pool = hallowed.with_rules({"limited_deck_size": 20, "min_deck_size": 40})
    owned = decklab.Deck("owned", pool, {"11": 9, "13": 9, "14": 9})
    built = decklab.build(pool, owned=owned, effort="few", agent="heuristic")
    assert built.to_dict()["size"] == 20
    assert decklab.validate(pool, [built.deck], owned=owned).legal
