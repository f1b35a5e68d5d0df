"""Card tables laid out for people: with merged cells, several sheets, and things beside."""

import io

import openpyxl
import pytest
from openpyxl.chart import BarChart, Reference

from decklab.formats.writing import pool_files
from tests.formats.samples import (
    CLEAN,
    DUEL_CARDS,
    HEADER,
    ROWS,
    delimited,
    edited,
    ods,
    ods_cell,
    ods_row,
    places,
    pool_of,
    problems_of,
    save,
    xlsx,
    zipped,
)

BODY = CLEAN.removeprefix(HEADER)
UNTYPED = [row[:2] + row[3:] for row in ROWS]
GROUNDS, BRAVES = (
    [u for u, r in zip(UNTYPED, ROWS, strict=True) if r[2] == t] for t in ("Ground", "Brave")
)


def workbook(content, change):
    book, out = openpyxl.load_workbook(io.BytesIO(content)), io.BytesIO()
    change(book)
    book.save(out)
    return out.getvalue()


def merged(rows, *ranges):
    return workbook(xlsx(rows), lambda book: [book.active.merge_cells(each) for each in ranges])


def add_chart(book):
    chart = BarChart()
    chart.add_data(Reference(book.active, 5, 1, 5, 4))
    book.create_chartsheet("Curve").add_chart(chart)


def beside(*side):
    height = max(len(ROWS), len(side))
    padded = [*ROWS, *[[""] * 6] * height][:height], [*side, *[[]] * height][:height]
    return delimited([*left, "", *right] for left, right in zip(*padded, strict=True))


SAME_CARDS = {
    "merged cells": (merged(ROWS, "B2:B3", "C2:C3", "D2:D4", "D5:D7"), []),
    "merged cells in ods": (
        ods(
            ROWS[:5],
            ods_row(
                "".join(map(ods_cell, ROWS[5][:3]))
                + ods_cell("red", 'table:number-rows-spanned="2"')
                + "".join(map(ods_cell, ROWS[5][4:]))
            )
            + ods_row(
                "".join(map(ods_cell, ROWS[6][:3]))
                + "<table:covered-table-cell/>"
                + "".join(map(ods_cell, ROWS[6][4:]))
            ),
        ),
        [],
    ),
    "a card merged over two rows": (merged([*ROWS, []], *(f"{c}7:{c}8" for c in "ABCDEF")), []),
    "a chart sheet": (workbook(xlsx(ROWS), add_chart), []),
    "a sheet for each type": (
        xlsx([["Read me"]], Grounds=[UNTYPED[0], *GROUNDS], BRAVO=[UNTYPED[0], *BRAVES]),
        [],
    ),
    "sheets with columns of their own": (
        xlsx(
            [["Read me"]],
            Ground=[["DEF", "Card", "Color", "id"], *([r[4], r[1], r[2], r[0]] for r in GROUNDS)],
            Braves=[["Braves"], UNTYPED[0], *BRAVES],
        ),
        [],
    ),
    "one more sheet": (
        xlsx([r for r in ROWS if r[2] != "Brave"], Braves=[UNTYPED[0], *BRAVES]),
        [],
    ),
    "a sheet that repeats some": (xlsx(ROWS, Braves=[UNTYPED[0], *BRAVES]), ["unread-sheet"]),
    "an old sheet": (xlsx(ROWS, Old=UNTYPED), ["unread-sheet"]),
    "a hidden sheet": (
        workbook(
            xlsx(ROWS, Braves=[UNTYPED[0], ["99", "Elf", "red", 1, 1]]),
            lambda book: setattr(book["Braves"], "sheet_state", "hidden"),
        ),
        ["unread-sheet"],
    ),
    "totals beside": (beside(["Type", "Total"], *[["Brave", 3]] * 9), ["side-table"]),
    "notes beside": (beside([], ["check this one"]), ["side-table"]),
    "a summary beside": (beside(["Summary"], ["Cards", 6]), ["side-table"]),
    "totals on the left": (
        delimited([["Type", "", *ROWS[0]], *(["Brave", "", *row] for row in ROWS[1:])]),
        ["side-table"],
    ),
    "an empty column within": (delimited([*row[:3], "", *row[3:]] for row in ROWS), []),
    "numbered rows": (CLEAN + "22,,,,,\n23,,Brave,red,0,0\n", ["placeholder"]),
    "a row of units": (f"{HEADER},,,,$,-\n{BODY}", ["placeholder"]),
    "prefilled rows": (CLEAN + "22,,Brave,red,1,1\n23,,Brave,red,1,1\n", ["placeholder"]),
    "a group heading": ("id,name,type,colour,Stats,\n,,,,ATK,DEF\n" + BODY, []),
    "a merged group heading": (
        merged(
            [[*ROWS[0][:4], "Stats"], [*[None] * 4, *ROWS[0][4:]], *ROWS[1:]],
            *("A1:A2", "B1:B2", "C1:C2", "D1:D2", "E1:F1"),
        ),
        [],
    ),
}


