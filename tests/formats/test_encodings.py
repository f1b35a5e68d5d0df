"""Names come out as they were typed, and a guessed encoding is named."""

import pytest

from decklab.formats.editing.card_file import edited_card_file
from decklab.formats.editing.deck_list import edited_deck_list
from decklab.formats.pool_reader import read_pool
from decklab.model.card_edits import with_edits
from decklab.model.pool import Deck
from tests.formats.samples import SCHEMAS, pool_named, pool_of, save

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
WESTERN = (
    *("É", "AÇÃO", "Niño", "¿Qué?", "Pokémon™", "Baal’s Œil", "Nazgûl", "Déjà Vu", "Sorcière"),
    *("Così", "Bête", "Irmã", "Bjørn", "Æther Vial", "Jäger", "Troll ½", "Þor", "Anões", "Île"),
)
ABROAD = [
    ("cp1251", "Windows-1251", ["Лесной страж", "Огненный шар", "Старый колдун"]),
    ("cp1251", "Windows-1251", ["Лісовий вовк", "Відьма", "Їжак"]),
    ("cp1250", "Windows-1250", ["Żółty smok", "Łucznik", "Wiedźma z bagien"]),
    ("cp1250", "Windows-1250", ["Černý rytíř", "Vlčí máma", "Ohnivá střela"]),
    ("cp1250", "Windows-1250", ["Tűzgolyó", "Erdő őre", "Sárkány"]),
    ("cp932", "Shift JIS", ["炎の剣士", "ゴブリン①", "水の精霊", "ソード表"]),
]
FILES = [*ABROAD, *(("cp1252", "Windows-1252", ["Imp", name]) for name in WESTERN)]


def table(names):
    return "name;type;attack;defense\r\n" + "".join(f"{name};Creature;2;1\r\n" for name in names)


@pytest.mark.parametrize(("encoding", "called", "names"), FILES)
def test_a_table_from_excel_keeps_its_names_and_says_how(tmp_path, encoding, called, names):
    pool = pool_of(tmp_path, table(names).encode(encoding))
    (note,) = pool.warnings
    assert [card.name for card in pool.cards] == names
    assert (note.severity, called in note.message) == ("note", True)


@pytest.mark.parametrize(("encoding", "called", "names"), FILES)
@pytest.mark.parametrize("form", ["3 {}\r\n", "name;count\r\n{};3\r\n"])
def test_a_deck_of_one_line_is_read_as_its_pool_spells(tmp_path, form, encoding, called, names):
    pool = pool_named(tmp_path, *names)
    deck = pool.deck(save(tmp_path, "deck.txt", form.format(names[1]).encode(encoding)))
    assert deck.counts == {"c1": 3}
    assert [problem.code for problem in deck.problems] == ["encoding"]


@pytest.mark.parametrize("text", ["3× Imp", "Imp ×3", "• 3 Imp", "Imp – 3", "3\xa0Imp", "· 3 Imp"])
def test_western_signs_around_a_plain_name(tmp_path, text):
    deck = pool_named(tmp_path, "Imp").deck(save(tmp_path, "deck.txt", text.encode("cp1252")))
    assert deck.counts == {"c0": 3}


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("name", ["Imp", "É", "AÇÃO", "Baal’s Œil", "Бес", "竜"])
def test_unicode_needs_no_note(tmp_path, name, encoding):
    pool = pool_of(tmp_path, table([name]).encode(encoding))
    deck = pool.deck(save(tmp_path, "deck.txt", f"3 {name}\r\n".encode(encoding)))
    assert (deck.counts, pool.warnings, deck.problems) == ({name: 3}, (), ())


@pytest.mark.parametrize("name", ["BMX Bandit", "OTTO Niño", "\x1bImp", "ID3", "GIF"])
def test_text_that_opens_like_a_binary_file_is_read(tmp_path, name):
    deck = pool_named(tmp_path, name).deck(save(tmp_path, "deck.txt", f"{name} x3\n\x1a"))
    assert deck.counts == {"c0": 3}


def test_a_rules_file_gets_the_note_too(tmp_path):
    save(tmp_path, "cards.csv", table(["Imp"]))
    save(tmp_path, "rules.toml", "# Règles de la maison\nlife = 30".encode("cp1252"))
    pool = read_pool(tmp_path, SCHEMAS)
    assert (pool.rules["life"], [note.code for note in pool.warnings]) == (30, ["encoding"])


@pytest.mark.parametrize(("encoding", "called", "names"), [*ABROAD, *FILES[12:14]])
def test_edits_are_written_in_the_files_own_encoding(tmp_path, encoding, called, names):
    data, first, last = table(names).encode(encoding), names[0], names[-1]
    pool = pool_of(tmp_path, data)
    new = {"name": f"{last} II", "type": "Creature", "attack": "2", "defense": "1"}
    edited = with_edits(pool, {first: {"attack": "7"}, new["name"]: new})
    expected = table([*names, new["name"]]).replace(";2;", ";7;", 1)
    assert edited_card_file(data, edited).data == expected.encode(encoding)

    listed = f"3 {last}\r\n".encode(encoding)
    deck = pool.deck(save(tmp_path, "deck.txt", listed))
    saved = edited_deck_list(listed, deck, Deck("deck", pool, {last: 2, first: 1}))
    assert saved == f"2 {last}\r\n1 {first}\r\n".encode(encoding)
