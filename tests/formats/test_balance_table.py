"""The `[balance]` table of a pool's `rules.toml`."""

import pickle
import tomllib
from dataclasses import replace

import pytest

import decklab
from decklab.api.pool_output import pool_folder_files
from decklab.formats.toml_text import with_strings
from decklab.model.balance import Balance, Lock
from tests.optimize.conftest import make_pool as make_pool

CARDS = """
    id,name,type,attack,defense,effect
    1,Imp,Creature,3,2,
    2,Dr. Rot,Creature,4,1,
    3,Imp.attack,Creature,2,5,
    4,"The ""Big"" \\ One",Spell,,,play: damage 3
"""
TABLE = """# Mine
max_copies = 4
[balance]
lock = ["dr. rot", "Dr. Rot.DEF", "Imp.attack", "Imp (1).ATK", "4.effect"]
only_stats = ["ATK", "effect"]
length = [12, 18.5]
band = "42.5-57"
"""
LOCKS = {Lock("2"), Lock("2", "defense"), Lock("3"), Lock("1", "attack"), Lock("4", "effect")}


def written(pool, folder):
    (folder / "decks").mkdir(parents=True)
    for name, content in pool_folder_files(pool, []).items():
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return decklab.load_pool(folder)


def test_it_is_read_and_stays_with_the_pool(make_pool):
    pool = make_pool(CARDS, TABLE)
    assert pool.balance == Balance(
        frozenset(LOCKS), ("attack", "effect"), (12, 18.5), (0.425, 0.57)
    )
    changed = pool.with_rules({"max_copies": 3}).with_changes({"1.attack": 4})
    assert pickle.loads(pickle.dumps(changed)).balance == pool.balance
    allowed = [at for at in ("attack", "defense", "effect") if pool.balance.allows("1", at)]
    assert allowed == ["effect"] and not pool.balance.allows("3", "attack")


def test_a_written_pool_has_it_with_the_same_rules_or_others(make_pool, tmp_path):
    pool = make_pool(CARDS, TABLE)
    assert written(pool, tmp_path / "same").balance == pool.balance
    assert (tmp_path / "same/rules.toml").read_text() == TABLE
    other = written(pool.with_rules({"max_copies": 3}), tmp_path / "other")
    assert (other.balance, other.rules["max_copies"]) == (pool.balance, 3)
    assert written(replace(pool, balance=Balance()), tmp_path / "none").balance == Balance()


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ('[balance]\nlock = [\n"Imp", # a "note"\n"Dr. Rott",\n]', 4, 'Did you mean "Dr. Rot"?'),
        ('[balance]\nlock = ["Imp.atack"]', 2, 'no stat "atack". Did you mean "attack"?'),
        ('[balance]\nlock = ["Impp.defense"]', 2, 'Did you mean "Imp"?'),
        ('[balance]\nlock = ["4.attack"]', 2, "has no attack"),
        ("[balance]\nlock = [1]", 2, "names in quotes"),
        ('[balance]\n\nonly_stats = ["name"]', 3, 'no stat "name"'),
        ("[balance]\nlocked = []", 2, 'Did you mean "lock"?'),
        ("[balance]\nmax_copies = 3", 2, "options go above"),
        ("[balance]\nlength = [18, 12]", 2, "the smaller first"),
        ("[balance]\nlength = [true, nan]", 2, "length = [LOW, HIGH]"),
        ("[balance]\nband = [0.45, 0.55]", 2, "two percentages"),
        ("\n[balanse]\nband = [45, 55]", 2, "the heading [balance]?"),
        ("band = [45, 55]", 1, "under a [balance] heading"),
    ],
)
def test_a_mistake_is_placed_and_explained(make_pool, text, line, words):
    with pytest.raises(decklab.InputError) as raised:
        make_pool(CARDS, text)
    (problem,) = raised.value.problems
    assert problem.file.endswith("rules.toml") and problem.line == line
    assert words in problem.message


def test_a_rulebook_may_have_an_option_of_the_same_name(tmp_path):
    folder = decklab.init(tmp_path / "mine", "mana-duel")
    book = folder / "game.toml"
    rules = book.read_text().partition("[questions]")[0]
    book.write_text(rules + '[options]\nbalance = { key = "player.life" }\n')
    (folder / "rules.toml").write_text("balance = 17")
    assert decklab.load_pool(folder).rules["balance"] == 17
    (folder / "rules.toml").write_text('[balance]\nonly_stats = "cost"')
    both = written(decklab.load_pool(folder, rules={"balance": 17}), tmp_path / "both")
    assert (both.rules["balance"], both.balance.only_stats) == (17, ("cost",))


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("[balance]\nlock = [\"old\", 'gone']", ["new"]),
        ('[balance]\nlock = [\n"gone" # a, b\n, "old", # "gone"\n]', ["new"]),
        ('balance = { lock = "gone", band = "40-60" }', []),
    ],
)
def test_strings_are_replaced_or_taken_out_of_any_form_of_list(text, left):
    after = with_strings(text, "balance.lock", lambda at: {"old": "new", "gone": None}.get(at, at))
    assert tomllib.loads(after)["balance"]["lock"] == left