@pytest.mark.parametrize("form", SAME_CARDS)
def test_every_layout_gives_the_same_cards_and_writes_them_back(tmp_path, form):
    content, codes = SAME_CARDS[form]
    pool, clean = pool_of(tmp_path, content), pool_of(tmp_path, CLEAN)
    assert (pool.by_id, [problem.code for problem in pool.warnings]) == (clean.by_id, codes)
    changed = pool.with_changes({"Imp.attack": 7, "11.defense": 1})
    assert pool_of(tmp_path, pool_files(changed, [])["cards.csv"]).cards == changed.cards


def test_two_lists_of_cards_side_by_side_are_refused(tmp_path):
    problems = problems_of(pool_of, tmp_path, beside(*ROWS))
    assert {problem.code for problem in problems} == {"duplicate-column"}


def test_a_fault_names_its_sheet(tmp_path):
    braves = [UNTYPED[0], *BRAVES, ["11", "Elf", "red", "X", 1]]
    content = xlsx([["Read me"]], Grounds=[UNTYPED[0], *GROUNDS], Braves=braves)
    twice, number = problems_of(pool_of, tmp_path, content)
    assert 'is also on line 2 of "Grounds"' in twice.message
    assert ', sheet "Braves", line 5, column attack: ' in str(number)


def test_a_faulty_further_sheet_does_not_lock_the_pool_out(tmp_path):
    pool = pool_of(tmp_path, xlsx(ROWS, Braves=[UNTYPED[0], ["99", "Elf", "red", "X", 1]]))
    (warning,) = pool.warnings
    assert (len(pool.cards), warning.sheet, warning.line) == (6, "Braves", 2)
    assert '"X"' in warning.message


def test_a_merged_cell_that_does_not_fit_does_not_lock_the_pool_out(tmp_path):
    pool = pool_of(tmp_path, merged(ROWS, "A6:A7"))
    assert [card.id for card in pool.cards[-2:]] == ["20", "Imp"]
    assert places(pool.warnings) == [("merged-cell", 7, "id")]


@pytest.mark.parametrize("header", ["Max per deck", "Copies allowed", "Máximo por mazo"])
def test_an_everyday_header_is_read_if_its_cells_fit(tmp_path, header):
    table = f"{HEADER.strip()},{header}\n1,Imp,Brave,red,1,1,2\n2,Elf,Brave,red,1,1,"
    pool = pool_of(tmp_path, table)
    assert ([card.limit for card in pool.cards], pool.warnings) == ([2, None], ())
    pool = pool_of(tmp_path, table + "a few")
    assert [card.limit for card in pool.cards] == [None, None]
    assert places(pool.warnings) == [("not-simulated", 3, header)]


def test_rules_under_an_everyday_header_are_read_only_if_all_can_be_played(tmp_path):
    table = "name,type,attack,defense,Ability\nImp,Creature,1,1,play: draw 1\nElf,Creature,1,1,"
    assert pool_of(tmp_path, table).cards[0].text("effect") == "play: draw 1"
    pool = pool_of(tmp_path, table + "explode")
    assert pool.cards[0].text("effect") == ""
    assert places(pool.warnings) == [("not-simulated", 3, "Ability")]


