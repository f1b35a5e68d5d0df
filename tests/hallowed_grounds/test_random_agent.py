"""The random agent never lists the legal actions, yet must draw uniformly from them."""

import pytest

from tests.hallowed_grounds.cards import brave, ground
from tests.hallowed_grounds.scene import Scene, Side
from tests.support.uniformity import assert_uniform

RED, GREEN, NARROW = ground(), ground(colour="green"), ground(area=2, capacity=2)
SOLDIER, GIANT, HUNTER = brave(), brave(cost=6), brave(colour="green")
RICH = Side(
    hand=[RED, RED, RED, GREEN, NARROW, SOLDIER, SOLDIER, GIANT, HUNTER],
    grounds=[(RED, SOLDIER, GIANT), (GREEN, HUNTER), (NARROW,)],
    guards=[SOLDIER],
    stranded=[(GIANT,), (HUNTER, HUNTER)],
)
SPARSE = Side(grounds=[(RED, SOLDIER)], stranded=[(SOLDIER,)])
POSITIONS = {
    "two players": ((RICH, RICH), {}),
    "unequal opponents": ((RICH, SPARSE, RICH), {}),
    "no Brave in play": ((Side(hand=RICH.hand, grounds=[(RED,), (GREEN,)]), RICH), {}),
    "empty hand": ((SPARSE, RICH, Side()), {}),
    "other readings": (
        (RICH, RICH, SPARSE),
        {"castle_braves_attack": True, "target_sheltered_braves": False, "deploy_to_castle": False},
    ),
}


@pytest.mark.parametrize(("sides", "rules"), POSITIONS.values(), ids=POSITIONS)
def test_the_draw_is_uniform(sides, rules):
    simulator = Scene(*sides, agents="random", seed=11, **rules).simulator
    assert len(simulator.legal_actions()) >= 10
    assert_uniform(simulator)
