"""Files that LibreOffice wrote are edited and saved, and LibreOffice opens them again.

Each is compared with a workbook that was built with the edit in it from the start.
"""

from dataclasses import replace

import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Font
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.formula import ArrayFormula
from openpyxl.worksheet.table import Table

import decklab
from decklab.formats.editing.card_file import edited_card_file
from decklab.formats.pool_reader import with_card_file
from decklab.model.card_edits import with_edits
from tests.studio.workbooks import libreoffice as libreoffice
from tests.studio.workbooks import opened, parts, stored, workbook

pytestmark = pytest.mark.slow

SHEET = "Bob's cards"
ON = "'Bob''s cards'!"
ATTACKS = {"Imp": 2, "Bat": 1, "Rat": 1, "Elk": 4}
ODD_TEXT = "play: draw 1;\n  destroyed:  damage 1"
# The edits, and the cards that are removed.
CHANGES = {
    "cell": ({"Bat": {"attack": "7"}}, []),
    "new": ({"Ogre": {"attack": "5"}, "=1+1": {"attack": "3"}, "007": {"attack": "6"}}, []),
    "first-removed": ({}, ["Imp"]),
    "last-removed": ({}, ["Elk"]),
    "column": ({"Rat": {"effect": ODD_TEXT}}, []),
    "all": ({"Rat": {"attack": "9", "effect": ODD_TEXT}, "Ogre": {"attack": "5"}}, ["Bat", "Elk"]),
}
LAYOUTS = "totals", "plain"
CASES = [
    (layout, change, suffix)
    for layout in LAYOUTS
    for change in CHANGES
    for suffix in ("xlsx", "ods")
]


def designers_book(layout, attacks, effects=None):
    """Defense is a formula of Attack and of a number on another sheet."""
    header = ["name", "type", "attack", "defense", "power", "share", "doubled"]
    header += ["effect"] * bool(effects)
    last, right = len(attacks) + 2, "ABCDEFGH"[len(header) - 1]
    rows = [["My set"], header]
    for n, (name, attack) in enumerate(attacks.items(), 3):
        formulas = [f"=C{n}+Bonus", f"=SUM(C{n}:D{n})", f"=ROUND(C{n}/SUM($C$3:$C${last}),2)"]
        rows.append([name, "Creature", attack, *formulas, None, (effects or {}).get(name)])
    if layout == "totals":
        rows += [[None, None, None, None, f"=SUM(E3:E{last})"]]
    sums = [
        ["Bonus", 1],
        ["By name", "=SUM(Attacks)"],
        ["By Table", "=ROWS(Cards[name])+MAX(Cards[defense])"],
        ["By range", f"=SUM({ON}E3:E{last})"],
        ["By column", f"=COUNT({ON}C:C)"],
        ["By another", "=B2*2"],
        ["By text", f'=SUM(INDIRECT("{ON}C3:C20"))'],
        ["Apart", "=B1*10"],
    ]

    def dress(book):
        sheet = book[SHEET]
        for n, name in enumerate(attacks, 3):
            sheet[f"A{n}"].data_type, sheet[f"C{n}"].font = "s", Font(bold=True)
            if name in ("Bat", "Rat"):
                sheet[f"A{n}"].comment = Comment(f"On {name}", "")
        sheet["G3"] = ArrayFormula(f"G3:G{last}", f"=C3:C{last}*2")
        sheet.add_table(Table(displayName="Cards", ref=f"A2:{right}{last}"))
        sheet.add_data_validation(DataValidation("list", '"Creature,Spell"', sqref=f"B3:B{last}"))
        rule = FormulaRule(["$C3>Bonus"], font=Font(italic=True))
        sheet.conditional_formatting.add(f"C3:D{last}", rule)
        book.defined_names.add(DefinedName("Attacks", attr_text=f"{ON}$C$3:$C${last}"))
        book.defined_names.add(DefinedName("Bonus", attr_text="Sums!$B$1"))
        chart = BarChart()
        chart.add_data(Reference(sheet, 3, 3, 3, last))
        sheet.add_chart(chart, "K4")

    return workbook({SHEET: rows, "Sums": sums}, dress)


def edited_pool(pool, change):
    edits, removed = CHANGES[change]
    new = {
        name: {"name": name, "type": "Creature", "defense": str(int(cells["attack"]) + 1), **cells}
        for name, cells in edits.items()
        if name not in ATTACKS
    }
    pool = with_edits(pool, edits | new)
    return replace(pool, cards=tuple(card for card in pool.cards if card.id not in removed))


