"""Deck lists as people type and export them."""

import io
import unicodedata

import pytest

from tests.formats.samples import (
    CLEAN,
    cod,
    ods,
    places,
    pool_named,
    pool_of,
    problems_of,
    save,
    xlsx,
)


@pytest.fixture
def read(tmp_path):
    def read_deck(content, name="deck.txt", names=None):
        pool = pool_named(tmp_path, *names) if names else pool_of(tmp_path, CLEAN)
        return pool.deck(save(tmp_path, name, content))

    return read_deck


@pytest.mark.parametrize(
    "text",
    [
        *("3 Imp", "3x Imp", "3 x Imp", "x3 Imp", "Imp x3", "Imp ×3", "Imp (3)", "[3] Imp"),
        *("- 3 Imp", "3\tImp", "Imp\nImp\nImp", "2 Imp\n1 Imp", "3X IMP", "  3  imp  "),
        *("3× Imp", "Imp 3", "Imp\t3", "Imp: 3", "Imp - 3", "Imp,3", "3;Imp", "Imp (x3)"),
        *("• 3 Imp", "* Imp x3", "1. 3 Imp", "3.0 Imp", "3\xa0Imp", "3 21", "3 Imp (21)"),
        *("3 Imp # cheap", "3 Imp // cheap", "3 Imp,,", '3 "Imp"', "3 Imp\n0 Warlock"),
        *("3 Imp (SET) 12", "3 Imp|SET", "3 Imp|SET|1", "3 Imp [M21]", "3 [SET:12] Imp"),
        *("3 Imp (set) 12a *F*", "Brave: 3 Imp", "3 **Imp**", "3 Imp\r", "\ufeff3 Imp"),
    ],
)
def test_ways_to_write_three_imps(read, text):
    deck = read(text)
    assert (deck.counts, deck.problems, deck.lines) == ({"21": 3}, (), {"21": 1})


@pytest.mark.parametrize(
    "heading",
    [
        *("Braves (18)", "Deck", "[Main]", "Grounds:", "// notes", "", "# 2 Imp", "#2 Imp"),
        *("== Cheap stuff ==", "**Braves**", "-----", "Total: 50", "50 cards", "Braves: 18"),
        *("Name: Imp", "Removal:", "Terrenos", "Main deck (50 cards)", "# a,name,count"),
    ],
)
def test_headings_are_skipped(read, heading):
    deck = read(f"{heading}\n3 Imp")
    assert (deck.counts, deck.problems) == ({"21": 3}, ())


@pytest.mark.parametrize(
    ("names", "text", "counts"),
    [
        (["7 Sins"], "2 7 Sins\n7 Sins", {"c0": 3}),
        (["Child 13"], "Child 13\nChild 13 x2", {"c0": 3}),
        (["49er"], "2 49er", {"c0": 2}),
        (["2.5 Men", "-1 Ring"], "2.5 Men\n-1 Ring", {"c0": 1, "c1": 1}),
        (["Ground Zero", "#1 Fan"], "Ground Zero\n#1 Fan", {"c0": 1, "c1": 1}),
        (["Imp", "Imp (OLD)"], "2 Imp (OLD)", {"c1": 2}),
        (["Fire // Ice", "Fire"], "2 Fire // Ice", {"c0": 2}),
        (["Baal's Eye"], "2 Baal’s Eye", {"c0": 2}),
        (["Château"], "Chateau\n" + unicodedata.normalize("NFD", "CHÂTEAU"), {"c0": 2}),
        (["Pena", "Peña"], "1 pena\n2 peña", {"c0": 1, "c1": 2}),
        (["カキ", "ガキ"], "2 ガキ", {"c1": 2}),
    ],
)
def test_the_pools_names_decide(read, names, text, counts):
    deck = read(text, names=names)
    assert (deck.counts, deck.problems) == (counts, ())


@pytest.mark.parametrize(
    ("names", "text", "advice"),
    [
        (["7 Sins", "Sins"], "7 Sins", '"7 Sins (c1)" or "1 7 Sins"'),
        (["Child 13", "Child"], "Child 13", '"13 Child" or "1 Child 13"'),
        (["Sideboard"], "Sideboard", '"1 Sideboard"'),
    ],
)
def test_two_readings_are_reported_with_lines_that_settle_it(read, names, text, advice):
    deck = read(text, names=names)
    (problem,) = deck.problems
    assert (deck.counts, problem.code) == ({}, "ambiguous-card")
    assert advice in problem.message


def test_a_shared_name_lists_its_cards(read):
    (problem,) = read("\n4 Dread Spot").problems
    assert places([problem]) == [("ambiguous-card", 2, None)]
    assert '"4 Dread Spot (12)" for the Ground with colour purple, defense 4' in problem.message


def test_an_id_picks_among_cards_of_one_name(read):
    deck = read("4 Dread Spot (11)\nDread Spot (12)\ndread spot[12] x2\n1 Dread Spot (11) (SET) 5")
    assert (deck.counts, deck.problems) == ({"11": 5, "12": 3}, ())


@pytest.mark.parametrize("text", ["Warlok", "2 Warlok", "Warlok (3)", "2 Warlock (21)"])
def test_a_typo_gets_a_suggestion_and_no_correction(read, text):
    deck = read(text)
    (problem,) = deck.problems
    assert (deck.counts, problem.code, problem.file) == ({}, "unknown-card", str(deck.path))
    assert 'Did you mean "Warlock"?' in problem.message


def test_suggestions_work_in_a_large_pool(read):
    names = ["Warlock", *(f"Soldier {n}" for n in range(400))]
    problems = read("Warlok\nVarlock", names=names).problems
    assert ['"Warlock"?' in problem.message for problem in problems] == [True, True]


