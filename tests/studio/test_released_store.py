"""A store that a release wrote opens whole. Those in `format_1/` were written by commit 868e8b7.

Each has four edits, a fifth that was undone, and a game after ten of the person's moves.
"""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

import decklab
from decklab.web.store import Store
from tests.run.runs import GIVE_UP_SECONDS
from tests.studio.conftest import refusal

RELEASED = Path(__file__).with_name("format_1")
DEEDS = {
    "keeps": ["Edit Knight", "Add Scout", "Change foot", "Make spare", "Edit Moor"],
    "dice": ["Edit Thief", "Add Ogre", "Change luck", "Make spare", "Edit Nest"],
}
CELLS = {
    "keeps": {("Knight", "attack"): 5, ("Scout", "defense"): 2, ("Moor", "defense"): 6},
    "dice": {
        ("Thief", "effect"): "play: discard 1 at random, draw 1",
        ("Ogre", "attack"): 5,
        ("Nest", "defense"): 4,
    },
}
DECKS = {
    "keeps": {
        "foot": {"1": 1, "2": 12, "3": 12, "4": 4, "5": 3},
        "horse": {"1": 1, "2": 14, "3": 4, "4": 12},
        "spare": {"1": 1, "2": 14, "3": 4, "4": 12},
    },
    "dice": {
        "luck": {"Thief": 8, "Nest": 3, "Stray Shot": 8, "Ogre": 2},
        "swarm": {"Thief": 6, "Nest": 10, "Stray Shot": 4},
        "spare": {"Thief": 6, "Nest": 10, "Stray Shot": 4},
    },
}
# As the release showed it: the turn, each side's life and cards in the deck, and the hand, sorted.
TABLES = {
    "keeps": (3, [(28, 23), (8, 22), (30, 22)], ["Moor"] * 2),
    "dice": (6, [(30, 8), (30, 10)], ["Nest", "Stray Shot", *["Thief"] * 5]),
}


@pytest.fixture(params=DEEDS)
def released(request, home):
    folder = shutil.copytree(RELEASED / request.param / "pool", home / request.param)
    with closing(Store(folder)) as store:
        shutil.copytree(RELEASED / request.param / "store", store.folder, dirs_exist_ok=True)
    yield folder
    assert not list(store.folder.glob("*.unused"))


def test_its_edits_are_undone_redone_and_saved(serve, released):
    studio, deeds = serve(released), DEEDS[released.name]
    pool = studio.pool
    assert (pool["unsaved"], pool["conflict"], pool["redo"]) == (4, None, deeds[-1])
    assert [studio.post("history/undo")["pool"]["redo"] for _ in range(4)] == deeds[3::-1]
    assert studio.pool["unsaved"] == 0
    assert [studio.post("history/redo")["pool"]["undo"] for _ in range(5)] == deeds
    studio.post("save")
    saved = decklab.load_pool(released)
    for (card, column), value in CELLS[released.name].items():
        assert saved.card(card).values[column] == value
    assert {deck.name: deck.counts for deck in saved.decks()} == DECKS[released.name]


def test_its_game_stands_where_it_stood_and_goes_on(serve, released):
    studio = serve(released)
    game = studio.get("game")["game"]
    hand = game["areas"][game["sides"][0]["areas"][-1]]["faces"]
    assert TABLES[released.name] == (
        game["turn"],
        [(side["life"], side["deck"]) for side in game["sides"]],
        sorted(game["faces"][face]["name"] for face in hand),
    )
    game = studio.post("game/move", move=len(game["moves"]) - 1)["game"]
    studio.stop()
    studio = serve(released)
    assert studio.get("game")["game"] == game
    while not game["verdict"]:
        game = studio.post("game/move", move=len(game["moves"]) - 1)["game"]
    assert game["made"] > 10


def test_its_game_is_kept_if_the_studio_stops_as_the_players_practise(
    serve, home, endless_practice
):
    folder = shutil.copytree(RELEASED / "dice" / "pool", home / "dice")
    with closing(Store(folder)) as store:
        kept = Path(shutil.copy(RELEASED / "dice" / "store" / "game.json", store.folder))
    studio, stored = serve(folder), kept.read_bytes()
    with ThreadPoolExecutor() as threads:
        asked = threads.submit(studio.get, "game")
        assert endless_practice.begun.wait(GIVE_UP_SECONDS)
        job = studio.get("jobs/table")
        assert (job["state"], job["stage"]) == ("running", "Practising")
        studio.stop()
        assert "Stopped" in refusal(asked.result())
    assert kept.read_bytes() == stored
    endless_practice.ended.set()
    assert serve(folder).get("game")["game"]["turn"] == TABLES["dice"][0]


def test_a_game_with_a_move_that_is_not_legal_is_set_aside(serve, home, caplog):
    folder = shutil.copytree(RELEASED / "dice" / "pool", home / "dice")
    stored = json.loads((RELEASED / "dice" / "store" / "game.json").read_text())
    stored["game"]["actions"][0]["card"] = "Mite"
    with closing(Store(folder)) as store:
        (store.folder / "game.json").write_text(json.dumps(stored))
    assert serve(folder).get("game")["game"] is None
    (kept,) = store.folder.glob("*.unused")
    assert json.loads(kept.read_text()) == stored and "not legal" in caplog.text
