"""The learned player makes none of these plain mistakes."""

from itertools import product

from tests.living_hell.cards import creature, weapon
from tests.living_hell.scene import ATTACK, BLANK, Scene, Side, armed, defending, play

KNIGHT, WALL, WINGS = creature(4, 3), creature(1, 5), weapon(0, 0, "always: direct")
DECK = [KNIGHT, WALL, creature(3, 2), creature(5, 2), creature(2, 4)] * 3


def scene(own, other):
    return Scene(Side(**own, library=DECK), Side(**other, library=DECK), agents="learned")


def test_a_second_pair_of_wings_stays_in_hand():
    own = {"creatures": [armed(KNIGHT, WINGS)], "hand": [WINGS]}
    assert play(WINGS) not in scene(own, {"creatures": [WALL]}).play_turn()


def test_or_goes_to_another_creature():
    other_knight = creature(2, 3)
    own = {"creatures": [armed(KNIGHT, WINGS), other_knight], "hand": [WINGS]}
    assert scene(own, {"creatures": [defending(WALL)]}).do(play(WINGS)).decide() == other_knight.id


def leaves_it_idle_and_exposed(weak, enemies, life):
    own = Side([weak], library=[BLANK, *DECK])
    game = Scene(own, Side(enemies, life=life, library=DECK), agents="learned", at="draw")
    attacked = any(move[:2] == ("attack", weak.id) for move in game.play_turn())
    return not attacked and game.creature(weak)["position"] == ATTACK


def test_a_weak_creature_that_does_not_attack_defends_when_ahead():
    weak = [creature(*stats, name="weak") for stats in ((0, 2), (0, 5), (1, 2), (2, 4))]
    boards = [[], [KNIGHT], [WALL], [creature(5, 2), creature(3, 3)]]
    cases = product(weak, boards, (4, 14))
    assert not any(leaves_it_idle_and_exposed(*case) for case in cases)
