from dataclasses import replace

import numpy as np
import pytest

from decklab.decks.generation import swapped
from decklab.engine.outcomes import TIE, UNFINISHED
from decklab.run.batches import Request
from decklab.run.runner import Runner
from decklab.studies.evaluate import Variant, evaluate
from decklab.studies.tally import Tally
from tests.studies.synthetic import outcomes_of
from tests.support.checker import match_of

BLOCKS = 200


@pytest.fixture
def runner():
    with Runner(1) as runner:
        yield runner


@pytest.fixture
def field(hallowed):
    """dread against holy, then bloody against holy."""
    matches = [
        match_of([hallowed.deck(name), hallowed.deck("holy")], "heuristic", 1)
        for name in ("dread", "bloody")
    ]
    return [Request(replace(match, baselines=match.decks), BLOCKS) for match in matches]


def test_a_changed_deck_meets_the_same_deals(hallowed, field, runner):
    variant = Variant([swapped(hallowed.deck("dread"), "11", "16")])
    (before,), (after,) = evaluate([Variant(), variant], field[:1], runner, "Trial")
    assert 0 < np.mean(before.winners != after.winners) < 0.1
    assert after.score_change(before).value == after.score().value - before.score().value


def test_pools_that_differ_only_outside_a_match_share_its_games(hallowed, field, runner):
    assert "13" not in {card for deck in field[1].match.decks for card in deck.counts}
    pools = [hallowed.with_changes({"13.attack": attack}) for attack in (1, 30)]
    weak, strong = evaluate([Variant(pool=pool) for pool in pools], field, runner, "Trial")
    assert weak[0].score().high < strong[0].score().low
    assert weak[1] is strong[1]
    assert runner.games_by_stage["Trial"] == 3 * 2 * BLOCKS


def test_a_variant_with_blocks_of_its_own_is_paired_with_those_of_the_baseline(field, runner):
    part = Variant(field=[replace(field[0], first_block=50, blocks=30)])
    (whole,), (some,) = evaluate([Variant(), part], field[:1], runner, "Trial", lengths=True)
    assert len(some.winners) == 60
    for change in (some.score_change(whole), some.length_change(whole)):
        assert (change.value, change.variance, change.blocks) == (0, 0, 30)


def test_a_score_leaves_out_unfinished_games(field, runner):
    (played,) = evaluate([Variant()], field[:1], runner, "Trial")[0]
    mixed = replace(played, winners=np.array([0, TIE, 1, 0, UNFINISHED, UNFINISHED]))
    void = replace(played, winners=np.full(2, UNFINISHED))
    assert [int(blocks.sum()) for blocks in mixed.points()] == [5, 8]
    assert (mixed.score().value, void.score().value) == (0.625, 0.5)


@pytest.mark.parametrize("seats", [2, 3])
def test_a_tie_is_shared_evenly(hallowed, seats):
    match = match_of(hallowed.decks()[:seats], "random", 0)
    tally = Tally(match, outcomes_of(np.full(6, TIE)))
    assert [tally.score(place).value for place in range(seats)] == [1 / seats] * seats
