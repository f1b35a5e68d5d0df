"""Saving changes the edited cells of a file and nothing else, or says that it cannot."""

import io
import shutil
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P
from openpyxl.chart import BarChart, Reference
from openpyxl.styles import Font

import decklab
from decklab.formats.editing import CannotRewriteError
from decklab.formats.editing.card_file import edited_card_file
from decklab.formats.editing.deck_list import edited_deck_list
from decklab.formats.pool_reader import with_card_file
from decklab.model.card_edits import id_for_new_card, with_edits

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
    return edited_card_file(data, with_edits(decklab.load_pool(name), edits))


def workbook(sheets, dress=lambda book: None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    dress(book)
    book.save(content := io.BytesIO())
    return content.getvalue()


def values(data):
    book = openpyxl.load_workbook(io.BytesIO(data))
    return {sheet.title: [list(row) for row in sheet.values] for sheet in book}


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
    data = edited_card_file(file.read_bytes(), pool)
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
    assert values(saved) == {
        "Notes": notes,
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
    assert values(rewritten(data, edits, "cards.xlsx")) == {
        "Spells": [["Name", "Effect"], ["Bolt", "play: draw 2"]],
        "Creatures": [
            ["DEF", "Name", "ATK", "effect"],
            [2, "Imp", 2, "play: draw 1"],
            [4, "Ogre", 5, None],
        ],
    }


def test_a_workbook_with_a_chart_is_not_rewritten():
    def dress(book):
        chart = BarChart()
        chart.add_data(Reference(book["Cards"], 3, 2, 3, 3))
        book["Cards"].add_chart(chart)

    with pytest.raises(CannotRewriteError, match="charts"):
        rewritten(workbook({"Cards": ROWS}, dress), {"Imp": {"attack": "9"}}, "cards.xlsx")


def test_a_merged_cell_is_not_changed_for_its_neighbour_too():
    data = workbook({"Cards": ROWS}, lambda book: book["Cards"].merge_cells("C2:C3"))
    for card in ("Imp", "Bat"):
        with pytest.raises(CannotRewriteError):
            rewritten(data, {card: {"attack": "9"}}, "cards.xlsx")


def test_an_ods_file_is_saved_as_a_copy(serve, home):
    document, table = OpenDocumentSpreadsheet(), Table(name="Cards")
    for cells in ROWS:
        table.addElement(row := TableRow())
        for value in cells:
            row.addElement(cell := TableCell(valuetype="string"))
            cell.addElement(P(text=str(value)))
    document.spreadsheet.addElement(table)
    document.save("set.ods")
    before, studio = Path("set.ods").read_bytes(), serve("set.ods")
    studio.edit("Imp", attack="9")
    notes = studio.post("save")["notes"]
    assert "set.ods cannot be rewritten" in notes[0] and "set-copy" in notes[1]
    assert Path("set.ods").read_bytes() == before
    assert decklab.load_pool("set-copy").card("Imp").stat("attack") == 9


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
