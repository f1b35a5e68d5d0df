"""What keeps the work on a big pool, and its page, within bounds."""

from collections import Counter

import pytest

import decklab
from benchmarks.pools import write_enlarged
from decklab.studies.balance import findings
from decklab.studies.balance.impact import hosts_for
from decklab.studies.efforts import Effort
from decklab.studies.roster import roster_of
from decklab.studies.study import SAMPLED_TABLES, Options, open_study

DECKS = 20


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("big")
    write_enlarged("hallowed-grounds", 60, DECKS, folder)
    pool = decklab.load_pool(folder)
    with open_study(pool, roster_of(pool, pool.decks(), None, 0), Options(practice=0)) as study:
        yield study


def test_in_a_sample_each_deck_meets_as_many_others(study):
    sample = study.sample
    assert len(set(sample.pairs)) == len(sample.pairs) == SAMPLED_TABLES < len(study.pairs)
    meetings = Counter(deck for pair in sample.pairs for deck in pair)
    assert meetings == dict.fromkeys(range(DECKS), 2 * SAMPLED_TABLES // DECKS)
    assert all(
        deck in sample.opponents(rival) for deck in (0, 7) for rival in sample.opponents(deck)
    )


def test_a_card_is_measured_in_a_few_decks_and_in_some_that_hold_it(study):
    for card_id, hosts in hosts_for(study, study.cards).items():
        holders = sum(card_id in deck.counts for deck in study.decks)
        assert 1 <= len(hosts) <= 8
        assert sum(card_id in host.deck.counts for host in hosts) >= min(4, holders)


@pytest.mark.slow
def test_a_patch_for_three_players_is_confirmed_on_a_sample_of_tables(study):
    tiny, lock = Effort("tiny", 0.001, 0), [card.id for card in study.cards[1:]]
    tuned = decklab.tune(
        study.pool, decks=study.decks[:9], players=3, lock=lock, effort=tiny, agent="aggressive"
    )
    assert len(tuned.figures.groups) == 3 * SAMPLED_TABLES


def test_only_the_largest_findings_of_a_kind_are_listed():
    many = [findings.Finding("dominated", f"card {n}", "", n / 1000, None) for n in range(500)]
    listed = findings.ranked([*many, findings.Finding("stall", "one", "", 0.0001, None)])
    assert [found.subject for found in listed] == [*(f"card {499 - n}" for n in range(10)), "one"]