def built_with(layout, change):
    edits, removed = CHANGES[change]
    attacks = ATTACKS | {name: int(at["attack"]) for name, at in edits.items() if "attack" in at}
    effects = {name: cells["effect"] for name, cells in edits.items() if "effect" in cells}
    return designers_book(layout, {k: v for k, v in attacks.items() if k not in removed}, effects)


@pytest.fixture(scope="module")
def written(libreoffice):
    """By layout and suffix."""
    books = {f"{layout}.xlsx": designers_book(layout, ATTACKS) for layout in LAYOUTS}
    found = {suffix: libreoffice(books, suffix) for suffix in ("xlsx", "ods")}
    return {(at, suffix): found[suffix][f"{at}.xlsx"] for at in LAYOUTS for suffix in found}


@pytest.fixture(scope="module")
def pools(written, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pools")
    for key, data in written.items():
        (folder / ".".join(key)).write_bytes(data)
    return {key: decklab.load_pool(folder / ".".join(key)) for key in written}


@pytest.fixture(scope="module")
def saved(written, pools):
    return {
        (layout, change, suffix): edited_card_file(
            written[layout, suffix], edited_pool(pools[layout, suffix], change)
        )
        for layout, change, suffix in CASES
    }


@pytest.fixture(scope="module")
def reopened(saved, libreoffice):
    """As XLSX files. Those that had the edit from the start have "built" for a suffix."""
    files = {f"{' '.join(case)}.{case[2]}": file.data for case, file in saved.items()}
    files |= {f"{at} {change} built.xlsx": built_with(at, change) for at, change, _ in CASES}
    found = libreoffice(files, "xlsx")
    return {tuple(name.partition(".")[0].split()): data for name, data in found.items()}


def dressing(data):
    book = opened(data)
    sheet, cells = book[SHEET], [cell for row in book[SHEET].iter_rows() for cell in row]
    (chart,) = sheet._charts
    return {
        "formulas": {
            at.coordinate: getattr(at.value, "__dict__", at.value)
            for at in cells
            if at.data_type == "f"
        },
        "bold": [cell.coordinate for cell in cells if cell.font.b],
        "notes": {cell.coordinate: cell.comment.text for cell in cells if cell.comment},
        "tables": sheet.tables.items(),
        "validations": [str(rule.sqref) for rule in sheet.data_validations.dataValidation],
        "formats": [(str(at.sqref), at.rules[0].formula) for at in sheet.conditional_formatting],
        "names": {name: at.attr_text for name, at in book.defined_names.items()},
        "chart": chart.series[0].val.numRef.f,
    }


@pytest.mark.parametrize(("layout", "change", "suffix"), CASES)
def test_libreoffice_finds_what_it_would_after_the_same_edit(reopened, layout, change, suffix):
    ours, built = reopened[layout, change, suffix], reopened[layout, change, "built"]
    assert stored(ours) == stored(built)
    assert dressing(ours) == dressing(built)


@pytest.mark.parametrize(("layout", "change", "suffix"), CASES)
def test_no_stored_result_is_stale_and_no_formula_is_lost(saved, reopened, layout, change, suffix):
    file, right = saved[layout, change, suffix], stored(reopened[layout, change, "built"])
    ours = stored(file.data)
    assert not file.losses
    assert ours[SHEET] == right[SHEET]
    for row, right_row in zip(ours["Sums"], right["Sums"], strict=True):
        assert row[1] in ("", right_row[1])
    assert ours["Sums"][-1] == ["Apart", 10]


@pytest.mark.parametrize(("layout", "change", "suffix"), CASES)
def test_the_pool_opens_and_saves_again(saved, pools, layout, change, suffix):
    data = saved[layout, change, suffix].data
    pool = with_card_file(pools[layout, suffix], data)
    again = edited_card_file(data, with_edits(pool, {"Rat": {"attack": "20"}}))
    assert (again.followed, again.losses) == ({("Rat", "defense"): "21"}, [])
    cards = with_card_file(pool, again.data).cards
    assert [card.stat("defense") - card.stat("attack") for card in cards] == [1] * len(pool.cards)


@pytest.mark.parametrize(
    ("suffix", "changed"),
    [
        ("xlsx", ["xl/workbook.xml", "xl/worksheets/sheet1.xml", "xl/worksheets/sheet2.xml"]),
        ("ods", ["content.xml"]),
    ],
)
def test_the_other_parts_are_copied_byte_for_byte(written, saved, suffix, changed):
    before, after = parts(written["plain", suffix]), parts(saved["plain", "cell", suffix].data)
    assert list(after) == list(before)
    assert sorted(name for name in before if before[name] != after[name]) == changed
