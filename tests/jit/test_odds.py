"""The odds of branches: measured truly, kept up with the source, and no part of any result."""

import pytest

from decklab.games.registry import all_games
from decklab.jit import program
from decklab.jit.kernels import entry, reached_from
from decklab.jit.odds import CERTAIN, label_of, read_odds, write_odds
from decklab.jit.program import Build, measured_odds
from decklab.run.machine import machine_for, odds_file
from tests.jit.samples import SOURCES

MOST_EDITED_SHARE = 0.1


@entry
def halve_if_even(number: int) -> int:
    return number if number & 1 else number >> 1


@entry
def never_called(number: int) -> int:
    return 1 if number else 2


def entries():
    return {"halve_if_even": halve_if_even, "never_called": never_called}


def test_a_counting_build_measures_the_kernels_that_ran():
    counting = program.load("odds", entries, SOURCES, Build.COUNTING)
    for number in [1, 2, 4, 6] * 500:
        counting["halve_if_even"](number)
    assert measured_odds(counting) == {label_of(halve_if_even): [CERTAIN // 4]}


@pytest.mark.slow
@pytest.mark.parametrize("chances", [[1], [1, 2, 3]], ids=["wrong", "of other branches"])
def test_bad_odds_change_no_result(chances):
    fast = program.load("odds", entries, SOURCES, Build.FAST, {label_of(halve_if_even): chances})
    assert list(map(fast["halve_if_even"], range(5))) == [0, 1, 1, 3, 2]


def test_odds_are_read_back_unless_missing_or_of_another_format(tmp_path):
    file, odds = tmp_path / "odds.json", {"b 1": [1, 999], "a 2": [500]}
    assert read_odds(file) == {}
    write_odds(file, odds)
    assert read_odds(file) == odds
    file.write_text(file.read_text().replace('"format_version": 1', '"format_version": 2'))
    assert read_odds(file) == {}


@pytest.mark.parametrize("game", all_games().values(), ids=all_games())
def test_few_kernels_have_been_edited_since_their_odds_were_measured(game):
    measured = read_odds(odds_file(game)).keys()
    present = set(map(label_of, reached_from(machine_for(game, Build.PYTHON).values())))
    assert len(measured - present) < MOST_EDITED_SHARE * len(measured), (
        "Run `python -m benchmarks.branch_odds`."
    )
