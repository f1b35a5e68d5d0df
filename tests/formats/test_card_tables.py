"""Card tables as people save and type them."""

import csv
import datetime
import io

import pandas as pd
import polars as pl
import pytest

from decklab.formats.pool_reader import read_pool
from decklab.model.card import Card, Draft
from tests.formats.samples import (
    CLEAN,
    DUEL_CARDS,
    HEADER,
    ROWS,
    SCHEMAS,
    delimited,
    ods,
    ods_cell,
    ods_row,
    places,
    pool_named,
    pool_of,
    problems_of,
    xlsx,
)

CARDS = tuple(
    Card(card_id, name, kind, {"colour": colour, "attack": attack, "defense": defense})
    for card_id, name, kind, colour, attack, defense in [
        ("11", "Dread Spot", "Ground", "purple", None, 6),
        ("12", "Dread Spot", "Ground", "purple", None, 4),
        ("13", "Warlock", "Brave", "purple", 4, 5),
        ("007", "Château Rouge", "Ground", "red", None, 30),
        ("20", "Baal, Risen", "Brave", "red", 9, 0),
        ("21", "Imp", "Brave", "red", 1, 2),
    ]
)
TYPED_ROWS = [[int(c) if c.isdigit() and c != "007" else c for c in row] for row in ROWS]
BODY = CLEAN.removeprefix(HEADER)

SAME_POOL = {
    "clean": CLEAN,
    **{
        encoding: CLEAN.encode(encoding)
        for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
    },
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "semicolons": delimited(ROWS, delimiter=";"),
    "tabs": delimited(ROWS, delimiter="\t"),
    "pipes": delimited(ROWS, delimiter="|"),
    "sep line": "sep=;\n" + delimited(ROWS, delimiter=";"),
    "all quoted": delimited(ROWS, quoting=csv.QUOTE_ALL),
    "padded": CLEAN.replace(",", " , ").replace("Baal ,", "Baal,"),
    "title": '"My" set; v2, final\n\n,,,\n' + CLEAN,
    "blank rows": CLEAN.replace("\n", "\n\n,,,,,\n \n"),
    "trailing columns": CLEAN.replace("\n", ",,,\n"),
    "leading column": delimited([["", *row] for row in ROWS]),
    "missing trailing cells": HEADER.replace("\n", ",notes,artist\n") + BODY,
    "multi-line cells": delimited([[*row, "a\nb, notes"] for row in ROWS]).replace("l, R", "l,\nR"),
    "reordered": delimited([row[::-1] for row in ROWS]),
    "english headers": "Card ID,Card Name,CARD_TYPE,Color,ATK,Defence\n" + BODY,
    "spanish headers": "ID,Nombre de la carta,Tipo,Color,Ataque,Defensa\n" + BODY,
    "portuguese": "Código,Nome,Tipo,Cor,Ataque,Defesa\n" + BODY.replace("Brave", "BRAVO"),
    "remarks in headers": "id,name,type,colour,Attack (ATK),Defense [0-9]\n" + BODY,
    "repeated header": CLEAN.replace("13,", HEADER + "13,"),
    "comment rows": CLEAN.replace("13,", "# the Braves, at last\n13,"),
    "label spellings": CLEAN.replace("Brave,purple", "Brave,PÚRPLE"),
    "a label with a full stop": CLEAN.replace("Brave,red", "Brave,red."),
    "xlsx": xlsx(TYPED_ROWS),
    "xlsx with title": xlsx([["My set"], [], *([None, *row] for row in TYPED_ROWS)]),
    "xlsx, second sheet": xlsx([["Read me"]], Cards=TYPED_ROWS),
    "ods": ods(TYPED_ROWS),
    "ods padded to its edges": ods(
        TYPED_ROWS, ods_row(ods_cell("", 'table:number-columns-repeated="16384"'), 1_048_000)
    ),
}


@pytest.mark.parametrize("form", SAME_POOL)
def test_every_form_gives_the_same_pool(tmp_path, form):
    pool = pool_of(tmp_path, SAME_POOL[form])
    assert (pool.cards, pool.warnings, pool.schema.game) == (CARDS, (), "siege")


