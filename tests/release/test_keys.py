"""Results keep the JSON keys, the members and the files that the manual of 868e8b7 shows."""

import json
from pathlib import Path

import polars as pl
import pytest

import decklab

SCORE = "score low high"
PLAYERS = "agents practice"
EVENT = {
    "": "findings moves cards archetypes themes luck no_deck decks method",
    "cards": "id name rating low high play_rate",
    "archetypes": "name share score",
    "moves?": "id name before after helps alongside",
    "method": PLAYERS,
}
# The keys at each path. A path through a list means every row. Only one with "?" may be empty.
KEYS = {
    "validate": {
        "": "cards drafts warnings decks",
        "cards": "text tags",
        "decks": "name legal size cards problems counts odds",
        "decks.problems": "severity code message file line",
    },
    "matchup": {
        "": f"game games partial seed rules verdict ties unfinished first_player {PLAYERS} "
        "mean_turns decisions endings",
        "decks": f"name wins {SCORE}",
        "timing": "seconds",
        "second_opinion": "agent games decks verdict",
    },
    "replay": {
        "decisions": "turn player action text events state",
        "decisions.events": "type text player minor",
        "last": "winner winner_name ending turns",
    },
    "report": {
        "": "unlisted_findings decks matchups legality health rulings",
        "advice": "outcome text",
        "advice.changes": "id name stat before after why does command",
        "advice.matchups": "deck opponent before after low high",
        "findings": "kind subject text value rechecks",
        "skill": "deck opponent agent score",
        "best_deck": "cards score",
        "cards": "impact flag confirmed",
        "method": PLAYERS,
    },
    "build": {"": f"{SCORE} confirmed cards matchups swaps {PLAYERS}"},
    "meta": {
        "": "matchups best_reply settled in_every_strong_deck in_no_strong_deck warnings "
        + PLAYERS,
        "decks": "share",
    },
    "compare": {
        "": f"differences first_player passed {PLAYERS}",
        "matchups": "deck opponent before after change low high verdict",
    },
    "tune": {
        "": "points reached matchups groups seats standing_out other_player rebuilt_deck "
        + PLAYERS,
        "changes": "id name stat before after",
    },
    "packs": {"": "pack packs deck_size", "cards": "id name count rarity"},
    "sealed": EVENT,
    "draft": {**EVENT, "cards": f"{EVENT['cards']} mean_pick"},
}
QUICK = {"effort": "quick", "agent": "heuristic"}

pytestmark = pytest.mark.parametrize("game", ["hallowed-grounds"], indirect=True)


@pytest.fixture
def pool(game):
    """Uneven enough that there is something to advise."""
    return decklab.load_pool("small", changes={"Warlock.attack": 9})


def assert_keys(command, data):
    for path, keys in KEYS[command].items():
        rows = [data]
        for name in filter(None, path.rstrip("?").split(".")):
            found = [row[name] for row in rows]
            rows = [row for at in found for row in (at if isinstance(at, list) else [at])]
        assert rows or path.endswith("?"), path
        assert {key for key in keys.split() for row in rows if key not in row} == set(), path


def assert_result(command, result, tables, files=""):
    assert_keys(command, result.to_dict())
    for name in tables.split():
        assert isinstance(getattr(result, name), pl.DataFrame)
    assert [name for name in files.split() if not Path("out", name).exists()] == []


def test_validate(pool):
    result = decklab.validate(pool, [pool.deck("illegal.txt")])
    assert_result("validate", result, "cards decks")
    assert result.legal is False


def test_matchup(pool):
    result = decklab.matchup(pool.decks(), games=2, agent="learned", second_opinion=True, out="out")
    assert_result("matchup", result, "decks", "manifest.json summary.json learned-weights.xz")
    columns = "game block first_player winner ending turns decisions"
    assert set(columns.split()) <= set(pl.read_parquet("out/games").columns)
    manifest = json.loads(Path("out/manifest.json").read_text())
    assert {"format_version", "decklab", "run"} <= manifest.keys()


def test_replay(pool):
    result = decklab.replay(pool.decks())
    *decisions, last = result.to_dicts()
    assert_keys("replay", {"decisions": decisions, "last": last})
    assert decisions[0]["text"] in result.to_text()


@pytest.mark.slow
def test_report(pool):
    result = decklab.balance_report(pool, out="out", **QUICK)
    files = "index.html summary.json patched/cards.csv charts tables .decklab-files.json"
    assert_result("report", result, "findings decks matchups cards", files)


@pytest.mark.slow
def test_build(pool):
    result = decklab.build(pool, start=pool.deck("second"), out="deck.txt", **QUICK)
    assert_result("build", result, "cards matchups swaps")
    assert pool.deck("deck.txt").counts == result.deck.counts


@pytest.mark.slow
def test_meta(pool):
    assert_result("meta", decklab.meta(pool, out="out", **QUICK), "decks matchups", "cards.csv")


def test_compare(pool):
    result = decklab.compare(decklab.load_pool("small"), pool, out="out", **QUICK)
    assert_result("compare", result, "matchups", "index.html")
    assert result.passed is False


@pytest.mark.slow
def test_tune(pool):
    result = decklab.tune(pool, out="out", **QUICK)
    assert_result("tune", result, "changes matchups", "patch-notes.txt")
    assert decklab.load_pool("out").cards == result.pool.cards


def test_packs(game):
    result = decklab.packs(decklab.load_pool(game))
    assert_result("packs", result, "cards")
    assert isinstance(result.owned, decklab.Deck)


@pytest.mark.slow
@pytest.mark.parametrize("command", ["sealed", "draft"])
def test_events(game, command):
    result = getattr(decklab, command)(decklab.load_pool(game), out="out", **QUICK)
    files = "index.html summary.json charts tables decks owned"
    assert_result(command, result, "findings moves cards archetypes themes", files)


@pytest.mark.slow
def test_watch(game):
    saves = decklab.watch("small", **QUICK)
    with Path("small/rules.toml").open("a") as rules:
        rules.write("first_player_draws = false\n")
    assert_keys("compare", next(saves).to_dict())
    saves.close()
