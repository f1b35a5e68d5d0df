"""The studio obeys a pool's `[balance]`, and never loses it."""

from contextlib import closing

import pytest

import decklab
from decklab.model.balance import Lock
from decklab.web.answers import Answer, Basis
from decklab.web.saved import SavedPool
from decklab.web.workspace import Workspace
from tests.studio.conftest import replace_in, write_pool

RULES = """[balance]
lock = ["Imp.ATK", "Hound", "Brute"]  # Printed already.
band = [0, 100]
"""
CARDS = "name,type,attack,defense\nImp,Creature,1,1\nHound,Creature,2,1\nBrute,Creature,9,9"
FILES = {
    "cards.csv": CARDS,
    "rules.toml": RULES,
    "decks/weak.txt": "20 Imp",
    "decks/strong.txt": "20 Brute",
}


@pytest.fixture
def folder(home):
    return write_pool(home / "pool", FILES)


@pytest.mark.parametrize("as_copy", [False, True])
def test_locks_follow_a_rename_and_go_with_their_card(folder, as_copy):
    space = Workspace(folder)
    edited, _ = space.now.with_card("Imp", {"name": 'St. "Imp"'})
    space.edit(edited.without_card("Hound"), "Edit")
    locks = {Lock('St. "Imp"', "attack"), Lock("Brute")}
    assert space.now.pool.balance.locks == locks
    space.save_as_copy() if as_copy else space.save()
    space.store.close()
    assert decklab.load_pool(space.source).balance.locks == locks
    expected = RULES.replace('"Imp.ATK", "Hound"', r'"St. \"Imp\".attack"')
    assert (space.source / "rules.toml").read_text() == expected


def test_stored_files_have_the_table_and_advice_lapses_when_it_changes(folder):
    space, advice = Workspace(folder), Answer("advice", "", {})
    with closing(space.store):
        saved, digest = space.now.saved, Basis(space.now).digest(advice)
        replace_in(folder / "rules.toml", '"Hound", ', "")
        space.follow_disk()
        assert Basis(space.now).digest(advice) != digest
        again = SavedPool.from_stored(saved.to_stored(), space.now.pool, {})
        assert again.pool.balance == saved.pool.balance != space.now.pool.balance


def test_matchups_are_judged_by_the_pools_band(folder, serve):
    client = serve(folder)
    (row,) = client.answer("matchups")["matchups"]
    assert row["low"] > 0.55 and row["verdict"] == "balanced"
    assert client.pool["band"] == [0, 1]
