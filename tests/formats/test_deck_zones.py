"""What is outside a deck is not played, and what is passed over is mentioned."""

import pytest

from decklab.formats.pool_reader import read_pool
from tests.formats.samples import (
    CLEAN,
    SCHEMAS,
    cod,
    places,
    pool_named,
    pool_of,
    problems_of,
    save,
    xlsx,
)

IMPS = {"21": 3}


@pytest.fixture
def read(tmp_path):
    def read_deck(content, name="deck.txt", names=None):
        pool = pool_named(tmp_path, *names) if names else pool_of(tmp_path, CLEAN)
        return pool.deck(save(tmp_path, name, content))

    return read_deck


def told(deck):
    return [(problem.code, problem.severity) for problem in deck.problems]


HEADINGS = (
    *("// 2 Sideboard", "## Sideboard (2/15)", "**Sideboard** - 2 cards", "15 Sideboard"),
    *("Sideboard (vs control)", "My sideboard:", "# Sideboard for the final", "Side Deck"),
    *("Tokens:", "2 Tokens", "To buy", "Cards to buy:", "Considering", "[Wishlist]", "Fichas"),
)
MARKS = (
    *("2 Warlock (SB)", "2 Warlock [sideboard]", "2 Warlock *SB*", "2 Warlock - Sideboard"),
    *("2 Warlock # sideboard", "2 Warlock (SET) 4 #!Maybeboard", "Warlock x2 (side)"),
    *("2x Warlock (st1) 4 [Maybeboard{noDeck}{noPrice},Removal]", "2\tWarlock\tSideboard"),
    *("SB 2 Warlock", "2 Warlok (SB)", "SB: 2 [ST1:4] Warlock"),
)
TABLES = (
    "name,count,Sideboarded\nImp,3,No\nWarlock,2,Yes",
    "name,count,Is Maybeboard?\nImp,3,FALSE\nWarlock,2,TRUE",
    "name,count,Side\nImp,3,\nWarlock,2,x",
    "name,count,In deck\nImp,3,yes\nWarlock,2,no",
    "name,count,Main deck\nImp,3,1\nWarlock,2,0",
    'name,count,Categories\nImp,3,Braves\nWarlock,2,"Removal,Maybeboard"',
    "name,count,Section\nImp,3,Braves\nWarlock,2,Tokens",
    "Deck,name,count\nMain,Imp,3\nSide,Warlock,2",
    "name,count\nImp,3\nWarlock (SB),2",
    "name,count\nImp,3\nSideboard (vs control),\nWarlock,2",
)


@pytest.mark.parametrize(
    "text",
    [
        *(f"3 Imp\n\n{heading}\n2 Warlock" for heading in HEADINGS),
        *(f"{line}\n3 Imp" for line in MARKS),
        *TABLES,
        "Tokens\n2 Warlock\nBraves\n3 Imp",
    ],
)
def test_other_zones_are_left_out_with_a_note(read, text):
    deck = read(text)
    assert (deck.counts, told(deck)) == (IMPS, [("sideboard", "note")])


def test_a_note_names_the_zone(read):
    messages = [p.message for p in read("3 Imp\nTo buy:\n1 Imp\nSB: 1 Imp").problems]
    assert [message.partition(" (")[0] for message in messages] == [
        'The section "to buy"',
        "The sideboard",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Name Burn\n\n3 Braves\n3 Imp\n0 Other Grounds",
        "// 3 Maindeck\n3 Imp",
        "# Burn, with no sideboard\n3 Imp",
        "# Sideboard notes are online\n3 Imp",
        "3 Imp\n# Sideboard: none yet",
        "[metadata]\nName=Mine\nDeck Type=constructed\nKey Cards=Imp\n[Main]\n3 Imp|ST1",
        "NAME:Mine\n3 [ST1:1] Imp\nLAYOUT MAIN:(1,1)(NONE,false,50)|([ST1:1])",
        "name,count,Set,Foil,type,attack,Sideboard\nImp,3,SB,no,Brave,1,no",
        "Deck,name,count\nMine,Imp,2\n,Imp,1",
    ],
)
def test_lines_that_cannot_change_the_deck_go_unmentioned(read, text):
    deck = read(text)
    assert (deck.name, deck.counts, deck.problems) == ("deck", IMPS, ())


