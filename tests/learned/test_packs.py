"""Packs save adding up, and must change no judgement."""

import pytest

from decklab.players.learned import judgement
from decklab.players.learned.features import MOST_PACKED, Features
from decklab.run.machine import modules_of
from decklab.run.match import checked_match
from decklab.run.simulator import Simulator

POSITIONS = 40


@pytest.mark.parametrize("room", [1, MOST_PACKED])
def test_a_position_is_judged_the_same_with_packs_as_without(hallowed, room):
    match = checked_match(hallowed.decks()[:2], "learned", 0).pack()
    examine, simulator = modules_of(match.game)[judgement].examine, Simulator(match)
    simulator.deal(0)
    simulator.begin()
    for _ in range(POSITIONS):
        if simulator.over:
            break
        for seat in range(2):
            judge = simulator.session.agents[seat].learner.judge
            packed, plain = Features(room_for_packs=room), Features()
            judged = [examine(simulator.game, seat, judge, at) for at in (packed, plain)]
            assert judged[0] == judged[1]
            assert packed.holding.count < plain.holding.count
        simulator.take(simulator.decide())
