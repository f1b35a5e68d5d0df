import numpy as np
import pytest

from decklab.engine.outcomes import UNFINISHED
from decklab.errors import InputError
from decklab.run.match import checked_match
from decklab.stats.intervals import Estimate
from decklab.stats.verdicts import Band, worst_verdict
from decklab.studies.balance.findings import Claim, Finding, ranked
from decklab.studies.tally import Tally
from tests.studies.synthetic import outcomes_of


def between(low, high):
    return Estimate((low + high) / 2, low, high, (high - low) / 4)


@pytest.mark.parametrize(
    ("low", "high", "players", "verdict"),
    [
        (0.46, 0.54, 2, "balanced"),
        (0.56, 0.60, 2, "lopsided"),
        (0.40, 0.44, 2, "lopsided"),
        (0.54, 0.60, 2, "undecided"),
        (0.30, 0.70, 2, "undecided"),
        (0.30, 0.37, 3, "balanced"),
        (0.46, 0.54, 3, "lopsided"),
    ],
)
def test_a_verdict_goes_by_the_whole_interval(low, high, players, verdict):
    assert Band().verdict(between(low, high), players) == verdict


def test_a_band_must_hold_an_even_score():
    with pytest.raises(InputError, match="50 inside"):
        Band(0.55, 0.6)


def test_the_worst_verdict_stands_for_a_group():
    assert worst_verdict(["balanced", "lopsided", "undecided"]) == "lopsided"
    assert worst_verdict(["balanced", "undecided"]) == "undecided"
    assert worst_verdict(["balanced"]) == "balanced"


@pytest.mark.parametrize(("unfinished", "matters"), [(0, False), (20, False), (2000, True)])
def test_unfinished_games_are_left_out_but_may_cast_doubt(hallowed, unfinished, matters):
    winners = np.array([0, 0, 1, 1] * 1000 + [UNFINISHED] * unfinished)
    tally = Tally(checked_match(hallowed.decks()[:2], "random", 0), outcomes_of(winners))
    assert (tally.score().value, tally.verdict(Band())) == (0.5, "balanced")
    assert tally.unfinished_could_matter(Band()) == matters


@pytest.mark.parametrize(
    ("threshold", "side", "low", "high", "verdict"),
    [
        (0.55, 1, 0.56, 0.60, "holds"),
        (0.55, 1, 0.54, 0.60, "undecided"),
        (0.55, 1, 0.50, 0.54, "flips"),
        (-0.005, -1, -0.02, -0.01, "holds"),
        (-0.005, -1, -0.02, 0.0, "undecided"),
        (-0.005, -1, -0.004, 0.01, "flips"),
    ],
)
def test_a_recheck_is_judged_against_the_findings_threshold(threshold, side, low, high, verdict):
    assert Claim(threshold, side).judge(between(low, high)) == verdict


def test_one_kind_of_finding_does_not_crowd_out_the_rest():
    findings = [Finding("dominated", "", "", 0.1, None), *[Finding("stall", "", "", 0.2, None)] * 9]
    leading = [finding.kind for finding in ranked(findings) if finding.leading]
    assert leading == ["stall", "stall", "dominated"]
