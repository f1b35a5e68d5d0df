"""The random agent must draw uniformly from the legal actions, whatever the question."""

import pytest

from tests.living_hell.cards import boost, creature, spell, trap, weapon
from tests.living_hell.scene import BLANK, END, Scene, Side, attack, defending, play
from tests.support.uniformity import assert_uniform

KNIGHT, SQUIRE, FLYER = creature(4, 3), creature(1, 1), creature(2, 1, "always: direct")
GUARD, ELITE = creature(0, 5, "always: guard"), creature(6, 6, requires="tribute 1")
SWORD, SNARE, SILENCE = weapon(1, 0), trap("enemy attack: cancel"), trap("enemy summon: heal 1")
SMITE, SHATTER = spell("play: destroy enemy with attack <= 2"), spell("play: bounce enemy support")
REVIVE, RECOVER = spell("play: revive"), spell("play: recover")
HAND = [KNIGHT] * 3 + [ELITE, SWORD, SMITE, SHATTER, REVIVE, RECOVER, BLANK, boost("play: heal 1")]
HEAP = [KNIGHT, KNIGHT, KNIGHT, BLANK, SQUIRE, SWORD, ELITE]
OWN = Side([KNIGHT, FLYER, defending(SQUIRE)], HAND, graveyard=HEAP, discards=HEAP)
OTHER = Side([SQUIRE, KNIGHT, FLYER, SQUIRE], supports=[SNARE, SILENCE, SNARE])

POSITIONS = {
    "open board": (OTHER, [], "action"),
    "guards": (Side([GUARD, SQUIRE, GUARD]), [], "action"),
    "no blockers": (Side(), [attack(KNIGHT)], "action"),
    "position": (OTHER, [END, *[KNIGHT] * 3, BLANK], "position"),
    "arrival": (OTHER, [play(KNIGHT)], "arrival"),
    "bearer": (OTHER, [play(SWORD)], "target"),
    "tribute": (OTHER, [play(ELITE)], "target"),
    "filtered target": (OTHER, [play(SMITE)], "target"),
    "support target": (OTHER, [play(SHATTER)], "target"),
    "spring": (OTHER, [attack(FLYER)], "spring"),
    "discard": (OTHER, [END], "target"),
    "revive": (OTHER, [play(REVIVE)], "target"),
    "recover": (OTHER, [play(RECOVER)], "target"),
}


@pytest.mark.parametrize(("other", "moves", "question"), POSITIONS.values(), ids=POSITIONS)
def test_the_draw_is_uniform(other, moves, question):
    scene = Scene(OWN, other, agents="random", seed=11, creature_slots=4).do(*moves)
    assert scene.question == question and len(scene.choices()) >= 2
    assert_uniform(scene.simulator)


def test_the_draw_is_uniform_from_a_huge_hand():
    hand = [card for n in range(1, 19) for card in (creature(n, 1), weapon(n, 0))]
    scene = Scene(Side(hand=hand), Side(), agents="random", seed=11, hand_limit=20)
    assert len(scene.choices()) == 18 + 1
    assert_uniform(scene.simulator)
