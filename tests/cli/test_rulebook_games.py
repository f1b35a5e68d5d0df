"""The commands on games with a rulebook."""

import pytest

from tests.engine.small_pool import small_pool


def test_a_matchup_is_the_same_on_any_cores_and_from_its_store(run, example):
    words = ["matchup", *example.deck_names[:2], "--pool", example.name, "--agent", "random"]
    runs = [
        run(*words, "--games", 600, "--json", *more).json
        for more in (["--jobs", 1], ["--jobs", 2, "--out", "stored"], ["--out", "stored"])
    ]
    figures = [(ran["decks"], ran["endings"], ran["mean_turns"]) for ran in runs]
    assert figures == [figures[0]] * 3


def test_a_stored_run_goes_on_as_if_it_had_never_stopped(run):
    words = ["matchup", "dash", "wall", "--pool", "lanes", "--agent", "learned", "--agent"]
    words += ["aggressive", "--json", "--games"]
    run(*words, 100, "--out", "stored")
    assert run(*words, 200, "--out", "stored").json["decks"] == run(*words, 200).json["decks"]


def test_four_players_take_every_seat_alike(run):
    words = ["--pool", "race", "--agent", "random", "--games", 2_400, "--json"]
    result = run("matchup", *["caravan"] * 4, *words).json
    # Each of four equal decks wins a quarter, give or take four standard errors.
    assert [deck["score"] for deck in result["decks"]] == [pytest.approx(0.25, abs=0.036)] * 4


def test_a_replay_shows_the_games_own_score(run):
    ran = run("replay", "bandits", "caravan", "--pool", "race", "--agent", "random")
    assert "Turn 1  (points: bandits 0, caravan 0)" in ran.out
    assert "life" not in ran.out


def test_a_rule_option_changes_the_games(run):
    words = ["matchup", "dash", "knives", "--pool", "lanes", "--agent", "random", "--json"]
    usual, slow = (
        run(*words, "--games", 400, *more).json for more in ([], ["--rule", "resources.mana.max=1"])
    )
    assert slow["mean_turns"] > 1.3 * usual["mean_turns"]


def test_check_game_exits_1_on_a_fault(run, tmp_path):
    (folder := tmp_path / "small").mkdir()
    small_pool(folder)
    sound = run("check-game", folder, "--games", 48)
    assert (sound.status, "No faults" in sound.out) == (0, True)
    stalled = run("check-game", folder, "--games", 48, "--rule", "end.turn_limit=3")
    assert (stalled.status, "still going at the limit of 3 turns" in stalled.out) == (1, True)
