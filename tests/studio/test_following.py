"""Renaming, retyping and removing cards and decks, and all that follows them."""

import openpyxl
import pytest

import decklab
from tests.studio.conftest import refusal, write_pool

CARDS = '''name,type,attack,defense,effect,requires,tags,notes
Egg,Token,0,1,,,,
Imp,Creature,2,2,,,Demon,first drawn
Imp Lord,Elite,4,4,play: take card from deck with name Imp,"tribute 1 with name ""imp""",,
Nest,Creature,1,3,"play: draw 1, create 1 ""Egg""",,,
'''
COD = """<?xml version="1.0"?>
<cockatrice_deck version="1"><comments>mine</comments>
<zone name="main">
<card number="3" name="Imp"/>
<card number="2" name="Imp Lord"/>
</zone></cockatrice_deck>
"""
FILES = {
    "cards.csv": CARDS,
    "decks/list.txt": "# 3 Imp are enough\n3x imp # cheap\n2 Imp Lord\n\nSideboard\n1 Imp\n",
    "decks/table.csv": "count,name,price\n3,Imp,10\n2,Imp Lord,50\n",
    "decks/xml.cod": COD,
    "decks/other.txt": "4 Nest\n",
}


@pytest.fixture
def folder(home):
    return write_pool(home / "set", FILES)


def saved(studio, folder):
    """The files' texts, once they are seen to hold what the page showed."""
    shown = studio.pool
    assert studio.post("save")["pool"]["path"] == shown["path"]
    pool = decklab.load_pool(folder)
    assert [card.id for card in pool.cards] == [card["id"] for card in shown["cards"]]
    assert {
        at.name: (at.counts, [p for p in at.problems if p.severity == "error"])
        for at in pool.decks()
    } == {deck["name"]: (deck["copies"], []) for deck in shown["decks"]}
    files = (folder / "cards.csv", *folder.glob("decks/*"))
    return {at.relative_to(folder).as_posix(): at.read_text(errors="replace") for at in files}


def test_decks_and_texts_follow_a_renamed_card(serve, folder):
    studio = serve(folder)
    studio.edit("Imp", name="Gremlin")
    studio.edit("Gremlin", name="Nip & Tuck")
    studio.edit("Egg", name="Grub")
    assert studio.deck("list")["copies"] == {"Nip & Tuck": 3, "Imp Lord": 2}
    assert saved(studio, folder) == FILES | {
        "cards.csv": CARDS.replace("Egg", "Grub")
        .replace("Imp,Creature", "Nip & Tuck,Creature")
        .replace('""imp""', '""Nip & Tuck""')
        .replace(
            "play: take card from deck with name Imp",
            '"play: take card from deck with name ""Nip & Tuck"""',
        ),
        "decks/list.txt": FILES["decks/list.txt"]
        .replace("3x imp", "3x Nip & Tuck")
        .replace("1 Imp", "1 Nip & Tuck"),
        "decks/table.csv": "count,name,price\n3,Nip & Tuck,10\n2,Imp Lord,50\n",
        "decks/xml.cod": COD.replace('"Imp"', '"Nip &amp; Tuck"'),
    }


def test_a_name_that_a_text_cannot_hold_is_refused_for_that_reason(serve, folder):
    studio = serve(folder)
    (problem,) = studio.edit("Egg", name='Egg "Omelette"')["refused"]
    assert problem["column"] == "name" and 'named by "Nest"' in problem["message"]
    assert "refused" not in studio.edit("Nest", name='The "Nest"')


def test_a_name_that_is_changed_back_leaves_no_edit(serve, folder):
    studio = serve(folder)
    studio.edit("Imp", name="Gremlin")
    assert studio.card("Imp Lord")["saved"].keys() == {"effect", "requires"}
    assert studio.post("card/revert", id="Gremlin")["pool"]["unsaved"] == 0
    assert studio.card("Imp Lord")["saved"] == {}


