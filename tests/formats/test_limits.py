"""Files that are too large, or that would unfold to be."""

import struct

import pytest

from decklab.formats.pool_reader import read_pool
from decklab.model import limits
from tests.formats.samples import (
    CLEAN,
    HEADER,
    ROWS,
    SCHEMAS,
    cod,
    edited,
    ods,
    ods_cell,
    ods_row,
    pool_of,
    problems_of,
    save,
    unzipped,
    xlsx,
    zipped,
)

SHEET = "xl/worksheets/sheet1.xml"


def cards(count):
    return HEADER + "".join(f"{n},Card {n},Brave,red,9999,0\n" for n in range(count))


def with_row(xml):
    return edited(xlsx(ROWS), SHEET, "</sheetData>", f"{xml}</sheetData>")


def with_strings(workbook, xml):
    return zipped(unzipped(workbook) | {"xl/sharedStrings.xml": xml})


def zip_bomb():
    return zipped(unzipped(xlsx(ROWS)) | {SHEET: b" " * (limits.MAX_FILE_BYTES + 1)})


TOO_LARGE = {
    "bytes": (lambda: b"x" * (limits.MAX_FILE_BYTES + 1), "20 MB"),
    "cards": (lambda: cards(limits.MAX_POOL_CARDS + 1), "10,000"),
    "rows": (lambda: HEADER + "x\n" * limits.MAX_ROWS, "10,000"),
    "lines": (lambda: CLEAN + "\n" * limits.MAX_LINES, "2,000,000"),
    "columns": (lambda: CLEAN + "x," * 2000, "1,000"),
    "cell": (lambda: CLEAN + "x" * 200_000, "131,072"),
    "zip bomb": (zip_bomb, "20 MB"),
    "far-away cell": (lambda: with_row('<row><c r="XFD1048576"><v>1</v></c></row>'), "XFD1048576"),
    "far-away row": (lambda: with_row('<row r="99999999"><c><v>1</v></c></row>'), "2,000,000"),
    "shared string": (
        lambda: with_strings(
            with_row('<row><c t="s"><v>0</v></c></row>' * 300),
            f"<sst><si><t>{'x' * 100_000}</t></si></sst>",
        ),
        "20 MB",
    ),
    "string count": (lambda: with_strings(xlsx(ROWS), '<sst uniqueCount="4000000000"/>'), "20 MB"),
    "nesting": (lambda: with_row("<a>" * 1000), "nested"),
    "repeated rows": (lambda: ods(ROWS, ods_row(ods_cell("x"), 10**9)), "2,000,000"),
    "repeated gap": (
        lambda: ods(ROWS, ods_row(ods_cell(""), 10**9) + ods_row(ods_cell(1))),
        "2,000,000",
    ),
    "repeated cells": (
        lambda: ods(ROWS, ods_row(ods_cell(1, 'table:number-columns-repeated="999999999"'))),
        "2,000,000",
    ),
    "repeated text": (lambda: ods(ROWS, ods_row(ods_cell("x" * 10_000), 10_000)), "20 MB"),
    "repeated spaces": (
        lambda: edited(ods(ROWS), "content.xml", "Imp", '<text:s text:c="2000000000"/>'),
        "20 MB",
    ),
}


SLOW = {"cards", "rows"}


@pytest.mark.parametrize(
    "case",
    [pytest.param(case, marks=pytest.mark.slow if case in SLOW else ()) for case in TOO_LARGE],
)
def test_a_refusal_names_the_limit(tmp_path, case):
    make, named = TOO_LARGE[case]
    (problem,) = problems_of(pool_of, tmp_path, make())
    assert problem.code == "limit"
    assert named in problem.message


@pytest.mark.slow
def test_the_largest_pool_is_read(tmp_path):
    pool = pool_of(tmp_path, cards(limits.MAX_POOL_CARDS))
    assert (len(pool.cards), pool.cards[-1].stat("attack")) == (10_000, 9999)


def test_a_far_away_cell_that_is_only_formatted_is_harmless(tmp_path):
    workbook = with_row('<row r="1048576"><c r="XFD1048576" s="0"/></row>')
    assert len(pool_of(tmp_path, workbook).cards) == 6


def test_a_zip_bomb_that_lies_about_its_size_is_not_unpacked(tmp_path):
    size = struct.pack("<I", limits.MAX_FILE_BYTES + 1)
    liar = zip_bomb().replace(size, struct.pack("<I", 100))
    assert problems_of(pool_of, tmp_path, liar)[0].code == "unreadable-file"


def test_too_many_decks(tmp_path):
    save(tmp_path, "cards.csv", CLEAN)
    for number in range(limits.MAX_POOL_DECKS):
        save(tmp_path, f"decks/{number}.txt", "")
    assert len(read_pool(tmp_path, SCHEMAS).deck_names) == 200
    save(tmp_path, "decks/more.txt", "")
    assert "limit of 200" in problems_of(read_pool, tmp_path, SCHEMAS)[0].message


@pytest.mark.parametrize("rules", ["a." * 5000 + "a = 1", "#\n" * 40_000], ids=["key", "file"])
def test_oversized_rules(tmp_path, rules):
    save(tmp_path, "cards.csv", CLEAN)
    save(tmp_path, "rules.toml", rules)
    assert problems_of(read_pool, tmp_path, SCHEMAS)[0].code == "limit"


def test_too_long_a_deck_list(tmp_path):
    deck = save(tmp_path, "deck.txt", "Imp\n" * (limits.MAX_ROWS + 1))
    assert problems_of(pool_of(tmp_path, CLEAN).deck, deck)[0].code == "limit"


@pytest.mark.parametrize("entity", ['"Imp"', 'SYSTEM "cards.csv"'])
def test_xml_entities_are_refused(tmp_path, entity):
    doctype = f"<!DOCTYPE d [<!ENTITY e {entity}>]><cockatrice_deck"
    text = cod('<card number="1" name="&e;"/>').replace("<cockatrice_deck", doctype)
    (problem,) = problems_of(pool_of(tmp_path, CLEAN).deck, save(tmp_path, "deck.cod", text))
    assert "entities" in problem.message