@pytest.mark.parametrize(
    "make",
    [
        lambda: pd.read_csv(io.StringIO(CLEAN), dtype={"id": str}),
        lambda: pd.read_csv(io.StringIO(CLEAN), dtype={"id": str}).convert_dtypes(),
        lambda: pd.read_csv(io.StringIO(CLEAN), dtype={"id": str}).set_index("id"),
        lambda: pl.read_csv(CLEAN.encode(), schema_overrides={"id": pl.String}),
        lambda: pl.read_csv(CLEAN.encode(), schema_overrides={"id": pl.String}).lazy(),
    ],
)
def test_frames_give_the_same_pool(make):
    assert read_pool(make(), SCHEMAS).cards == CARDS


def test_other_objects_are_refused():
    assert "not a list" in problems_of(read_pool, [], SCHEMAS)[0].message


@pytest.mark.parametrize(
    "text", ["3", "3.0", '"3,0"', " 3 ", "+3", "03", "3.00", "３", "3E+00", "\xa03"]
)
def test_spellings_of_a_number(tmp_path, text):
    assert pool_of(tmp_path, f"{HEADER}1,Imp,Brave,red,{text},1").cards[0].stat("attack") == 3


@pytest.mark.parametrize("text", ["", "-", "—", "NaN", "N/A", "#N/A", "null", "0"])
def test_no_value_where_the_type_has_no_such_stat(tmp_path, text):
    pool = pool_of(tmp_path, f"{HEADER}1,Bog,Ground,red,{text},1")
    assert (pool.cards[0].values["attack"], pool.warnings) == (None, ())


def test_a_number_that_the_type_cannot_use_is_a_warning(tmp_path):
    pool = pool_of(tmp_path, f"{HEADER}1,Bog,Ground,red,3,1")
    assert pool.cards[0].values["attack"] is None
    assert places(pool.warnings) == [("unused-value", 2, "attack")]


def test_names_that_look_like_other_things_stay_text(tmp_path):
    names = ["NA", "None", "Null", "NaN", "007", "1e3", "TRUE", "=1+1", "# 1", "1-4"]
    assert [card.name for card in pool_named(tmp_path, *names).cards] == names


def test_the_other_game_is_told_from_its_types(tmp_path):
    pool = pool_of(tmp_path, DUEL_CARDS)
    assert pool.schema.game == "duel"
    assert pool.by_id["St. Anne"].values["effect"] is None
    assert pool.by_id["Bolt"].text("effect") == "play: heal 3, draw 1"
    assert pool.by_id["Cursed Axe"].stat("attack") == -2


@pytest.mark.parametrize(
    "text",
    ["X", "1-4", "2.5", "2024-01-04", "4-Jan", "1.000", "-1", "10000", "3²", "1_0", "inf", "9e999"],
)
def test_a_bad_stat_is_located_and_quoted(tmp_path, text):
    (problem,) = problems_of(pool_of, tmp_path, f"name,type,color,ATK,DEF\nImp,Brave,red,{text},1")
    assert places([problem]) == [("bad-number", 2, "ATK")]
    assert problem.file == str(tmp_path / "cards.csv")
    assert f'"{text}"' in problem.message


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (datetime.date(2024, 1, 4), "looks like a date"),
        (True, "not a whole number"),
        ("#DIV/0!", "#DIV/0!"),
        ("=1+1", "without its result"),
    ],
)
def test_a_spreadsheet_cell_that_is_no_number_is_not_taken_for_blank(tmp_path, value, words):
    workbook = xlsx([[], ["name", "type", "attack"], ["Axe", "Weapon", value]])
    (problem,) = problems_of(pool_of, tmp_path, workbook)
    assert (problem.line, problem.column) == (3, "attack")
    assert words in problem.message


def test_a_failed_formula_in_ods_is_not_taken_for_blank(tmp_path):
    failed = ods_cell("#REF!", 'office:string-value="" calcext:value-type="error"')
    row = ods_row(ods_cell("Axe") + ods_cell("Weapon") + failed)
    problems = problems_of(pool_of, tmp_path, ods([["name", "type", "attack"]], row))
    assert places(problems) == [("failed-formula", 2, "attack")]