def test_a_typed_text_follows_too_and_the_old_name_is_free(serve, folder):
    studio = serve(folder)
    studio.edit("Imp", effect='destroyed: create 2 "Egg"')
    studio.edit("Egg", name="Grub")
    studio.post("card", cells={"name": "Egg", "type": "Creature", "attack": "0", "defense": "5"})
    studio.post("deck/change", name="other", by={"Egg": 1})
    texts = saved(studio, folder)
    assert 'create 2 ""Grub""' in texts["cards.csv"] and 'create 1 ""Grub""' in texts["cards.csv"]


def test_one_of_two_namesakes_is_renamed_and_keeps_its_id(serve):
    folder = decklab.init("mine", "hallowed-grounds")
    before, studio = (folder / "decks/dread.txt").read_text(), serve(folder)
    assert "already means" in refusal(studio.edit("Dread Spot (11)", name="warlock"))
    assert studio.edit("Dread Spot (11)", name="Dark Spot")["card"]["id"] == "11"
    assert saved(studio, folder)["decks/dread.txt"] == before.replace(
        "Dread Spot (11)", "Dark Spot"
    )


def test_a_rename_gives_a_meaning_to_a_line_that_had_none(serve, folder):
    (folder / "decks/other.txt").write_text("4 Nests\n")
    studio = serve(folder)
    studio.edit("Nest", name="Nests")
    assert studio.deck("other")["copies"] == {"Nests": 4}
    assert saved(studio, folder)["decks/other.txt"] == "4 Nests\n"


def test_a_removed_card_leaves_the_decks_and_its_texts_are_asked_for(serve, folder):
    studio = serve(folder)
    asked = studio.post("card/remove", id="Imp")
    assert asked["texts"] == {"Imp Lord": {"effect": "", "requires": ""}}
    assert studio.pool["unsaved"] == 0
    assert "No card has the name" in refusal(studio.post("card/remove", id="Imp", texts={}))
    texts = {"Imp Lord": {"effect": "", "requires": "tribute 1"}}
    studio.post("card/remove", id="Imp", texts=texts)
    assert studio.post("history/undo")["pool"]["unsaved"] == 0
    studio.post("history/redo")
    files = saved(studio, folder)
    assert files["cards.csv"].splitlines()[1:3] == [
        "Egg,Token,0,1,,,,",
        'Imp Lord,Elite,4,4,,"tribute 1",,',
    ]
    assert files["decks/table.csv"] == "count,name,price\n2,Imp Lord,50\n"
    assert files["decks/xml.cod"] == COD.replace('<card number="3" name="Imp"/>\n', "")


@pytest.mark.parametrize(
    ("column", "text", "without"),
    [
        ("effect", 'play: create 1 "Egg", draw 1', "play: draw 1"),
        ("effect", 'play: draw 1, create 1 "Egg", heal 1', "play: draw 1, heal 1"),
        ("effect", 'play: create 1 "Egg"; turn: heal 1; end: create 1 "egg"', "turn: heal 1"),
        ("effect", 'play: may (create 1 "Egg", draw 1)', "play: may (draw 1)"),
        ("effect", "play: destroy enemy without name Egg, draw 1", "play: destroy enemy, draw 1"),
        (
            "effect",
            "play: destroy enemy without name Egg and with attack < 3",
            "play: destroy enemy with attack < 3",
        ),
        ("effect", "turn: heal 1; always: buff allies with tag Shell +1/+1", "turn: heal 1"),
        ("requires", "pay 2 life and tribute 1 with name Egg", "pay 2 life"),
    ],
)
def test_a_text_loses_only_the_part_that_names_the_card(serve, folder, column, text, without):
    studio = serve(folder)
    studio.edit("Egg", tags="Shell")
    assert "refused" not in studio.edit("Imp", **{column: text})
    texts = studio.post("card/remove", id="Egg")["texts"]
    assert texts == {"Imp": {column: without}, "Nest": {"effect": "play: draw 1"}}


def test_a_card_changes_its_type(serve, folder):
    studio = serve(folder)
    assert [at["column"] for at in studio.edit("Nest", type="Spell")["refused"]] == [
        "attack",
        "defense",
    ]
    studio.edit("Nest", type="Spell", attack="", defense="")
    texts = studio.edit("Egg", type="Creature")["texts"]
    studio.post("card", id="Egg", cells={"type": "Creature"}, texts=texts)
    rows = saved(studio, folder)["cards.csv"].splitlines()
    assert (rows[1], rows[4]) == ("Egg,Creature,0,1,,,,", 'Nest,Spell,,,"play: draw 1",,,')


