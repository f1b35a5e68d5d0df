"""Throws made in advance are those of the plain stream."""

import pytest

from decklab.engine.dice import (
    Dice,
    coming_throw,
    look_ahead,
    move_on,
    roll,
    side_up,
    skip_to_highest,
)

SIDES = 1000


def coming(dice):
    return [side_up(coming_throw(dice, later), SIDES) for later in range(3)]


@pytest.mark.parametrize("state", [0, 77, 2**64 - 1])
def test_looking_ahead_and_rolling_can_be_mixed(state):
    plain, mixed = Dice(state=state), Dice(state=state)
    rolls = [roll(plain, SIDES) for _ in range(8)]
    look_ahead(mixed)
    assert coming(mixed) == rolls[:3]
    move_on(mixed, 3)
    assert coming(mixed) == rolls[3:6]
    assert roll(mixed, SIDES) == rolls[3]
    look_ahead(mixed)
    assert coming(mixed) == rolls[4:7]


@pytest.mark.parametrize("state", range(5))
def test_skipping_stops_where_rolling_would(state):
    plain, skipping = Dice(state=state), Dice(state=state)
    while roll(plain, 12) != 11:
        roll(plain, 2), roll(plain, 2)
    skip_to_highest(skipping, 12, 3)
    assert (roll(skipping, 12), skipping.state) == (11, plain.state)