@pytest.mark.parametrize(
    ("text", "mention"),
    [
        ("3x Imp (st1) 1 [Aggro] ^Have,#37d67a^", '"[Aggro]", "^Have,#37d67a^"'),
        ("3 Imp (First Printing)", '"(First Printing)"'),
        ("3 Imp STB 28", '"STB 28"'),
        ("Imp x3 (foil)", '"(foil)"'),
        ("3\tImp\tBrave\t1\t2", '"Brave", "1", "2"'),
        ("Imp\t3\tBrave", '"Brave"'),
        ("name,count,Lent to\nImp,3,Sam", '"Lent to"'),
    ],
)
def test_what_exporters_add_is_passed_over_with_a_note(read, text, mention):
    deck = read(text)
    (note,) = deck.problems
    assert (deck.counts, note.severity) == (IMPS, "note")
    assert mention in note.message


@pytest.mark.parametrize(
    "text",
    [
        *("3 Imp (v2)", "3 Imp [V2]", "3 Imp (OLD)", "3 Imp (nerfed)", "3 Imp MK 2"),
        *("3 Imp # 1 in the sideboard", "2 Imp\n# swap these with the sideboard\n1 Imp"),
        "Deck: One\n2 Imp\nDeck: Two\n1 Imp",
        "name,count,Sideboard\nImp,3,2",
        "name,count,Board\nImp,2,main\nImp,1,binder",
        "name,count,Notes\nImp,3,one goes in the sideboard",
    ],
)
def test_what_might_mean_another_deck_is_a_warning(read, text):
    deck = read(text)
    assert (deck.counts, [problem.severity for problem in deck.problems]) == (IMPS, ["warning"])


@pytest.mark.parametrize(
    "text", ["2 Imp (v2)", "Imp (3 copies)", "Imp\tBrave\t3", "2 Imp (c1)", "2 Imp and more"]
)
def test_text_that_contradicts_the_name_is_not_passed_over(read, text):
    deck = read(text, names=["Imp", "Imp v2"])
    assert (deck.counts, told(deck)) == ({}, [("unknown-card", "error")])


def test_cards_named_like_zones_are_cards(read):
    deck = read("Side Step\n2 Tokens\n1 Sideboard", names=["Side Step", "Tokens", "Sideboard"])
    assert (deck.counts, deck.problems) == ({"c0": 1, "c1": 2, "c2": 1}, ())


@pytest.mark.parametrize(
    "text",
    [
        cod('<card number="2" name="Dread Spot" setShortName="ST1" collectorNumber="012"/>'),
        "2 Dread Spot (ST1) 12",
        "2 [ST1:12] Dread Spot",
        "name,count,Collector Number\nDread Spot,2,12",
    ],
)
def test_a_collector_number_picks_among_cards_of_one_name(read, text):
    deck = read(text)
    assert (deck.counts, deck.problems) == ({"12": 2}, ())


def test_a_collector_number_that_fits_neither_card_picks_none(read):
    deck = read(cod('<card number="2" name="Dread Spot" collectorNumber="2"/>'))
    assert (deck.counts, told(deck)) == ({}, [("ambiguous-card", "error")])


def test_a_list_of_other_cards_is_said_to_be_one(read):
    assert "another pool or game" in read("4 Bolt\n4 Opt\n9 Island\n4 Shock").problems[0].message


def test_a_sheet_without_a_header_may_have_further_columns(read):
    deck = read(xlsx([[3, "Imp", "main"], [2, "Warlock", "sideboard"]]), "deck.xlsx")
    assert deck.counts == IMPS


SEVERAL = "Deck,Name,Count\nBurn,Imp,3\nWall,Warlock,2\n,Imp,1\nburn,Warlock,1\n"


def test_a_table_of_several_decks_gives_a_pool_each_of_them(tmp_path):
    save(tmp_path, "cards.csv", CLEAN)
    save(tmp_path, "decks/all.csv", SEVERAL)
    save(tmp_path, "decks/Other.txt", "1 Imp")
    pool = read_pool(tmp_path, SCHEMAS)
    assert {deck.name: deck.counts for deck in pool.decks()} == {
        "Burn": {"13": 1, "21": 3},
        "Other": {"21": 1},
        "Wall": {"13": 2, "21": 1},
    }
    assert pool.deck_names == ("Burn", "Other", "Wall")
    assert pool.deck("wall").lines == {"13": 3, "21": 4}


def test_one_deck_of_several_must_be_named(tmp_path):
    pool, file = pool_of(tmp_path, CLEAN), save(tmp_path, "all.csv", SEVERAL)
    assert pool.deck(f"{file}:Wall").counts == {"13": 2, "21": 1}
    (problem,) = problems_of(pool.deck, file)
    assert places([problem]) == [("several-decks", None, None)]
    assert '"Burn", "Wall"' in problem.message
    assert 'Did you mean "Wall"?' in problems_of(pool.deck, f"{file}:Wal")[0].message