def test_a_card_that_becomes_a_token_is_out_of_the_decks_while_it_is_one(serve, folder):
    studio = serve(folder)
    studio.edit("Imp", type="Token")
    studio.post("deck/change", name="list", by={"Nest": 1})
    assert studio.deck("list")["copies"] == {"Imp Lord": 2, "Nest": 1}
    studio.edit("Imp", type="Elite")
    assert studio.deck("list")["copies"] == {"Imp": 3, "Imp Lord": 2, "Nest": 1}
    studio.edit("Imp", type="Token")
    assert "Imp," not in saved(studio, folder)["decks/table.csv"]


def test_decks_are_renamed_and_removed_and_their_files_kept(serve, folder):
    studio = serve(folder)
    assert "already a deck" in refusal(studio.post("deck/rename", name="list", to="TABLE"))
    studio.post("deck/remove", name="other")
    studio.post("deck/rename", name="table", to="other")
    assert studio.post("deck/rename", name="list", to="Imp rush")["name"] == "Imp-rush"
    assert saved(studio, folder) == {
        "cards.csv": CARDS,
        "decks/Imp-rush.txt": FILES["decks/list.txt"],
        "decks/other.csv": FILES["decks/table.csv"],
        "decks/xml.cod": COD,
    }
    kept = {at.name: at.read_text() for at in folder.glob("previous/*/decks/*")}
    assert kept == {name: FILES[f"decks/{name}"] for name in ("list.txt", "table.csv", "other.txt")}


def test_a_file_that_cannot_follow_makes_way_for_plain_lists(serve, folder):
    (folder / "decks/both.csv").write_text("deck,count,name\nred,3,Nest\nblue,2,Imp Lord\n")
    book = openpyxl.Workbook()
    for row in (["count", "name"], [4, "Nest"]):
        book.active.append(row)
    book.save(folder / "decks/book.xlsx")
    studio = serve(folder)
    studio.edit("Nest", name="Hive")
    studio.post("deck/remove", name="blue")
    files = saved(studio, folder)
    assert (files["decks/red.txt"], files["decks/book.txt"]) == ("3 Hive\n", "4 Hive\n")
    assert {at.name for at in folder.glob("previous/*/decks/*")} >= {"both.csv", "book.xlsx"}


def test_the_last_card_stays(serve, home):
    studio = serve(
        write_pool(home / "one", {"cards.csv": "name,type,attack,defense\nImp,Creature,1,1"})
    )
    assert "at least one card" in refusal(studio.post("card/remove", id="Imp"))


def test_cards_on_a_sheet_for_each_type_are_renamed_retyped_and_removed(serve, home):
    book = openpyxl.Workbook()
    book.active.title = "Creatures"
    for row in (["name", "attack", "defense"], ["Imp", 2, 2], ["Bat", 1, 3], ["Rat", 1, 1]):
        book.active.append(row)
    spells = book.create_sheet("Spells")
    for row in (["name", "effect"], ["Bolt", "play: destroy enemy with name Imp"]):
        spells.append(row)
    folder = write_pool(home / "set", {"decks/a.txt": "3 Imp\n2 Bat\n1 Rat\n"})
    book.save(folder / "cards.xlsx")
    studio = serve(folder)
    studio.edit("Imp", name="Elf")
    studio.edit("Bat", type="Elite")
    studio.post("card/remove", id="Rat")
    assert studio.post("save")["notes"][0].startswith("Saved cards.xlsx, decks/a.txt.")
    pool = decklab.load_pool(folder)
    assert [(at.name, at.type, at.text("effect")) for at in pool.cards] == [
        ("Elf", "Creature", ""),
        ("Bat", "Elite", ""),
        ("Bolt", "Spell", 'play: destroy enemy with name "Elf"'),
    ]
    assert (folder / "decks/a.txt").read_text() == "3 Elf\n2 Bat\n"
