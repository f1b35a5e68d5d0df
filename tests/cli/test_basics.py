import subprocess
import sys
from pathlib import Path

import pytest

POOL = ("--pool", "hallowed-grounds")


def test_init_makes_a_pool_that_validates(run):
    assert run("init", "mine").status == 0
    checked = run("validate", "--pool", "mine", "--json")
    assert checked.status == 0
    assert [deck["name"] for deck in checked.json["decks"]] == ["bloody", "dread", "dusk", "holy"]
    assert len(checked.json["cards"]) == 21


def test_init_never_overwrites(run):
    run("init", "mine")
    Path("mine/cards.csv").write_text("my work")
    assert run("init", "mine").status == 2
    assert Path("mine/cards.csv").read_text() == "my work"


def test_a_deck_file_finds_the_pool_it_lies_in(run):
    run("init", "mine")
    (deck,) = run("validate", "mine/decks/dread.txt", "--json").json["decks"]
    assert (deck["legal"], deck["size"]) == (True, 50)
    assert deck["counts"]["type"] == {"Brave": 34, "Ground": 16, "Castle": 1}


def test_matchup_refuses_an_illegal_deck_in_validates_words(run):
    Path("bad.txt").write_text("1 Dread Castle\n9 Warlok\n51 Rogue\n")
    checked, played = run("validate", "bad.txt", *POOL), run("matchup", "bad.txt", "holy", *POOL)
    errors = [line.strip() for line in checked.out.splitlines() if "error:" in line]
    assert (checked.status, played.status, played.out) == (1, 1, "")
    assert len(errors) == 3
    assert played.err.splitlines() == errors


def test_matchup_gives_a_verdict(run):
    played = run("matchup", "dread", "holy", *POOL, "--games", 500)
    assert played.status == 0
    assert "Lopsided: dread is ahead" in played.out


def test_a_count_may_be_written_as_a_whole_float(run):
    assert run("matchup", "dread", "holy", "--games", 10.0, "--json").json["games"] == 10
    assert run("matchup", "dread", "holy", "--games", 10.5).status == 2


def test_set_changes_the_games_but_not_the_file(run):
    run("init", "mine")
    before = Path("mine/cards.csv").read_bytes()
    arguments = ("matchup", "holy", "dread", "--pool", "mine", "--games", 400, "--json")
    plain, changed = run(*arguments), run(*arguments, "--set", "Warrior.attack=20")
    assert changed.json["decks"][0]["low"] > plain.json["decks"][0]["high"]
    assert Path("mine/cards.csv").read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["validate", "nowhere.txt"], "nowhere.txt: No such file"),
        (["validate", "--pool", "halowed-grounds"], "Did you mean hallowed-grounds?"),
        (["matchup", "dread", *POOL], "2 to 3 decks, not 1"),
        (["matchup", "dread", "hloy", *POOL], 'Did you mean "holy"?'),
        (["matchup", "dread", "holy", "--agent", "randm"], "Did you mean random?"),
        (["matchup", "dread", "holy", "--agent", "search:0"], "iterations from 1"),
        (["matchup", "dread", "holy", "--rule", "attack_combine=false"], "attacks_combine"),
        (["matchup", "dread", "holy", "--rule", "opening_hand=many"], "opening_hand"),
        (["matchup", "dread", "holy", "--set", "Warlock.attack=-1"], "-1"),
        (["matchup", "dread", "holy", "--games", "0"], "games must be from 1"),
        (["matchup", "dread", "holy", "--margin", "nan"], "margin is in percentage points"),
        (["matchup", "dread", "holy", "--games", "9", "--margin", "1"], "not both"),
        (["matchup", "dread", "holy", "--jobs", "0"], "jobs must be from 1"),
        (["report", "hallowed-grounds", "--effort", "quik"], "Did you mean quick?"),
    ],
)
def test_a_mistake_gets_one_message_and_status_2(run, arguments, words):
    refused = run(*arguments)
    assert (refused.status, refused.out) == (2, "")
    assert words in refused.err
    assert len(refused.err.splitlines()) == 1


def test_help_shows_arguments_as_the_manual_does(run):
    lines = run("matchup", "--help").out.splitlines()
    assert lines[0] == "Usage: decklab matchup [OPTIONS] DECK DECK [DECK]"
    assert "  DECK DECK [DECK]  Deck files, or decks of the pool." in lines


def test_a_bad_cell_is_located(run):
    run("init", "mine")
    cards = Path("mine/cards.csv")
    cards.write_bytes(
        cards.read_bytes().replace(b"Warlock,Brave,purple,4", b"Warlock,Brave,purple,X")
    )
    refused = run("validate", "--pool", "mine")
    assert refused.status == 2
    assert "cards.csv, line 5, column attack" in refused.err


def imported_by(*arguments):
    command = [sys.executable, "-X", "importtime", "-m", "decklab", *arguments]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    return {line.rpartition("|")[2].strip().partition(".")[0] for line in log.splitlines()}


@pytest.mark.slow
def test_a_comparison_in_the_terminal_imports_only_what_it_uses():
    change = "--set", "Warlock.attack=3", "--effort", "quick", "--agent", "heuristic"
    imported = imported_by("compare", "hallowed-grounds", *change)
    assert "numpy" in imported
    assert not imported & {"polars", "matplotlib", "scipy"}


@pytest.mark.slow
@pytest.mark.parametrize("arguments", [["--help"], ["validate", *POOL]])
def test_quick_commands_import_no_heavy_library(arguments):
    imported = imported_by(*arguments)
    assert "typer" in imported
    assert not imported & {"llvmlite", "numpy", "polars", "pandas", "matplotlib", "scipy", "joblib"}
