"""What is written keeps the designer's table, and names stay harmless text."""

from dataclasses import replace

import pytest

from decklab.formats.decks.writer import deck_text
from decklab.formats.writing import pool_files
from decklab.model.escaping import file_stem, printable, spreadsheet_text
from decklab.model.pool import Deck
from decklab.model.spelling import fold, nearest
from tests.formats.samples import CLEAN, pool_of


def test_a_deck_list_is_plain(tmp_path):
    deck = Deck("d", pool_of(tmp_path, CLEAN), {"21": 3, "12": 8})
    assert deck_text(deck, "Two\nlines") == "# Two\n# lines\n8 Dread Spot (12)\n3 Imp\n"


def test_only_changed_cells_are_rewritten(tmp_path):
    table = "Nome;Tipo;Cor;ATK;DEF;Arte;Estado\nImp;bravo;red;+1;2.0;=A1\nIdea;;;X;;;draft\n"
    pool = pool_of(tmp_path, table).with_changes({"Imp.attack": 5, "Imp.limit": 2})
    files = pool_files(pool.with_rules({"scope": "all", "opening_hand": 7}), [])
    assert files["cards.csv"].splitlines() == [
        "\ufeffNome,Tipo,Cor,ATK,DEF,Arte,Estado,limit",
        "Imp,bravo,red,5,2.0,'=A1,,2",
        "Idea,,,X,,,draft,",
    ]
    assert files["rules.toml"].splitlines()[1:] == ['scope = "all"']


def test_a_pool_with_other_cards_reads_back(tmp_path):
    pool = pool_of(tmp_path, CLEAN)
    pool = replace(pool, cards=(*pool.cards[1:], replace(pool.cards[0], id="new", name="Bog")))
    assert pool_of(tmp_path, pool_files(pool, [])["cards.csv"]).cards == pool.cards


def test_deck_files_get_names_of_their_own(tmp_path):
    pool = pool_of(tmp_path, CLEAN)
    files = pool_files(pool, [Deck(name, pool, {}) for name in ("x", "X", "../x")])
    assert list(files)[2:] == ["decks/x.txt", "decks/X-2.txt", "decks/x-3.txt"]


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("../x", "x"),
        ("C:\\a b?", "C-a-b"),
        ("CON", "_CON"),
        ("nul.txt", "_nul.txt"),
        ("...", "unnamed"),
        ("Château 龍", "Château-龍"),
        ("龍" * 300, "龍" * 40),
    ],
    ids=ascii,
)
def test_file_stems(name, stem):
    assert file_stem(name) == stem


def test_formulas_are_guarded_and_numbers_are_not():
    texts = ["=1+1", "@x", "-a", "+a", "\tx", "'=a", "-2", "'Tis"]
    guarded = ["'=1+1", "'@x", "'-a", "'+a", "'\tx", "''=a", "-2", "'Tis"]
    assert list(map(spreadsheet_text, texts)) == guarded


def test_control_characters_are_made_visible():
    assert printable("\x1b[1mé\u202e\n龍") == "\\x1b[1mé\\u202e\\n龍"


def test_folding_and_nearest():
    assert fold("  BAAL’S\xa0 Château\u200b ") == "baal's chateau"
    assert [nearest(word, ["Warlock", "Imp"]) for word in ("WARLOK", "zzz")] == ["Warlock", None]


def test_a_deck_is_not_written_under_a_reserved_name(tmp_path):
    pool = pool_of(tmp_path, CLEAN)
    files = pool_files(pool, [Deck("holy", pool, {})], reserved=["holy", "Holy-2"])
    assert list(files)[2:] == ["decks/holy-3.txt"]
