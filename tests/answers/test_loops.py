"""A loop of triggers that takes the opponent's life wins, and `validate` and the report name it."""

import html
import json

import pytest

import decklab
from decklab.studies.efforts import Effort

CARDS = """name,type,attack,defense,effect,requires
Mote,Token,0,3,,
Kiln,Boost,,,"ally destroyed: {steps}",
Snuffer,Creature,0,9,"ally summon with name ""Mote"": destroy trigger",
Bellows,Spell,,,"play: create 1 ""Mote\""",
Scarecrow,Creature,0,9,,
"""
AGAIN = 'create 1 ""Mote""'
LOOP = {"Kiln", "Snuffer", "Mote"}


def pool_in(folder, steps=f"damage 1, {AGAIN}", life=20):
    """No creature has Attack, so that only the loop can take life."""
    (folder / "decks").mkdir(parents=True)
    (folder / "cards.csv").write_text(CARDS.format(steps=steps))
    (folder / "rules.toml").write_text(f"life = {life}\n")
    (folder / "decks/engine.txt").write_text("6 Kiln\n6 Snuffer\n8 Bellows\n")
    (folder / "decks/field.txt").write_text("20 Scarecrow\n")
    return decklab.load_pool(folder)


def played(pool, **options):
    decks = [pool.deck("engine"), pool.deck("field")]
    return decklab.matchup(decks, games=40, seed=1, **options).to_dict()


@pytest.mark.parametrize("agent", ["random", "learned"])
@pytest.mark.parametrize("life", [20, 9_999])
@pytest.mark.parametrize("steps", [f"damage 1, {AGAIN}", f"{AGAIN}, damage 1"])
def test_a_loop_that_drains_the_opponent_wins(tmp_path, steps, life, agent):
    result = played(pool_in(tmp_path, steps, life), agent=agent)
    assert result["unfinished"] == 0
    assert result["decks"][0]["wins"] >= result["endings"]["life"] >= 10


def test_a_loop_that_drains_its_owner_loses(tmp_path):
    result = played(pool_in(tmp_path, f"lose 1, {AGAIN}"), agent="random")
    assert result["unfinished"] == 0
    assert result["decks"][1]["wins"] >= result["endings"]["life"] >= 10


def test_validate_names_the_cards_of_a_loop(tmp_path):
    (warning,) = decklab.validate(pool_in(tmp_path)).to_dict()["warnings"]
    assert warning["code"] == "can-loop" and warning["line"] in (3, 4)
    assert all(name in warning["message"] for name in LOOP)


def test_a_change_that_closes_a_loop_is_warned_of_once(tmp_path):
    looping = pool_in(tmp_path, "heal 1").with_changes(
        {"Kiln.effect": 'ally destroyed: create 1 "Mote"'}
    )
    for pool in looping, looping.with_changes({"Scarecrow.defense": 8}):
        assert [warning.code for warning in pool.warnings] == ["can-loop"]


@pytest.mark.parametrize("name", ["living-hell", "living-hell-legions", "hallowed-grounds"])
def test_a_bundled_pool_has_no_loop(name):
    assert decklab.validate(decklab.load_pool(name)).to_dict()["warnings"] == []


@pytest.mark.slow
def test_the_report_names_the_loop(tmp_path):
    few = Effort("few", 0.01, 0)
    decklab.balance_report(pool_in(tmp_path / "pool"), out=tmp_path / "out", effort=few)
    findings = json.loads((tmp_path / "out/summary.json").read_bytes())["findings"]
    (loop,) = (finding for finding in findings if finding["kind"] == "loop")
    assert set(loop["cards"]) == LOOP and loop["leading"] and loop["low"] > 0.1
    assert all(name in loop["text"] for name in (*LOOP, "engine"))
    assert loop["text"] in html.unescape((tmp_path / "out/index.html").read_text("utf-8"))
