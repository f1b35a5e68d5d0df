"""Pool folders, rule options, and what a Pool can do."""

import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from decklab.formats.assignments import parse_assignments, parse_changes
from decklab.formats.pool_reader import pool_folder_of, read_pool
from decklab.model.pool import Deck
from tests.formats.samples import CLEAN, DUEL_CARDS, SCHEMAS, places, pool_of, problems_of, save

DEFAULTS = {"attacks_combine": True, "scope": "card", "opening_hand": 7, "max_copies": None}


@pytest.fixture
def folder(tmp_path):
    save(tmp_path, "mine/cards.csv", CLEAN)
    save(tmp_path, "mine/rules.toml", '\ufeff# Ours\r\nscope = "ALL"\r\n')
    save(tmp_path, "mine/decks/rush.txt", "3 Imp\n1 Warlock")
    save(tmp_path, "mine/decks/Big.csv", "name,count\nWarlock,9")
    save(tmp_path, "mine/decks/.~lock.Big.csv#", "")
    return tmp_path / "mine"


@pytest.fixture
def pool(folder):
    return read_pool(folder, SCHEMAS)


def test_a_folder_gives_cards_rules_and_decks(pool):
    assert (pool.rules, pool.warnings) == (DEFAULTS | {"scope": "all"}, ())
    assert pool.deck_names == ("Big", "rush")
    assert [deck.counts for deck in pool.decks()] == [{"13": 9}, {"13": 1, "21": 3}]
    assert [p.name for p in pool.input_files()] == [
        "cards.csv",
        "rules.toml",
        "Big.csv",
        "rush.txt",
    ]
    assert (repr(pool), repr(pool.deck("RUSH.txt"))) == (
        "<Pool 'mine': 6 Siege cards>",
        "<Deck 'rush': 4 cards>",
    )


def test_a_card_file_alone_warns_of_the_rules_beside_it(folder):
    pool = read_pool(folder / "cards.csv", SCHEMAS)
    assert (pool.rules, pool.deck_names, pool.folder) == (DEFAULTS, (), None)
    assert [warning.file for warning in pool.warnings] == [str(folder / "rules.toml")]


@pytest.mark.parametrize(
    ("extra", "code"), [("cards.xlsx", "several-card-files"), ("decks/rush.cod", "duplicate-deck")]
)
def test_rival_files_are_refused(folder, extra, code):
    save(folder, extra, "")
    assert problems_of(read_pool, folder, SCHEMAS)[0].code == code


def test_files_that_are_not_read_are_warned_of(folder):
    unread = {str(save(folder, name, "")) for name in ("decks/new.docx", "rules.toml.txt")}
    assert {warning.file for warning in read_pool(folder, SCHEMAS).warnings} == unread


def test_paths_that_are_no_pool(tmp_path):
    assert problems_of(read_pool, tmp_path, SCHEMAS)[0].code == "no-card-file"
    for name in ("absent", "x" * 5000, "nul\0"):
        assert problems_of(read_pool, tmp_path / name, SCHEMAS)[0].code == "unreadable-file"


def test_the_pool_of_a_deck_file(folder, monkeypatch):
    assert pool_folder_of(folder / "decks" / "rush.txt") == folder
    assert pool_folder_of(folder / "loose.txt") == folder
    assert pool_folder_of(folder.parent / "a" / "loose.txt") is None
    monkeypatch.chdir(folder / "decks")
    assert pool_folder_of(Path("rush.txt")) == folder


def test_an_unknown_deck_gets_the_nearest_name(pool):
    assert 'Did you mean "rush"?' in problems_of(pool.deck, "rsh")[0].message


def test_the_faults_of_all_decks_are_reported_together(folder, pool):
    files = [str(save(folder, f"decks/{name}.txt", "-1 Imp")) for name in "ab"]
    assert [problem.file for problem in problems_of(pool.decks)] == files


def test_finding_and_labelling_cards(pool):
    assert [pool.card(t).id for t in ("13", "warlock", "Dread Spot (12)")] == ["13", "13", "12"]
    assert [pool.label(card) for card in pool.cards[1:3]] == ["Dread Spot (12)", "Warlock"]
    assert problems_of(pool.card, "Dread Spot")[0].code == "ambiguous-card"
    assert '"Warlock"?' in problems_of(pool.card, "Warlok")[0].message


def test_a_deck_drops_zeros_sorts_and_pickles(pool):
    deck = Deck("new", pool, {"21": 2, "20": 0, "13": 1})
    assert [(card.name, count) for card, count in deck.entries()] == [("Warlock", 1), ("Imp", 2)]
    assert pickle.loads(pickle.dumps(deck)) == deck