def test_a_card_skipped_as_a_heading_is_warned_of(read):
    assert places(read("[Imp]").problems) == [("skipped-line", 1, None)]


def test_a_draft_is_said_to_be_one(tmp_path):
    pool = pool_of(tmp_path, CLEAN.replace("defense", "defense,status") + "9,7 Sins,,,,,draft")
    problems = pool.deck(save(tmp_path, "deck.txt", "2 7 sins\n7 Sins")).problems
    assert [(p.code, "is a draft" in p.message) for p in problems] == [("unknown-card", True)] * 2


@pytest.mark.parametrize(
    "text",
    [
        "3 Imp\nSideboard\n2 Warlock\nBraves\n1 Nonsense",
        "3 Imp\nSB: 2 Imp",
        "3 Imp\n// Sideboard\n2 Warlock",
        "[Sideboard]\n2 Warlock\n[Main]\n3 Imp",
        "3 Imp\nSIDEBOARD (15):\n2 Warlock",
        "name,count,board\nImp,3,main\nImp,2,sideboard",
        "name,count\nImp,3\nSideboard\nImp,2",
        cod('<card number="3" name="Imp"/>', '<card number="2" name="Imp"/>'),
    ],
)
def test_a_sideboard_is_left_out_with_a_note(read, text):
    deck = read(text)
    assert deck.counts == {"21": 3}
    assert [(p.code, p.severity) for p in deck.problems] == [("sideboard", "note")]


FILES = {
    "plain.csv": 'Name,Count\n"Baal, Risen",1\nImp,2',
    "reordered.csv": "My deck\nQty;Set;Card Name\n1;X;Baal, Risen\n2x;X;Imp\n3;;Total",
    "ids.tsv": "id\tCopies\n20\t1\n21\t2\n13\t0\n\t3",
    "both.csv": 'Quantity,id,name\n1,20,"Baal, Risen"\n2.0,21,imp',
    "headerless.csv": '"Baal, Risen",1\nImp,2',
    "pasted.txt": "Cantidad\tNombre\n1\tBaal, Risen\n2\tImp",
    "wide.txt": "1 Baal, Risen\r\n2 Imp".encode("utf-16"),
    "book.xlsx": xlsx([["Count", "id"], [1, 20], [2, 21]]),
    "headerless.xlsx": xlsx([[1, "Baal, Risen"], [2, "Imp"]]),
    "book.ods": ods([["Name", "Qty"], ["Baal, Risen", 1], ["Imp", 2]]),
    "trice.cod": cod('<card number="1" name="Baal, Risen"/><card number="2" name="Imp"/>'),
    "forge.dck": "[metadata]\nName=Mine\n[Main]\n1 Baal, Risen|SET\n2 Imp|SET",
}


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_deck(read, name):
    deck = read(FILES[name], name)
    assert (deck.counts, deck.problems) == ({"20": 1, "21": 2}, ())
    assert deck.name == name.partition(".")[0]


@pytest.mark.parametrize(
    ("text", "counts", "codes"),
    [
        ("id,name,count\n12,Dread Spot,2", {"12": 2}, []),
        ("id,name,count\n13,Imp,2", {}, ["ambiguous-card"]),
        ("id,name,count\n999,Imp,2", {"21": 2}, ["unknown-id"]),
        ("name,how many\nImp,2", {"21": 1}, ["no-counts"]),
        ("name,count\nWarlok,2", {}, ["unknown-card"]),
        ("no,name,count\n#1,Warlok,2", {}, ["unknown-card"]),
        ("2 Warlok:\n2 Imp (OLD) King", {}, ["unknown-card"] * 2),
        ("13\nImp", {"21": 1}, ["unknown-card"]),
        ("id\n13\n13", {"13": 2}, ["no-counts"]),
        ("id,count\n13.0,2.0", {"13": 2}, []),
        ("name,count\n,2", {}, ["unknown-card"]),
        ("Card\n2 Imp\nImp", {"21": 3}, []),
    ],
)
def test_doubtful_rows_are_reported(read, text, counts, codes):
    deck = read(text, "deck.csv")
    assert (deck.counts, [problem.code for problem in deck.problems]) == (counts, codes)


@pytest.mark.parametrize("count", ["-1", "2.5", "999999999999", "10000", "1,000", "9" * 5000])
def test_bad_counts_are_refused(read, count):
    for text in (
        f"{count} Imp",
        f"name;qty\nImp;{count}",
        cod(f'<card number="{count}" name=""/>'),
    ):
        assert [problem.code for problem in problems_of(read, text)] == ["bad-count"]


def test_a_refused_deck_reports_everything(read):
    assert places(problems_of(read, "name,qty\nImp,\nWarlok,1\nBaal, Risen,1\nImp,many")) == [
        ("bad-count", 2, "qty"),
        ("unknown-card", 3, None),
        ("extra-cells", 4, "C"),
        ("bad-count", 5, "qty"),
    ]


def test_cards_above_a_header_are_not_taken_for_a_title(read):
    assert places(problems_of(read, "2 Imp\nname,count\nImp,1")) == [("above-header", 1, None)]
    assert read("Warlock\nname,count\nImp,1").counts == {"21": 1}


def test_very_long_lines(read):
    deck = read(f"3 Imp # {'why ' * 100_000}\n{'(' * 400_000}")
    assert (deck.counts, places(deck.problems)) == ({"21": 3}, [("unknown-card", 2, None)])
    assert len(deck.problems[0].message) < 200


def test_broken_xml_is_located(read):
    assert places(problems_of(read, cod("<card"))) == [("unreadable-file", 4, None)]


def test_standard_input(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"9999 Imp")))
    deck = pool_of(tmp_path, CLEAN).deck("-")
    assert (deck.name, deck.path, deck.counts) == ("stdin", None, {"21": 9999})
