"""Games of Hallowed Grounds that its own engine played and stored, in `format_3/`.

Each has rescues, lost Grounds and kills. Beside it is its last state, as that engine wrote it.
"""

import json
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

import decklab
from decklab.web.store import FORMAT_VERSION, Store

STORED = Path(__file__).with_name("format_3")


def read(name, file):
    return json.loads((STORED / name / file).read_text())


def store_with(home, stored):
    with closing(Store(decklab.init(home / "mine", "hallowed-grounds"))) as store:
        (store.folder / "game.json").write_text(json.dumps(stored))
    return store.folder


def sites_then(player):
    def braves_on(index):
        return sorted(brave["id"] for brave in player["braves"] if brave["site"] == index)

    sites = enumerate(player["sites"])
    return Counter((site["id"] or "Stranded", *braves_on(index)) for index, site in sites)


def sites_shown(game, side):
    """In these pools a card's name is its id."""
    areas = [game["areas"][at] for at in side["areas"][:-1]]
    return Counter(
        (area["title"], *sorted(game["faces"][at]["name"] for at in area["faces"]))
        for area in areas
        if area["kind"] == "site"
    )


@pytest.mark.parametrize("version", [2, 3])
@pytest.mark.parametrize("name", ["two", "three", "loser"])
def test_it_stands_where_it_stood_and_goes_on(serve, home, name, version):
    folder = store_with(home, read(name, "game.json") | {"format_version": version})
    studio, then = serve(home / "mine"), read(name, "state.json")
    game = studio.get("game")["game"]
    assert game["turn"] == then["turn"]
    for side, player in zip(game["sides"], then["players"], strict=True):
        assert (side["life"], side["deck"]) == (player["life"], len(player["library"]))
        assert (side["out"], sites_shown(game, side)) == (not player["alive"], sites_then(player))
    game = studio.post("game/move", move=len(game["moves"]) - 1)["game"]
    studio.stop()
    assert json.loads((folder / "game.json").read_text())["format_version"] == FORMAT_VERSION
    assert serve(home / "mine").get("game")["game"] == game


@pytest.mark.parametrize("wrong", [{"card": "none"}, {"site": 9}, {"type": "move", "brave": 9}])
def test_one_with_a_move_that_is_not_legal_is_set_aside(serve, home, wrong):
    stored = read("two", "game.json")
    next(at for at in stored["game"]["actions"] if at["type"] == "play-brave").update(wrong)
    folder = store_with(home, stored)
    assert serve(home / "mine").get("game")["game"] is None
    (kept,) = folder.glob("*.unused")
    assert json.loads(kept.read_text()) == stored
