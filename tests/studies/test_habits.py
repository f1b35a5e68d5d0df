"""Finding that it pays to do nothing."""

from decklab.studies.balance.waiting import WAITING, passing_share, waiting

import decklab
from decklab.studies.balance.findings import waiting_findings
from decklab.studies.efforts import EFFORTS
from decklab.studies.roster import roster_of
from decklab.studies.study import Options, open_study
from tests.living_hell.cards import decks_of
from tests.living_hell.scene import BLANK


def measured(measure, pool, agent=None, decks=None):
    roster = roster_of(pool, decks or pool.decks(), agent, 0)
    with open_study(pool, roster, Options(EFFORTS["quick"], agent=agent)) as study:
        return measure(study)


def test_strong_players_wait_in_hallowed_grounds_unless_new_braves_must(hallowed):
    found = measured(waiting, hallowed)
    assert (found.remedy.option, found.remedy.value) == ("ready_on_arrival", False)
    assert found.remedy.share.high < WAITING < found.share.low
    (finding,) = waiting_findings(found)
    assert "ready_on_arrival = false" in finding.text


def test_nothing_is_said_of_players_who_get_on_with_it(hallowed):
    assert list(waiting_findings(measured(waiting, hallowed, "aggressive"))) == []
    assert list(waiting_findings(measured(waiting, decklab.load_pool("living-hell")))) == []


def test_a_turn_with_nothing_to_do_is_no_pass():
    decks = decks_of([BLANK] * 6, [BLANK] * 6, turn_limit=10)
    assert (
        measured(lambda study: passing_share(study, "test"), decks[0].pool, decks=decks).value == 0
    )
