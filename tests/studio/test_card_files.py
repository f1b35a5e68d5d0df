"""Saving changes the edited cells of a file and nothing else, or says that it cannot."""

import io
import shutil
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.styles import Font

import decklab
from decklab.formats.editing import CannotRewriteError
from decklab.formats.editing.card_file import edited_card_file
from decklab.formats.editing.deck_list import edited_deck_list
from decklab.formats.pool_reader import with_card_file
from decklab.model.card_edits import id_for_new_card, with_edits
from tests.studio.workbooks import typed, workbook

UNTIDY = (
    "My set; second draft\n"
    "\n"
    "Nome;Tipo;ATK;DEF;Notes;Effect\n"
    'Démon;Creature;3;1;"two\nlines; and ""quotes""";\n'
    "# a comment\n"
    'Imp; Creature; "2"; 2.0;  cheap ;\n'
    "Bolt;Spell;;;;play: damage 2\n"
    "\n"
)
ROWS = [["name", "type", "attack", "defense"], ["Imp", "Creature", 2, 2], ["Bat", "Creature", 1, 3]]
OGRE = {"name": "Ogre", "type": "Creature", "attack": "5", "defense": "4"}


def rewritten(data, edits, name="cards.csv"):
    Path(name).write_bytes(data)
    return edited_card_file(data, with_edits(decklab.load_pool(name), edits)).data


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_only_the_edited_cells_of_a_text_file_change(encoding, line_end):
    def saved(text):
        return text.replace("\n", line_end).encode(encoding)

    edits = {"Imp": {"attack": "7"}, "Démon": {"effect": "play: draw 1; destroyed: damage 1"}}
    expected = UNTIDY.replace('"2"', '"7"').replace(
        '""";\n', '""";"play: draw 1; destroyed: damage 1"\n'
    )
    assert rewritten(saved(UNTIDY), edits) == saved(expected)


@pytest.mark.parametrize("last", ["\n", ""])
def test_a_new_card_and_a_new_column_come_last(last):
    data = f"name\ttype\tattack\tdefense\nImp\tCreature\t2\t2{last}".encode()
    assert rewritten(data, {"Ogre": {**OGRE, "tags": "Giant"}}).decode() == (
        f"name\ttype\tattack\tdefense\ttags\nImp\tCreature\t2\t2\t\nOgre\tCreature\t5\t4\tGiant{last}"
    )


def test_a_removed_card_takes_its_lines_and_leaves_what_stands_beside_it():
    text = 'name,type,attack,defense,notes\nImp,Creature,2,2,"a\nb"\nBat,Creature,1,3,,,Bats,1\n'
    Path("cards.csv").write_bytes(data := f"{text}Rat,Creature,1,1\n".encode())
    pool = decklab.load_pool("cards.csv")
    assert edited_card_file(data, replace(pool, cards=pool.cards[2:])).data == (
        b"name,type,attack,defense,notes\n,,,,,,Bats,1\nRat,Creature,1,1\n"
    )


def test_tags_that_stand_in_the_type_cell_can_be_taken_away():
    data = b"name,type,attack,defense\nImp,Creature - Demon,2,2\n"
    assert rewritten(data, {"Imp": {"tags": "Elf"}}).endswith(b"tags\nImp,Creature,2,2,Elf\n")


def test_a_label_may_be_respelled_by_an_edit_to_its_first_card():
    data = b"name,type,attack,defense,rarity\nImp,Creature,2,2,Odd\nBat,Creature,1,1,ODD\n"
    assert rewritten(data, {"Imp": {"rarity": "Rare"}}) == data.replace(b"Odd", b"Rare")


def test_a_new_card_of_a_numbered_pool_gets_the_next_number(hallowed):
    assert id_for_new_card(hallowed, "Ogre") == str(max(int(c.id) for c in hallowed.cards) + 1)


def test_a_name_that_looks_like_a_formula_stays_text():
    edits = {"=1+1": {**OGRE, "name": "=1+1"}}
    assert b"\n'=1+1;Creature" in rewritten(UNTIDY.encode(), edits)
    book = openpyxl.load_workbook(io.BytesIO(rewritten(workbook({"A": ROWS}), edits, "cards.xlsx")))
    assert (book["A"]["A4"].value, book["A"]["A4"].data_type) == ("=1+1", "s")


