"""Cells are changed inside a workbook, and all that refers to them stays right."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.formatting.rule import FormulaRule
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.formula import ArrayFormula
from openpyxl.worksheet.table import Table, TableFormula

import decklab
from decklab.formats.editing import CannotRewriteError
from decklab.formats.editing.card_file import edited_card_file
from decklab.formats.pool_reader import with_card_file
from decklab.model.card_edits import with_edits
from tests.studio.workbooks import (
    ods,
    opened,
    packed,
    parts,
    patched,
    stored,
    typed,
    with_results,
    workbook,
)

HEADER = ["name", "type", "attack", "defense"]
ROWS = [HEADER, ["Imp", "Creature", 2, 3], ["Bat", "Creature", 1, 2], ["Rat", "Creature", 4, 5]]
OGRE = {"Ogre": {"name": "Ogre", "type": "Creature", "attack": "5", "defense": "6"}}
STRONGER = {"Imp": {"attack": "7"}}
SHEET = "xl/worksheets/sheet1.xml"


def saved(data, edits, removed=()):
    Path("cards.xlsx").write_bytes(data)  # A workbook's format is told by its content.
    pool = with_edits(decklab.load_pool("cards.xlsx"), edits)
    kept = tuple(card for card in pool.cards if card.name not in removed)
    return edited_card_file(data, replace(pool, cards=kept))


def cards(file):
    return with_card_file(decklab.load_pool("cards.xlsx"), file.data).by_id


def with_defense(formula, dress=lambda book: None, others=None):
    """Each Defense is a formula, in which {0} is the row. It has stored one more than Attack."""
    rows = [HEADER, *([*row[:3], formula.format(n)] for n, row in enumerate(ROWS[1:], 2))]
    return with_results(workbook({"Cards": rows, **(others or {})}, dress), D2=3, D3=2, D4=5)


def add_table(book, ref="A1:D4"):
    book["Cards"].add_table(table := Table(displayName="Set", ref=ref))
    table._initialise_columns()
    for column, cell in zip(table.tableColumns, book["Cards"][1], strict=False):
        column.name = cell.value
    return table


# Cells


def test_one_cell_changes_and_no_other_byte():
    def dress(book):
        chart = BarChart()
        chart.add_data(Reference(book["Cards"], 3, 2, 3, 4))
        book["Cards"].add_chart(chart)

    extras = '<protectedRanges><protectedRange sqref="C2:C4" name="Stats"/></protectedRanges>'
    data = workbook({"Cards": ROWS, "Notes": [["a  b\n"]]}, dress)
    data = patched(data, SHEET, ("</sheetData>", f"</sheetData>{extras}"))
    data = patched(data, "xl/styles.xml", ("</fills>", "<fill/></fills>"))
    before = parts(data) | {"xl/vbaProject.bin": bytes(range(256))}
    after = parts(saved(packed(before), STRONGER).data)
    old, new = before.pop(SHEET), after.pop(SHEET)
    assert after == before
    assert new.endswith(old.replace(b'"C2" t="n"><v>2', b'"C2"><v>7'))


@pytest.mark.parametrize("build", [workbook, ods])
@pytest.mark.parametrize("name", ["=1+1", "007", "1e3", "TRUE", "'=a", "_x0041_", "<b>&", "1/2"])
def test_text_stays_text(build, name):
    effect = "play:  draw 1;\n\tdestroyed: damage 1"
    file = saved(build({"Cards": ROWS}), {name: OGRE["Ogre"] | {"name": name, "effect": effect}})
    assert cards(file)[name].text("effect") == effect
    assert stored(file.data)["Cards"][4][0] == "'" * name.startswith("'") + name


@pytest.mark.parametrize(("last", "new"), [(3, 4), ("3", "4")])
def test_an_id_is_a_number_where_the_one_above_is(last, new):
    data = workbook({"Cards": [["id", *HEADER], [last, *ROWS[1]]]})
    assert typed(saved(data, {"4": OGRE["Ogre"]}).data)["Cards"][2][0] == new


def test_a_control_character_is_not_written():
    with pytest.raises(CannotRewriteError, match="control character"):
        saved(workbook({"Cards": ROWS}), {"Imp": {"rarity": "a\x01b"}})


def test_rows_and_cells_need_not_say_where_they_are():
    found = parts(workbook({"Cards": ROWS}))
    data = packed(found | {SHEET: re.sub(rb' r="\w+"', b"", found[SHEET])})
    assert stored(saved(data, OGRE, ["Imp"]).data)["Cards"][1:] == [
        *ROWS[2:],
        ["Ogre", "Creature", 5, 6],
    ]


def merged(build):
    rows = [HEADER, ROWS[1], ["Bat", "Creature", None, 2], ["Rat", "Creature", None, 5]]
    if build is workbook:
        return workbook({"Cards": rows}, lambda book: book["Cards"].merge_cells("C2:C4"))
    spans = 'office:value="2" table:number-rows-spanned="3"'
    content = parts(ods({"Cards": rows}))["content.xml"].decode()
    content = content.replace('office:value="2"', spans, 1)
    content = content.replace("<table:table-cell/>", "<table:covered-table-cell/>")
    return packed(parts(ods({})) | {"content.xml": content})


@pytest.mark.parametrize("build", [workbook, ods])
@pytest.mark.parametrize("card", ["Imp", "Bat", "Rat"])
def test_a_merged_cell_changes_for_one_card_alone(build, card):
    found = cards(saved(merged(build), {card: {"attack": "9"}}))
    assert {k: v.stat("attack") for k, v in found.items()} == {
        "Imp": 2,
        "Bat": 2,
        "Rat": 2,
        card: 9,
    }


@pytest.mark.parametrize("build", [workbook, ods])
@pytest.mark.parametrize("card", ["Imp", "Bat", "Rat"])
def test_a_merged_cell_outlives_any_of_its_cards(build, card):
    file = saved(merged(build), {}, [card])
    assert [at.stat("attack") for at in cards(file).values()] == [2, 2]
    assert [row[2] for row in stored(file.data)["Cards"]] == ["attack", 2, ""]


def test_one_of_a_run_of_equal_cells_changes_in_an_ods_file():
    data = ods({"Cards": [[], [], HEADER, ["Imp", "Creature", 2, 2], *[[]] * 9, ["# End"]]})
    assert b'columns-repeated="2"' in parts(data)["content.xml"]
    assert stored(saved(data, STRONGER | OGRE).data)["Cards"][3:] == [
        ["Imp", "Creature", 7, 2],
        ["Ogre", "Creature", 5, 6],
        *[[""] * 4] * 9,
        ["# End", "", "", ""],
    ]


# Which results are kept


@pytest.mark.parametrize(
    ("formula", "may_depend"),
    [
        ("Cards!C2", True),
        ("SUM(cards!$B$1:$D$9)", True),
        ("SUM(Cards!C:C)", True),
        ("SUM(Cards!2:2)", True),
        ("SUM(Cards:Sums!C2)", True),
        ("B1+1", True),
        ("SUM(Twice)", True),
        ("Relative", True),
        ("Circle", True),
        ("SUM(Set[attack])", True),
        ("SUM(Set[[#All],[type]:[defense]])", True),
        ("SUM(Set)", True),
        ('INDIRECT("Cards!C"&2)', True),
        ("OFFSET(Cards!A1,1,2)", True),
        ("SUM(Cards!C1:INDEX(Cards!D:D,3))", True),
        ('SUMIF(Cards!B1:B4,"Creature",Cards!C1)', True),
        ("Cards!C3+C2", False),
        ("SUM(Cards!D:D,Cards!3:4)", False),
        ('LEN("Cards!C2")+LOG10(1E2)', False),
        ("SUM(Set[defense])+COUNTA(Set[[#Headers],[attack]])", False),
        ("SUM(Defenses)+ROW()", False),
        ("[1]Cards!C2", False),
    ],
)
def test_a_result_is_kept_unless_it_may_depend_on_the_edit(formula, may_depend):
    def dress(book):
        add_table(book)
        names = {"Attacks": "Cards!$C$2:$C$4", "Twice": "Attacks*2", "Defenses": "Cards!$D$2:$D$4"}
        for name, text in (names | {"Relative": "Cards!C2", "Circle": "Circle+Circle"}).items():
            book.defined_names.add(DefinedName(name, attr_text=text))

    data = workbook({"Cards": ROWS, "Sums": [[f"={formula}", "=Cards!C2", "=1+1"]]}, dress)
    file = saved(with_results(data, sheet=2, A1=99, B1=2, C1=2), STRONGER)
    assert stored(file.data)["Sums"] == [["" if may_depend else 99, "", 2]]
    assert typed(file.data)["Sums"] == typed(data)["Sums"]


def test_the_next_program_is_asked_to_calculate():
    data = with_defense("=C{0}+1")
    data = patched(data, "xl/workbook.xml", (' fullCalcOnLoad="1"', ""))
    assert b'fullCalcOnLoad="1"' in parts(saved(data, STRONGER).data)["xl/workbook.xml"]


def test_results_that_are_all_zero_are_not_taken_for_a_scripts():
    data = with_results(workbook({"Cards": [HEADER, ["Imp", "Creature", "=D2-1", 3]]}), C2=2)
    data = patched(data, "xl/workbook.xml", (' fullCalcOnLoad="1"', ""))
    assert cards(saved(data, {"Imp": {"defense": "1"}}))["Imp"].stat("attack") == 0


# A card's own formulas


@pytest.mark.parametrize(
    "formula",
    [
        "=C{0}+1",
        "=Set[[#This Row],[attack]]+1",
        '=INDIRECT("C"&ROW())+1',
        "=VLOOKUP(C{0},Curve!$A:$B,2,FALSE)",
        "=Attacks+1",
    ],
)
def test_a_stat_follows_its_formula(formula):
    def dress(book):
        add_table(book)
        book.defined_names.add(DefinedName("Attacks", attr_text="Cards!$C$2:$C$4"))

    data = with_defense(formula, dress, {"Curve": [[n, n + 1] for n in range(9)]})
    file = saved(data, {"Bat": {"attack": "7"}})
    assert (file.followed, file.losses) == ({("Bat", "defense"): "8"}, [])
    assert [card.stat("defense") for card in cards(file).values()] == [3, 8, 5]
    assert typed(file.data)["Cards"][2][3] == formula.format(3)


def test_a_stat_follows_through_a_formula_that_lost_its_result():
    data = with_defense("=Sums!A{0}", others={"Sums": [[], ["=Cards!C2+1"], [2], [5]]})
    once = saved(with_results(data, sheet=2, A2=3), STRONGER)
    assert cards(saved(once.data, {"Imp": {"attack": "1"}}))["Imp"].stat("defense") == 2


@pytest.mark.parametrize(
    "formula",
    [
        "=MyMacro(C{0})",
        "=IFERROR(MyMacro(C{0}),3)",
        "=C{0}+2",  # It does not give the result that is stored.
        "=IF(C{0}>6,-1,C{0}+1)",
        "=IF(C{0}>6,1/0,C{0}+1)",
    ],
)
def test_a_stat_that_cannot_be_worked_out_becomes_the_number_that_was_played(formula):
    file = saved(with_defense(formula), STRONGER)
    (loss,) = file.losses
    assert loss.startswith(f"Imp's defense, in D2, is the formula {formula.format(2)}.")
    assert [row[3] for row in typed(file.data)["Cards"][1:3]] == [3, formula.format(3)]


def test_a_cell_that_is_typed_over_loses_its_formula_and_says_so():
    file = saved(with_defense("=C{0}+1"), {"Bat": {"defense": "9"}})
    assert file.losses == ["Bat's defense, in D3, is the formula =C3+1. It will be 9."]
    assert [row[3] for row in typed(file.data)["Cards"][1:]] == ["=C2+1", 9, "=C4+1"]


@pytest.mark.parametrize(("defense", "cell"), [("6", "=C5+1"), ("2", 2)])
def test_a_new_card_takes_its_columns_formula_if_that_gives_its_stat(defense, cell):
    file = saved(with_defense("=C{0}+1"), {"Ogre": OGRE["Ogre"] | {"defense": defense}})
    assert (typed(file.data)["Cards"][4][3], file.losses) == (cell, [])


def shared():
    data = patched(
        with_defense("=C{0}+1"),
        SHEET,
        ("<f>C2+1</f>", '<f t="shared" si="0" ref="D2:D4">C2+1</f>'),
        *((f"<f>C{n}+1</f>", '<f t="shared" si="0"/>') for n in (3, 4)),
    )
    link = '<Relationship Id="c" Type="http://example.invalid/calcChain" Target="calcChain.xml"/>'
    kind = '<Override PartName="/xl/calcChain.xml" ContentType="text/xml"/>'
    data = patched(data, "xl/_rels/workbook.xml.rels", ("</Rel", f"{link}</Rel"))
    data = patched(data, "[Content_Types].xml", ("</Types>", f"{kind}</Types>"))
    return packed(parts(data) | {"xl/calcChain.xml": '<calcChain><c r="D2" i="1"/></calcChain>'})


def test_shared_formulas_and_their_chain_stay_while_no_formula_changes():
    file = saved(shared(), {"Rat": {"attack": "7"}})
    assert file.followed == {("Rat", "defense"): "8"}
    assert parts(file.data)[SHEET].count(b't="shared"') == 3
    assert parts(file.data)["xl/calcChain.xml"] == parts(shared())["xl/calcChain.xml"]


@pytest.mark.parametrize(
    ("edits", "removed", "expected"),
    [({"Imp": {"defense": "9"}}, [], [9, "=C3+1", "=C4+1"]), ({}, ["Imp"], ["=C2+1", "=C3+1"])],
)
def test_a_shared_formula_outlives_its_first_cell(edits, removed, expected):
    data = saved(shared(), edits, removed).data
    assert [row[3] for row in typed(data)["Cards"][1:]] == expected
    assert not any(b"calcChain" in name.encode() + part for name, part in parts(data).items())


def array():
    def dress(book):
        book["Cards"]["D2"] = ArrayFormula("D2:D4", "=C2:C4+1")

    return with_results(workbook({"Cards": ROWS}, dress), D2=3)


def test_an_array_is_worked_out_and_follows_its_cards():
    file = saved(array(), {"Rat": {"attack": "7"}} | OGRE, ["Imp"])
    assert [card.stat("defense") for card in cards(file).values()] == [2, 8, 6]
    formula = opened(file.data)["Cards"]["D2"].value
    assert (formula.ref, formula.text, file.losses) == ("D2:D4", "=C2:C4+1", [])


def test_an_array_that_is_typed_into_becomes_its_values():
    file = saved(array(), {"Bat": {"defense": "9"}})
    assert [row[3] for row in typed(file.data)["Cards"][1:]] == [3, 9, 5]
    assert "the rest of D2:D4" in file.losses[0]


@pytest.mark.parametrize(("formula", "lost"), [("=ROW()-1", 0), ("=N(A{0})+1", 1)])
def test_ids_from_formulas_stay_with_their_cards(formula, lost):
    rows = [["id", *HEADER], *([formula.format(n), *row] for n, row in enumerate(ROWS[1:], 1))]
    file = saved(with_results(workbook({"Cards": rows}), A2=1, A3=2, A4=3), {}, ["Imp"])
    assert (list(cards(file)), len(file.losses)) == (["2", "3"], lost)


# Rows and columns


def dressed():
    """A Table with a calculated column and a row of totals, and things below it."""

    def dress(book):
        sheet, table = book["Cards"], add_table(book, "A1:E5")
        table.totalsRowCount, table.autoFilter.ref = 1, "A1:E4"
        table.tableColumns[4].calculatedColumnFormula = TableFormula(attr_text="C2*D2")
        sheet.add_data_validation(DataValidation("list", '"Creature"', sqref="B2:B4"))
        sheet.conditional_formatting.add("C2:C4", FormulaRule(["C2>$C$4"]))
        sheet["A2"].comment, sheet["A7"].comment = Comment("Imp", ""), Comment("End", "")
        sheet["A4"].hyperlink = "rat.png"
        sheet.merge_cells("A7:B7")
        sheet.row_dimensions[4].height, sheet.row_dimensions[4].hidden = 40, True
        sheet.add_chart(BarChart(), "A9")

    below = [[None, None, None, None, "=SUM(E2:E4)"], [], ["# End"]]
    rows = [[*HEADER, "product"], *ROWS[1:], *below]
    return workbook({"Cards": rows, "Sums": [["=Cards!E5", "=Cards!C4"]]}, dress)


def ranges(data):
    sheet, found = opened(data)["Cards"], parts(data)
    (rule,) = sheet.conditional_formatting
    boxes = next(part for name, part in found.items() if name.endswith(".vml"))
    return {
        "table": (sheet.tables["Set"].ref, sheet.tables["Set"].autoFilter.ref),
        "validation": str(sheet.data_validations.dataValidation[0].sqref),
        "format": (str(rule.sqref), *rule.rules[0].formula),
        "notes": [at.coordinate for at in sheet["A"] if at.comment],
        "boxes": [int(row) + 1 for row in re.findall(rb":Row>(\d+)", boxes)],
        "links": [at.coordinate for at in sheet["A"] if at.hyperlink],
        "merged": str(sheet.merged_cells),
        "chart": int(re.search(rb"<row>(\d+)", found["xl/drawings/drawing1.xml"])[1]) + 1,
        "sums": typed(data)["Sums"][0],
    }


def test_a_new_card_joins_the_table_above_its_totals():
    data = saved(dressed(), OGRE).data
    assert [row[4] for row in typed(data)["Cards"][4:6]] == ["=C5*D5", "=SUM(E2:E5)"]
    assert ranges(data) == {
        "table": ("A1:E6", "A1:E5"),
        "validation": "B2:B5",
        "format": ("C2:C5", "C2>$C$4"),
        "notes": ["A2", "A8"],
        "boxes": [2, 8],
        "links": ["A4"],
        "merged": "A8:B8",
        "chart": 10,
        "sums": ["=Cards!E6", "=Cards!C4"],
    }
    row = opened(data)["Cards"].row_dimensions[5]
    assert (row.height, row.hidden) == (40, False)
    assert b'<dimension ref="A1:E8"' in parts(data)[SHEET]


def test_a_removed_card_takes_its_row_and_its_note():
    assert ranges(saved(dressed(), {}, ["Imp"]).data) == {
        "table": ("A1:E4", "A1:E3"),
        "validation": "B2:B3",
        "format": ("C2:C3", "C2>$C$3"),
        "notes": ["A6"],
        "boxes": [6],
        "links": ["A3"],
        "merged": "A6:B6",
        "chart": 8,
        "sums": ["=Cards!E4", "=Cards!C3"],
    }


def test_a_formula_that_read_a_removed_card_is_named():
    file = saved(dressed(), {}, ["Rat"])
    assert file.losses == ["Sums!B1 reads a card that you removed. It will show #REF!"]
    assert b"hyperlinks" not in parts(file.data)[SHEET]


def test_a_new_column_joins_the_table():
    sheet = opened(saved(dressed(), {"Bat": {"tags": "Flier"}}).data)["Cards"]
    table = sheet.tables["Set"]
    assert (table.ref, table.autoFilter.ref, sheet["F3"].value) == ("A1:F5", "A1:F4", "Flier")
    assert table.column_names == [cell.value for cell in sheet[1]]
    assert len({column.id for column in table.tableColumns}) == 6


def test_a_range_of_some_cards_takes_in_a_new_one_only_for_a_total_below_it():
    sums = ["=SUM(Cards!C3:C4)", "=SUM(Cards!C4:D4)", "=SUM(Cards!C2:C3)"]
    data = workbook({"Cards": [*ROWS, ["# Last two", "=SUM(C3:C4)"]], "Sums": [sums]})
    found = typed(saved(data, OGRE).data)
    assert (found["Cards"][5][1], found["Sums"]) == ("=SUM(C3:C5)", [sums])


def test_a_running_sum_does_not_reach_into_the_new_row():
    rows = [[*HEADER, "so far", "odd"], *([*ROWS[n - 1], f"=SUM(C$2:C{n})"] for n in (2, 3, 4))]
    rows[3].append("=1+1")
    assert [row[4:] for row in typed(saved(workbook({"Cards": rows}), OGRE).data)["Cards"][3:]] == [
        ["=SUM(C$2:C4)", "=1+1"],
        ["=SUM(C$2:C5)", None],
    ]


@pytest.mark.parametrize("build", [workbook, ods])
def test_a_table_beside_the_cards_stays_as_it_is(build):
    beside = [["type", "count"], ["a", 1], ["b", 2], ["c", 3], ["d", 4]]
    rows = [[*row, None, *side] for row, side in zip([*ROWS, [None] * 4], beside, strict=True)]
    file = saved(build({"Cards": rows}), OGRE | {"Bat": {"tags": "Flier"}}, ["Imp"])
    assert [row[5:7] for row in stored(file.data)["Cards"]] == beside
    assert (list(cards(file)), cards(file)["Bat"].tags) == (["Bat", "Rat", "Ogre"], ["Flier"])


@pytest.mark.parametrize(("total", "result"), [(7, 17), (6, "")], ids=["whole", "filtered"])
def test_a_row_of_totals_stays_one_with_its_result_or_without(total, result):
    rows = [*ROWS, ["Total", None, "=SUBTOTAL(109,C2:C4)"]]
    file = saved(with_results(workbook({"Cards": rows}), C5=total), STRONGER | OGRE)
    assert stored(file.data)["Cards"][5][:3] == ["Total", "", result]
    assert list(cards(file)) == ["Imp", "Bat", "Rat", "Ogre"]


# What only Excel writes

OFFICE = "http://schemas.microsoft.com/office"
EXTENSIONS = (
    f'<extLst xmlns:x14="{OFFICE}/spreadsheetml/2009/9/main" xmlns:xm="{OFFICE}/excel/2006/main">'
    '<ext uri="rules"><x14:dataValidations count="1"><x14:dataValidation type="whole">'
    "<x14:formula1><xm:f>Cards!$D$3</xm:f></x14:formula1><xm:sqref>C2:C4</xm:sqref>"
    "</x14:dataValidation></x14:dataValidations></ext>"
    '<ext uri="formats"><x14:conditionalFormattings><x14:conditionalFormatting>'
    '<x14:cfRule type="expression"><xm:f>D2&gt;$C$3</xm:f></x14:cfRule><xm:sqref>D2:D4</xm:sqref>'
    "</x14:conditionalFormatting></x14:conditionalFormattings></ext>"
    '<ext uri="lines"><x14:sparklineGroups><x14:sparklineGroup><x14:sparklines>'
    "<x14:sparkline><xm:f>Cards!C4:D4</xm:f><xm:sqref>E4</xm:sqref></x14:sparkline>"
    "</x14:sparklines></x14:sparklineGroup></x14:sparklineGroups></ext></extLst>"
)
LINKED = {
    "threadedComment": '<all><threadedComment ref="A2"/><threadedComment ref="A4"/></all>',
    "pivotTable": '<pivotTableDefinition><location ref="G8:H9"/></pivotTableDefinition>',
    "pivotCacheDefinition": '<cache><worksheetSource ref="A1:D4" sheet="Cards"/></cache>',
}


def from_excel():
    def link(kind):
        return f'<Relationship Id="{kind}" Type="{OFFICE}/{kind}" Target="/xl/{kind}.xml"/>'

    data = workbook({"Cards": ROWS})
    data = patched(data, SHEET, ("</worksheet>", f"{EXTENSIONS}</worksheet>"))
    cache = link("pivotCacheDefinition")
    data = patched(data, "xl/_rels/workbook.xml.rels", ("</Rel", f"{cache}</Rel"))
    links = f"<Relationships>{link('threadedComment')}{link('pivotTable')}</Relationships>"
    linked = {f"xl/{kind}.xml": text for kind, text in LINKED.items()}
    return packed(parts(data) | linked | {"xl/worksheets/_rels/sheet1.xml.rels": links})


@pytest.mark.parametrize(
    ("edits", "removed", "in_sheet", "in_others"),
    [
        (OGRE, [], "Cards!$D$3 C2:C5 D2&gt;$C$3 D2:D5 Cards!C4:D4 E4", "A2 A4 G8:H9 A1:D5"),
        ({}, ["Imp"], "Cards!$D$2 C2:C3 D2&gt;$C$2 D2:D3 Cards!C3:D3 E3", "A3 G7:H8 A1:D3"),
        ({}, ["Rat"], "Cards!$D$3 C2:C3 D2&gt;$C$3 D2:D3", "A2 G7:H8 A1:D3"),
    ],
)
def test_rules_sparklines_threads_and_pivots_follow_the_rows(edits, removed, in_sheet, in_others):
    found = {
        name: part.decode()
        for name, part in parts(saved(from_excel(), edits, removed).data).items()
    }
    others = "".join(found[f"xl/{kind}.xml"] for kind in LINKED)
    assert re.findall(r"<xm:\w+>([^<]*)", found[SHEET]) == in_sheet.split()
    assert re.findall(r'ref="([^"]*)', others) == in_others.split()
    assert ('uri="lines"' in found[SHEET]) == (removed != ["Rat"])  # It may not be empty.
