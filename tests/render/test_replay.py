import json

import polars as pl
import pytest

import decklab


def assert_replays_match_rows(decks, agent, games, folder):
    decklab.matchup(decks, games=games, seed=5, agent=agent, jobs=1, out=folder)
    rows = pl.read_parquet(folder / "games").to_dicts()
    assert len(rows) == games
    for row in rows:
        *decisions, end = decklab.replay(decks, index=row["game"], seed=5, agent=agent).to_dicts()
        assert len(decisions) == row["decisions"]
        assert decisions[0]["player"] == row["first_player"]
        assert all(end[key] == row[key] for key in ("winner", "ending", "turns"))


@pytest.mark.slow
@pytest.mark.parametrize("agent", ["heuristic", "random", ["search:8", "aggressive"]], ids=str)
def test_a_replay_is_that_game_of_the_matchup(bundled, agent, tmp_path):
    assert_replays_match_rows(bundled.decks()[:2], agent, 4, tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("agent", ["heuristic", "search:8"])
def test_so_it_is_with_three_players(hallowed, agent, tmp_path):
    assert_replays_match_rows(hallowed.decks()[:3], agent, 6, tmp_path)


def test_json_lines_give_each_decision_and_then_the_result(bundled, run):
    ran = run("replay", *bundled.deck_names[:2], "--pool", bundled.name, "--json")
    *decisions, end = map(json.loads, ran.out.splitlines())
    keys = "turn", "player", "action", "text", "events", "state"
    assert {tuple(line) for line in decisions} == {keys}
    turns = [line["turn"] for line in decisions]
    assert turns == sorted(turns)
    assert (turns[0], end["winner"] in (0, 1, None), type(end["ending"])) == (1, True, str)
    # The state is the one after the decision, so it names whoever makes the next.
    movers = [line["state"]["to_move"] for line in decisions[:-1]]
    assert movers == [line["player"] for line in decisions[1:]]


def test_the_last_state_shows_the_fallen_castle(hallowed):
    *decisions, end = decklab.replay(hallowed.decks()[:2]).to_dicts()
    assert end["ending"] == "castle"
    assert decisions[-1]["state"]["players"][1 - end["winner"]]["life"] <= 0


def test_a_negative_index_is_refused(hallowed):
    with pytest.raises(decklab.InputError, match="index must be from 0"):
        decklab.replay(hallowed.decks()[:2], index=-1)