@settings(max_examples=60, deadline=None, derandomize=True)
@given(rarity=st.text(st.sampled_from("ab ;,\"'\n=é"), max_size=8))
def test_any_text_in_a_cell_reads_back_and_leaves_the_other_rows(tmp_path_factory, rarity):
    file = tmp_path_factory.getbasetemp() / "cards.csv"
    file.write_text(UNTIDY.replace("Notes", "Rarity"), encoding="utf-8")
    pool = with_edits(decklab.load_pool(file), {"Imp": {"rarity": rarity}})
    data = edited_card_file(file.read_bytes(), pool).data
    assert with_card_file(pool, data).cards == pool.cards
    assert data.split(b"Imp; ")[0] == file.read_bytes().split(b"Imp; ")[0]
    assert data.endswith(b";\nBolt;Spell;;;;play: damage 2\n\n")


def test_a_letter_that_the_encoding_lacks_is_not_written():
    with pytest.raises(CannotRewriteError, match='no "Ж"'):
        rewritten(UNTIDY.encode("cp1252"), {"Imp": {"tags": "Ж"}})


def test_a_workbook_keeps_its_title_styles_and_other_sheets():
    def dress(book):
        book["Cards"]["C3"].font = Font(bold=True)
        book["Cards"].column_dimensions["A"].width = 33

    notes = [["Total", "=SUM(Cards!C3:C4)"]]
    data = workbook({"Notes": notes, "Cards": [["My set"], *ROWS]}, dress)
    saved = rewritten(data, {"Imp": {"attack": "9"}, "Ogre": OGRE}, "cards.xlsx")
    assert typed(saved) == {
        "Notes": [["Total", "=SUM(Cards!C3:C5)"]],
        "Cards": [
            ["My set", None, None, None],
            ROWS[0],
            ["Imp", "Creature", 9, 2],
            ROWS[2],
            ["Ogre", "Creature", 5, 4],
        ],
    }
    sheet = openpyxl.load_workbook(io.BytesIO(saved))["Cards"]
    assert sheet["C3"].font.bold and sheet.column_dimensions["A"].width == 33


def test_with_a_sheet_for_each_type_a_card_goes_on_its_own():
    creatures, spells = (
        [["DEF", "Name", "ATK"], [2, "Imp", 2]],
        [["Name", "Effect"], ["Bolt", "play: damage 1"]],
    )
    edits = {"Bolt": {"effect": "play: draw 2"}, "Imp": {"effect": "play: draw 1"}, "Ogre": OGRE}
    data = workbook({"Spells": spells, "Creatures": creatures})
    assert typed(rewritten(data, edits, "cards.xlsx")) == {
        "Spells": [["Name", "Effect"], ["Bolt", "play: draw 2"]],
        "Creatures": [
            ["DEF", "Name", "ATK", "effect"],
            [2, "Imp", 2, "play: draw 1"],
            [4, "Ogre", 5, None],
        ],
    }


def test_a_deck_list_keeps_its_comments_and_sideboard(mine):
    file = mine / "decks" / "a.txt"
    text = "# Mine\r\n2x Soot Bat # flies\r\n3 Nothing\r\n1 Hellfire\r\n3 Ash Hound\r\n"
    text += "\r\nSideboard\r\n1 Cast Out"
    file.write_bytes(text.encode())
    pool = decklab.load_pool(mine)
    new = decklab.Deck("a", pool, {"Soot Bat": 3, "Hellfire": 1, "Cinder Imp": 2})
    expected = (
        text.replace("2x", "3x").replace("3 No", "# 3 No").replace("3 Ash Hound", "2 Cinder Imp")
    )
    assert edited_deck_list(file.read_bytes(), pool.deck("a"), new).decode() == expected


def test_a_deck_in_a_table_is_saved_beside_it(serve, mine):
    shutil.rmtree(mine / "decks")
    (mine / "decks").mkdir()
    table = "count,name,price\n3,Soot Bat,10\n"
    (mine / "decks" / "a.csv").write_text(table)
    studio = serve(mine)
    studio.post("deck/change", name="a", by={"Hellfire": 2})
    assert "Your deck is a-copy" in studio.post("save")["notes"][1]
    assert (mine / "decks" / "a.csv").read_text() == table
    assert decklab.load_pool(mine).deck("a-copy").counts == {"Hellfire": 2, "Soot Bat": 3}
