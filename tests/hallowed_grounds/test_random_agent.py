"""The random agent never lists the legal actions, yet must draw uniformly from them."""

from collections import Counter
from math import log, sqrt

import pytest

from tests.hallowed_grounds.cards import brave, ground
from tests.hallowed_grounds.scene import Scene, Side

DRAWS_PER_ACTION = 400
FALSE_ALARM = 1e-6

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


def chi_square_limit(freedom):
    """Laurent and Massart's bound: chi-square passes it with a chance below FALSE_ALARM."""
    surprise = -log(FALSE_ALARM)
    return freedom + 2 * sqrt(freedom * surprise) + 2 * surprise


@pytest.mark.parametrize(("sides", "rules"), POSITIONS.values(), ids=POSITIONS)
def test_the_draw_is_uniform(sides, rules):
    table = Scene(*sides, agents="random", seed=11, **rules).table
    actions = table.legal_actions()
    assert len(actions) >= 10
    drawn = Counter(table.decide() for _ in range(DRAWS_PER_ACTION * len(actions)))
    assert set(drawn) == set(actions)
    # One action drawn twice as often as it should be would add about DRAWS_PER_ACTION to this.
    statistic = sum((count - DRAWS_PER_ACTION) ** 2 for count in drawn.values()) / DRAWS_PER_ACTION
    assert statistic < chi_square_limit(len(actions) - 1) < DRAWS_PER_ACTION / 2
