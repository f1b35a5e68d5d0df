"""Findings from watching games: waiting, and rules that hardly matter."""

import decklab
from decklab.studies.balance.findings import habit_findings
from decklab.studies.balance.habits import habits, passing_share
from decklab.studies.efforts import EFFORTS
from decklab.studies.roster import roster_of
from decklab.studies.study import Options, open_study
from tests.living_hell.cards import decks_of
from tests.living_hell.scene import BLANK


def measured(measure, pool, agent=None, decks=None):
    roster = roster_of(pool, decks or pool.decks(), agent, 0)
    with open_study(pool, roster, Options(EFFORTS["quick"], agent=agent)) as study:
        return measure(study)


def findings(pool, agent=None):
    return {
        (found.kind, found.subject): found.text
        for found in habit_findings(measured(habits, pool, agent))
    }


def test_strong_players_wait_in_hallowed_grounds_unless_new_braves_must(hallowed):
    assert "ready_on_arrival = false" in findings(hallowed)["waiting", "passing"]


def test_nothing_is_said_of_players_who_get_on_with_it(hallowed):
    assert ("waiting", "passing") not in findings(hallowed, "aggressive")
    assert findings(decklab.load_pool("living-hell")) == {}


def test_a_rule_that_is_hardly_used_is_named(hallowed):
    at_grounds = "unused-rule", "attacks were aimed at a Ground"
    assert at_grounds in findings(hallowed, "heuristic")
    assert at_grounds not in findings(hallowed, "random")


def test_a_turn_with_nothing_to_do_is_no_pass():
    decks = decks_of([BLANK] * 6, [BLANK] * 6, turn_limit=10)
    assert (
        measured(lambda study: passing_share(study, "test"), decks[0].pool, decks=decks).value == 0
    )