def test_all_problems_are_reported_at_once(tmp_path):
    rows = [
        '1,"Two\nlines",Brave,red,,1',
        "2,Ogre,Brav,red,1,1",
        "1,Elf,Brave,red,1,1",
        '4,"Open,Brave,red,1,1',
        "5,Baal, Risen,Brave,red,1,1",
        "6,Bolt,Spell,,,",
        "7,,Brave,red,X,Y",
    ]
    problems = problems_of(pool_of, tmp_path, HEADER + "\n".join(rows))
    assert places(problems) == [
        ("missing-value", 2, "attack"),
        ("unknown-type", 4, "type"),
        ("duplicate-id", 5, "id"),
        ("unclosed-quote", 6, "B"),
        ("extra-cells", 7, "G"),
        ("mixed-games", 8, "type"),
        ("missing-value", 9, "name"),
        ("bad-number", 9, "attack"),
        ("bad-number", 9, "defense"),
    ]
    assert '"draft"' in problems[0].message
    assert 'Did you mean "Brave"' in problems[1].message


@pytest.mark.parametrize(
    ("content", "place"),
    [
        ("", ("no-header", 1, None)),
        (BODY, ("no-header", 1, None)),
        (CLEAN.replace("type", "tpye"), ("no-header", 1, None)),
        (HEADER, ("no-cards", 1, None)),
        (CLEAN.replace("attack", "power"), ("missing-column", 1, "attack")),
        (HEADER.replace("\n", ",ATK\n") + BODY, ("duplicate-column", 1, "ATK")),
        ("9,Elf,Brave,red,1,1\n" + CLEAN, ("above-header", 1, "name")),
        (HEADER + '1,"A,Brave,red,1,1\n2,B",Brave,red,1,1', ("unclosed-quote", 2, "name")),
        (CLEAN.encode() + b"9,Ni\x00o,Brave,red,1,1", ("bad-encoding", None, None)),
        (DUEL_CARDS + "Bomb,Spell,,,explode,", ("bad-effect", 5, "effect")),
        (DUEL_CARDS + "Bolt,Spell,,,play: draw 1,", ("duplicate-id", 5, "name")),
        (b"\xd0\xcf\x11\xe0 an old workbook", ("unreadable-file", None, None)),
    ],
)
def test_a_fault_of_the_whole_table_is_one_problem(tmp_path, content, place):
    assert places(problems_of(pool_of, tmp_path, content)) == [place]


def test_drafts_are_skipped_unread_and_listed(tmp_path):
    header = HEADER.replace("\n", ",Status\n")
    pool = pool_of(tmp_path, f"{header}{BODY}11,Idea,???,,X,,Draft,extra\n,Otra,,,,,borrador")
    assert pool.cards == CARDS
    assert pool.drafts == (Draft("11", "Idea", 8), Draft("Otra", "Otra", 9))


@pytest.mark.parametrize(
    ("header", "text", "codes"),
    [
        ("effect", "play: draw 1", ["not-simulated"]),
        ("Rules Text", "Flying", ["not-simulated"]),
        ("notes", "When this attacks draw a card", ["not-simulated"]),
        ("limt", "2", ["unknown-column"]),
        ("flavour", "When night falls it draws near", []),
        ("rarity", "rare", []),
        ("effect", "", []),
    ],
)
def test_ignored_columns_that_look_meaningful_are_warned_of(tmp_path, header, text, codes):
    pool = pool_of(tmp_path, f"{HEADER.strip()},{header}\n1,Imp,Brave,red,1,1,{text}")
    assert [warning.code for warning in pool.warnings] == codes


def test_an_unquoted_comma_that_shifts_text_into_the_last_column_is_warned_of(tmp_path):
    table = "name,type,effect,notes\nBolt,Spell,play: heal 3, mill 1,\nZap,Spell,play: heal 1,"
    assert places(pool_of(tmp_path, table).warnings) == [("extra-cells", 2, "notes")]


def test_a_second_sheet_of_cards_is_not_dropped_silently(tmp_path):
    pool = pool_of(tmp_path, xlsx(TYPED_ROWS, Old=TYPED_ROWS[:2]))
    assert pool.cards == CARDS
    assert '"Old"' in pool.warnings[0].message


def test_a_repeated_failed_formula_in_ods_is_found_in_each_of_its_cells(tmp_path):
    failed = '<table:table-cell table:formula="of:=1" table:number-columns-repeated="2"/>'
    row = ods_row(ods_cell("Axe") + ods_cell("Weapon") + failed)
    problems = problems_of(pool_of, tmp_path, ods([["name", "type", "attack", "defense"]], row))
    assert places(problems) == [("failed-formula", 2, "attack"), ("failed-formula", 2, "defense")]
