"""The learned player does not have the script's known faults."""

from itertools import product

import pytest

from tests.living_hell.cards import creature, weapon
from tests.living_hell.scene import ATTACK, BLANK, Scene, Side, armed, play

KNIGHT, WALL, WINGS = creature(4, 3), creature(1, 5), weapon(0, 0, "always: direct")
DECK = [KNIGHT, WALL, creature(3, 2), creature(5, 2), creature(2, 4)] * 3


def scene(own, other, agent):
    return Scene(Side(**own, library=DECK), Side(**other, library=DECK), agents=agent)


@pytest.mark.parametrize(("agent", "wasteful"), [("heuristic", True), ("learned", False)])
def test_a_second_pair_of_wings_stays_in_hand(agent, wasteful):
    own = {"creatures": [armed(KNIGHT, WINGS)], "hand": [WINGS]}
    assert (play(WINGS) in scene(own, {"creatures": [WALL]}, agent).play_turn()) == wasteful


def test_or_goes_to_another_creature():
    other_knight = creature(2, 3)
    own = {"creatures": [armed(KNIGHT, WINGS), other_knight], "hand": [WINGS]}
    assert scene(own, {"creatures": [WALL]}, "learned").do(play(WINGS)).decide() == other_knight.id


def leaves_it_idle_and_exposed(agent, weak, enemies, life):
    own = Side([weak], library=[BLANK, *DECK])
    game = Scene(own, Side(enemies, life=life, library=DECK), agents=agent, at="draw")
    attacked = any(move[:2] == ("attack", weak.id) for move in game.play_turn())
    return not attacked and game.creature(weak)["position"] == ATTACK


@pytest.mark.parametrize(("agent", "careless"), [("heuristic", True), ("learned", False)])
def test_a_weak_creature_that_does_not_attack_defends_when_ahead(agent, careless):
    weak = [creature(*stats, name="weak") for stats in ((0, 2), (0, 5), (1, 2), (2, 4))]
    boards = [[], [KNIGHT], [WALL], [creature(5, 2), creature(3, 3)]]
    cases = product(weak, boards, (4, 14))
    assert any(leaves_it_idle_and_exposed(agent, *case) for case in cases) == careless