def test_faults_of_rules_and_cards_are_reported_together(folder):
    save(folder, "cards.csv", CLEAN + "30,Elf,Brave,red,X,1")
    save(folder, "rules.toml", 'opening_hnd = 5\n\nattacks_combine = "yes"\n[rules]\nscope = "all"')
    problems = problems_of(read_pool, folder, SCHEMAS)
    assert places(problems) == [
        ("bad-number", 8, "attack"),
        ("unknown-option", 1, None),
        ("bad-option", 3, None),
        ("unknown-option", 4, None),
    ]
    assert '"opening_hand"?' in problems[1].message


def test_broken_toml_is_located(folder):
    save(folder, "rules.toml", "\nscope = all\nopening_hand = 3")
    assert places(problems_of(read_pool, folder, SCHEMAS)) == [("bad-toml", 2, None)]


def test_rules_from_the_command_line(pool):
    texts = ["attacks_combine=False", "scope=card", " opening_hand = 5", "max_copies=3"]
    changed = pool.with_rules(parse_assignments(texts))
    assert list(changed.rules.values()) == [False, "card", 5, 3]
    assert changed.with_rules(parse_assignments(["max_copies=none"])).rules["max_copies"] is None
    assert len(problems_of(parse_assignments, ["scope", "=3", "scope="])) == 3


@pytest.mark.parametrize(
    "text",
    [
        *("attacks_combine=1", "scope=some", "scope=[1]", "opening_hand=true", "opening_hand=21"),
        *("opening_hand=2.5", "opening_hand=none", "opening_hand=0x" + "f" * 5000),
    ],
    ids=lambda text: text[:30],
)
def test_ill_typed_rules_are_refused(pool, text):
    assert problems_of(pool.with_rules, parse_assignments([text]))[0].code == "bad-option"


def test_changes_make_a_new_pool(pool):
    changes = {"Warlock.attack": 7, "13.DEF": "+1", "Dread Spot (11).color": "RED", "Imp.limit": 2}
    changed = pool.with_changes(changes)
    assert changed.card("Warlock").values == {"colour": "purple", "attack": 7, "defense": 1}
    assert (changed.card("11").text("colour"), changed.card("Imp").limit) == ("red", 2)
    assert changed.deck("rush").entries()[0][0].stat("attack") == 7
    assert pool.card("Warlock").stat("attack") == 4


def test_bad_changes_are_reported_together(pool):
    changes = {"Warlok.attack": 1, "Imp.atack": 1, "Imp.attack": -1, "11.attack": 2, "Imp": 1}
    codes = [problem.code for problem in problems_of(pool.with_changes, changes)]
    assert codes == ["unknown-card", "unknown-column", "bad-number", "unused-value", "bad-change"]


def test_changes_from_the_command_line_are_checked_by_the_game(tmp_path):
    pool = pool_of(tmp_path, DUEL_CARDS)
    changes = parse_changes(["St. Anne.limit=1", "Bolt.effect=destroy enemy with attack <= 3"])
    assert changes == {"St. Anne.limit": 1, "Bolt.effect": "destroy enemy with attack <= 3"}
    assert pool.with_changes(changes).card("Bolt").text("effect").endswith("<= 3")
    assert problems_of(pool.with_changes, {"Bolt.effect": "explode"})[0].code == "bad-effect"
    assert parse_changes(["=1+1.attack = -2"]) == {"=1+1.attack": -2}
    assert len(problems_of(parse_changes, ["Imp=3", "Imp.attack"])) == 2


def test_the_readers_import_nothing_heavy():
    heavy = {"numpy", "pandas", "polars", "python_calamine", "zipfile", "xml", "difflib"}
    script = (
        "import sys; before = set(sys.modules);"
        "import decklab.formats.pool_reader, decklab.formats.writing;"
        "print(*set(sys.modules) - before)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert not heavy & set(loaded.stdout.decode().split())


def test_a_file_in_the_current_folder_does_not_shadow_the_pools_own_deck(
    pool, tmp_path, monkeypatch
):
    monkeypatch.chdir(save(tmp_path, "elsewhere/rush", "7 Imp").parent)
    assert pool.own_decks("rush")[0].counts == {"13": 1, "21": 3}
    assert pool.decks() == [pool.own_decks(name)[0] for name in pool.deck_names]
    assert pool.deck("rush").counts == {"21": 7}


def test_a_pickled_pool_is_equal_and_still_reads_its_decks(pool, folder):
    copy = pickle.loads(pickle.dumps(pool))
    assert copy == pool == read_pool(folder, SCHEMAS)
    assert hash(copy) == hash(pool)
    assert copy.decks() == pool.decks()


@pytest.mark.parametrize("name", ["gone.txt", "rush.cod"])
def test_a_dangling_link_is_warned_of_and_hides_no_deck(folder, name):
    link = folder / "decks" / name
    link.symlink_to(folder / "nowhere")
    pool = read_pool(folder, SCHEMAS)
    assert [deck.name for deck in pool.decks()] == ["Big", "rush"]
    assert list(map(str, pool.warnings)) == [
        f"{link}: This is not read. It is a link that leads to nothing."
    ]
