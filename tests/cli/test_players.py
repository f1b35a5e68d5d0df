"""Which player each command gives its result by."""

import pytest

MATCHUP = ("matchup", "rush", "control", "--pool", "living-hell", "--games", 2000)


@pytest.mark.parametrize("name", ["learned:0", "learned:x", "learned:1000001"])
def test_a_bad_thinking_time_is_refused(run, name):
    ran = run(*MATCHUP, "--agent", name)
    assert (ran.status, "as in learned:20" in ran.err) == (2, True)


def test_compare_goes_by_learned_and_says_so(run):
    line = ("compare", "living-hell", "--set", "Ash Hound.attack=3", "--effort", "quick")
    two = ("--deck", "rush", "--deck", "control")
    assert "Played by learned." in run(*line, *two).out
    assert run(*line, *two, "--json").json == run(*line, *two, "--agent", "learned", "--json").json
