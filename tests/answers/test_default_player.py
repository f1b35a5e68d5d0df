"""`matchup` and `replay` are played by `learned`, and give one figure and one verdict."""

import json
import re

import polars as pl
import pytest

import decklab
from tests.cli.conftest import run as run
from tests.run.runs import untimed

PAIR = ("rush", "control", "--pool", "living-hell")


@pytest.fixture(scope="module")
def decks():
    return list(map(decklab.load_pool("living-hell").deck, PAIR[:2]))


def test_text_json_and_python_give_the_figure_and_verdict_of_learned(run, decks):
    learned = untimed(decklab.matchup(decks, games=600, agent="learned").to_dict())
    assert learned["agents"] == ["learned"] * 2 and "second_opinion" not in learned
    assert untimed(decklab.matchup(decks, games=600).to_dict()) == learned
    for flags in [], ["--no-second-opinion"]:
        assert untimed(run("matchup", *PAIR, "--games", 600, "--json", *flags).json) == learned
    text = run("matchup", *PAIR, "--games", 600).out
    for deck in learned["decks"]:
        (row,) = re.findall(rf"^  {deck['name']} .*", text, re.MULTILINE)
        assert re.findall(r"\S+%", row) == [f"{deck[key]:.1%}" for key in ("score", "low", "high")]
    assert text.splitlines()[-1].lower().startswith(learned["verdict"])


def test_a_second_opinion_is_labelled_and_changes_nothing_else(run, decks):
    """A mirror between unequal players is lopsided. The deeper one, on both sides, finds not."""
    line = ("matchup", "rush", "rush", "--games", 40, "--agent", "random", "--agent", "heuristic")
    asked = untimed(run(*line, "--second-opinion", "--json").json)
    opinion = asked.pop("second_opinion")
    assert asked == untimed(run(*line, "--json").json)
    assert re.fullmatch(r"learned:\d+", opinion["agent"])
    alone = decklab.matchup(decks[:1] * 2, games=40, agent=opinion["agent"]).to_dict()
    assert opinion["verdict"] == alone["verdict"] != asked["verdict"]
    for deck, same in zip(opinion["decks"], alone["decks"], strict=True):
        assert deck == {key: same[key] for key in ("name", "score", "low", "high")}

    plain, text = run(*line).out, run(*line, "--second-opinion").out
    assert text.startswith(plain)
    added = text.removeprefix(plain)
    assert f"Second opinion, by {opinion['agent']}" in added
    assert "{low:.1%} to {high:.1%}".format(**opinion["decks"][0]) in added
    assert opinion["verdict"] not in added.lower()


def test_a_second_opinion_is_deeper_than_a_named_player(decks):
    result = decklab.matchup(decks, games=2, agent="learned:50", second_opinion=True).to_dict()
    assert int(result["second_opinion"]["agent"].removeprefix("learned:")) > 50


def test_a_replay_is_that_game_of_the_matchup(run, bundled):
    pair = (*bundled.deck_names[:2], "--pool", bundled.name, "--seed", 3)
    run("matchup", *pair, "--games", 4, "--out", "night")
    games = pl.read_parquet("night/games").sort("game")
    assert len(games) == 4
    for game in games.iter_rows(named=True):
        printed = run("replay", *pair, "--index", game["game"], "--json").out.splitlines()
        lines = decklab.replay(bundled.decks()[:2], seed=3, index=game["game"]).to_dicts()
        assert list(map(json.loads, printed)) == lines
        assert len(lines) - 1 == game["decisions"]
        assert all(lines[-1][key] == game[key] for key in ("winner", "ending", "turns"))
