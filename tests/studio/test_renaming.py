"""Cards follow a keyword, a type or a stat that is renamed in the Rules area."""

import csv
import io

import pytest

import decklab
from tests.studio.conftest import refusal, replace_in, write_pool
from tests.studio.test_rules import retype
from tests.studio.workbooks import workbook

RULEBOOK = """format = 1
name = "Duel"
deck.size = 4
player = { life = 9, hand = { start = 2 } }
zones.field = { limit = 3 }
combat = { style = "targets", attack = "attack" }
types.Beast = { stats = ["attack", "health"], goes_to = "field" }
types.Spell = {}

[keywords]
taunt = "always: guard"
"""
CARDS = """name,type,attack,health,keywords,effect,notes
Wolf,Beast,3,3,Taunt,attacks: buff self attack +1,A Beast with taunt
Howl,Spell,,,,play: give all Beasts taunt,
"""


@pytest.fixture
def duel(home):
    files = {"game.toml": RULEBOOK, "cards.csv": CARDS, "decks/all.txt": "2 Wolf\n2 Howl"}
    return write_pool(home / "duel", files)


def test_cards_and_their_edits_follow_through_undo_a_restart_a_merge_and_a_save(serve, duel):
    studio = serve(duel)
    studio.edit("Wolf", attack="4", effect="attacks: buff self attack +2")
    for old, new in ("taunt", "taun"), ("taun", "wall"), ("Beast", "Fairy"):
        retype(studio, old, new)
    retype(studio, '"attack"', '"power"')
    renamed = [["taunt", "wall"], ["Beast", "Fairy"], ["attack", "power"]]
    assert studio.pool["rules"]["renamed"] == renamed
    studio.post("history/undo")
    assert studio.card("Wolf")["cells"]["attack"] == "4"
    studio.post("history/redo")
    studio.stop()
    assert (duel / "cards.csv").read_text() == CARDS

    studio = serve(duel)
    replace_in(duel / "cards.csv", "3,3", "3,5")
    studio.take_disk()
    studio.post("save")
    assert (duel / "cards.csv").read_text().splitlines() == [
        "name,type,power,health,keywords,effect,notes",
        "Wolf,Fairy,4,5,wall,attacks: buff self power +2,A Beast with taunt",
        "Howl,Spell,,,,play: give all Fairies wall,",
    ]
    assert decklab.validate(decklab.load_pool(duel)).legal


def test_of_two_new_names_the_one_with_the_same_meaning_is_followed(serve, duel):
    studio = serve(duel)
    retype(studio, "taunt =", 'zeal = "attacks: draw 1"\nwall =')
    assert studio.card("Wolf")["cells"]["keywords"] == "wall"
    studio.post("rules/revert")
    assert (studio.card("Wolf")["cells"]["keywords"], studio.pool["unsaved"]) == ("Taunt", 0)


def test_to_remove_a_keyword_beside_a_new_one_is_no_rename(serve, duel):
    studio = serve(duel)
    studio.post("rules/declare", table="keywords", name="zeal", text="attacks: draw 1")
    assert "still use it" in refusal(studio.post("rules/remove", table="keywords", name="taunt"))


def test_a_workbook_follows_a_keyword_and_says_why_it_cannot_follow_a_stat(serve, duel):
    (duel / "cards.csv").unlink()
    (duel / "cards.xlsx").write_bytes(workbook({"Cards": list(csv.reader(io.StringIO(CARDS)))}))
    studio = serve(duel)
    retype(studio, "taunt", "wall")
    assert "cannot rename a workbook's column" in refusal(retype(studio, '"attack"', '"power"'))
    studio.post("save")
    wolf = decklab.load_pool(duel).card("Wolf")
    assert (wolf.text("keywords"), wolf.stat("attack")) == ("wall", 3)
