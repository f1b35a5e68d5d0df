"""Which player each command gives its result by."""

import pytest

MATCHUP = ("matchup", "rush", "control", "--pool", "living-hell", "--games", 2000)


def test_matchup_adds_a_second_opinion_and_closes_by_it(run):
    result = run(*MATCHUP, "--json").json
    opinion = result.pop("second_opinion")
    learned = run(*MATCHUP, "--agent", "learned", "--json").json
    assert opinion == {
        "agent": "learned",
        "games": 2000,
        "decks": [
            {key: deck[key] for key in ("name", "score", "low", "high")}
            for deck in learned["decks"]
        ],
        "verdict": "lopsided",
    }
    alone = run(*MATCHUP, "--no-second-opinion", "--json").json
    assert {**result, "timing": None} == {**alone, "timing": None}
    assert result["agents"] == ["heuristic"] * 2 and result["verdict"] != "lopsided"
    assert run(*MATCHUP).out.splitlines()[-1].startswith("Lopsided: control is ahead.")


def test_a_named_agent_plays_everything_unless_a_second_opinion_is_asked_for(run):
    named = (*MATCHUP, "--agent", "aggressive", "--json")
    assert "second_opinion" not in run(*named).json
    assert run(*named, "--second-opinion").json["second_opinion"]["agent"] == "learned"


@pytest.mark.parametrize("name", ["learned:0", "learned:x", "learned:1000001"])
def test_a_bad_thinking_time_is_refused(run, name):
    ran = run(*MATCHUP, "--agent", name)
    assert (ran.status, "as in learned:20" in ran.err) == (2, True)


def test_compare_goes_by_learned_and_says_so(run):
    line = ("compare", "living-hell", "--set", "Ash Hound.attack=3", "--effort", "quick")
    two = ("--deck", "rush", "--deck", "control")
    assert "Played by learned." in run(*line, *two).out
    assert run(*line, *two, "--json").json == run(*line, *two, "--agent", "learned", "--json").json