def test_the_plain_header_wins_over_an_everyday_one(tmp_path):
    pool = pool_of(tmp_path, f"{HEADER.strip()},Max per deck,limit\n1,Imp,Brave,red,1,1,2,3")
    assert (pool.cards[0].limit, pool.warnings[0].column) == (3, "Max per deck")


@pytest.mark.parametrize(
    "text", ["#¡REF!", "#BEZUG!", "#¿NOMBRE?", "#ССЫЛКА!", "#N/D", "#NV", "Fehler:502", "#DEEL/0!"]
)
def test_a_spreadsheets_complaint_in_any_language_is_no_name(tmp_path, text):
    problems = problems_of(pool_of, tmp_path, f"{HEADER}1,{text},Brave,red,1,1")
    assert places(problems) == [("failed-formula", 2, "name")]


def test_a_formula_that_a_script_left_at_zero_is_an_error(tmp_path):
    rows = [["name", "type", "attack", "defense"], ["Axe", "Weapon", "=1+1", "=1-1"]]
    zeros = edited(xlsx(rows), "xl/worksheets/sheet1.xml", "<v></v>", "<v>0</v>")
    assert [problem.code for problem in problems_of(pool_of, tmp_path, zeros)] == [
        "failed-formula"
    ] * 2
    results = edited(zeros, "xl/worksheets/sheet1.xml", "1+1</f><v>0", "1+1</f><v>2")
    calculated = edited(zeros, "xl/workbook.xml", 'fullCalcOnLoad="1"', "")
    assert [pool_of(tmp_path, c).cards[0].stat("attack") for c in (results, calculated)] == [2, 0]


OLD_OFFICE = b"\xd0\xcf\x11\xe0" + bytes(600)
MANIFEST = "<manifest><encryption-data/></manifest>"


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"%PDF-1.7\n\x00\x01", "a PDF document"),
        (b'[\n {"name": "Imp", "type": "Brave"}]', "a JSON file"),
        (b"<!DOCTYPE html><table>", "a web page"),
        (b"SQLite format 3\x00", "a database"),
        (b"#created by me\n#main\n46986414\n#extra\n", "a YGOPro deck"),
        (zipped({"word/document.xml": "<w/>"}), "a Word document"),
        (zipped({"Index/Document.iwa": "?"}), "Numbers"),
        (zipped({"cards.csv": CLEAN}), "Unpack it"),
        (OLD_OFFICE, "an old Office file"),
        (OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "has a password"),
        (zipped({"META-INF/manifest.xml": MANIFEST, "content.xml": b"\x8f"}), "has a password"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_programs_file_is_said_to_be_one(tmp_path, content, words):
    read_deck = pool_of(tmp_path, CLEAN).deck
    for problems in (
        problems_of(read_deck, save(tmp_path, "deck.txt", content)),
        problems_of(pool_of, tmp_path, content),
    ):
        assert [words in problem.message for problem in problems] == [True]


def test_another_programs_card_database_is_said_to_be_xml(tmp_path):
    (problem,) = problems_of(pool_of, tmp_path, '<?xml version="1.0"?>\n<cockatrice_carddatabase>')
    assert "an XML file" in problem.message


def test_another_games_cards_are_one_problem(tmp_path):
    table = DUEL_CARDS + "".join(f"{n},{t},,,,\n" for n, t in enumerate(["Land", "Instant"] * 20))
    (problem,) = problems_of(pool_of, tmp_path, table)
    assert (problem.line, problem.column) == (5, "type")
    assert 'another game: "Land", "Instant"' in problem.message


@pytest.mark.parametrize("first", [True, False])
def test_a_table_past_the_column_limit_is_told_so(tmp_path, first):
    extra = [f"note {number}" for number in range(1_000)]
    table = delimited(row + extra if first else extra + row for row in ROWS)
    (problem,) = problems_of(pool_of, tmp_path, table)
    assert (problem.code, "1,000 columns" in problem.message) == ("limit", True)
