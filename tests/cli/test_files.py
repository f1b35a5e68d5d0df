"""Ordinary files, from the command line."""

from pathlib import Path

import pytest

import decklab
from decklab.studies.efforts import EFFORTS, Effort

CARDS = """name,type,attack,defense,Ability,Condition,Max per deck
Gnat,Creature - Bug,1,1,,,9
Golem,Elite,5,5,"play: draw 1
always: pierce",tribute 1,2
Zap,Spell,,,play: damage 1,,9
"""
DECK = "6 Gnat\n2 Golem\n2 Zap\n"
FAST = ("--agent", "heuristic", "--effort", "quick")


@pytest.fixture
def pool(run):
    Path("pool/decks").mkdir(parents=True)
    Path("pool/cards.csv").write_text(CARDS)
    Path("pool/decks/plain.txt").write_text(DECK)
    Path("pool/decks/odd.txt").write_text("7 Gnat\n2 Zap (v2)\nSB: 1 Golem\n")


def test_living_hells_columns_under_everyday_headers(pool):
    gnat, golem, _ = decklab.load_pool("pool").cards
    assert (gnat.tags, golem.text("requires"), golem.limit) == (["Bug"], "tribute 1", 2)
    assert "pierce" in decklab.validate(decklab.load_pool("pool")).to_dict()["cards"][1]["text"]


def test_a_condition_that_is_something_else_stays_ignored(run):
    Path("old.csv").write_text("name,type,attack,defense,Condition\nGnat,Creature,1,1,mint\n")
    ran = run("validate", "old.csv")
    assert (ran.status, ran.out) == (0, "old: 1 Living Hell cards\n")
    assert "column Condition: The column is ignored" in ran.err


@pytest.mark.parametrize("file", ["pool/cards.csv", "set one.csv", "pool/set two.csv"])
def test_validate_takes_a_card_file_as_a_pool(run, pool, file):
    Path(file).write_text(CARDS)
    assert len(run("validate", file, "--json").json["cards"]) == 3


def test_validate_takes_a_deck_table_with_its_cards_stats_as_a_deck(run, pool):
    Path("pool/mine.csv").write_text("count,name,type,attack\n6,Gnat,Creature,1\n")
    assert run("validate", "pool/mine.csv", "--json").json["decks"][0]["size"] == 6


@pytest.mark.parametrize(
    "command",
    [
        ("matchup", "plain", "odd", "--pool", "pool", "--games", 2),
        ("replay", "plain", "odd", "--pool", "pool"),
        ("compare", "pool", "--set", "Gnat.attack=2", *FAST),
        ("compare", "plain", "odd", "--pool", "pool", "--deck", "plain", *FAST),
        ("build", "pool", "--from", "odd", "--against", "plain", "--max-swaps", 1, *FAST),
        pytest.param(("tune", "pool", *FAST), marks=pytest.mark.slow),
        pytest.param(("meta", "pool", *FAST), marks=pytest.mark.slow),
        pytest.param(("report", "pool", *FAST), marks=pytest.mark.slow),
    ],
    ids=lambda command: command[0],
)
def test_a_command_that_plays_a_deck_warns_as_validate_does(run, pool, command, monkeypatch):
    monkeypatch.setitem(EFFORTS, "quick", Effort("quick", 0.01, 0))
    told = run(*command).err
    for problem in run("validate", "pool/decks/odd.txt", "--json").json["decks"][0]["problems"]:
        assert told.count(problem["message"]) == 1
    assert "[unread-text]" in told and "[sideboard]" in told


def test_a_table_of_two_decks_is_a_matchup(run, pool):
    Path("pool/both.csv").write_text("Deck,Name,Qty\nSwarm,Gnat,9\nMixed,Gnat,4\nMixed,Zap,4\n")
    for decks in ["pool/both.csv"], ["pool/both.csv:Swarm", "pool/both.csv:Mixed"]:
        result = run("matchup", *decks, "--games", 2, "--agent", "heuristic", "--json").json
        assert [deck["name"] for deck in result["decks"]] == ["Swarm", "Mixed"]


@pytest.mark.parametrize(
    ("text", "is_hinted"),
    [
        ("5 Gnat\n\n5 Zap\n\n2 Golem\n1 Gnat", True),
        ("5 Gnat\n5 Zap\n2 Golem", False),
        ("5 Gnat\n5 Zap\n\nElites\n2 Golem", False),
        ("9 Gnat\n5 Zap\n\n2 Golem", False),
    ],
)
def test_a_last_block_that_takes_a_deck_over_its_size_gets_a_hint(run, pool, text, is_hinted):
    Path("pool/long.txt").write_text(text)
    ran = run("validate", "pool/long.txt", "--rule", "max_deck_size=10")
    assert "[too-many-cards]" in ran.out
    assert ("on are a sideboard" in ran.out) == is_hinted
    assert ("from line 5 on" in ran.out) == is_hinted


def test_the_starter_pool_opens_in_excel(run):
    run("init", "mine")
    text = Path("mine/cards.csv").read_bytes().decode()
    assert text.startswith("\ufeffid,") and "Château Rouge" in text
    assert decklab.load_pool("mine").cards == decklab.load_pool("hallowed-grounds").cards
