"""Who may attack what, the combat table, and the keywords."""

import pytest

from tests.living_hell.cards import creature, spell, weapon
from tests.living_hell.scene import ATTACK, DEFENSE, END, Placed, Scene, Side, armed, attack, play
from tests.support.scene import ids

KNIGHT, SQUIRE = creature(4, 9), creature(1, 1)
PIERCER, FLYER = creature(4, 9, "always: pierce"), creature(2, 1, "always: direct")
GUARD = creature(0, 1, "always: guard")


@pytest.mark.parametrize(
    ("attacker", "position", "stat", "rebound", "survivors", "lives"),
    [
        (KNIGHT, ATTACK, 1, False, (1, 0), (20, 17)),
        (KNIGHT, ATTACK, 4, False, (0, 0), (20, 20)),
        (KNIGHT, ATTACK, 6, False, (0, 1), (18, 20)),
        (KNIGHT, DEFENSE, 1, False, (1, 0), (20, 20)),
        (KNIGHT, DEFENSE, 4, False, (1, 1), (20, 20)),
        (KNIGHT, DEFENSE, 6, False, (1, 1), (20, 20)),
        (KNIGHT, DEFENSE, 4, True, (1, 1), (20, 20)),
        (KNIGHT, DEFENSE, 6, True, (1, 1), (18, 20)),
        (PIERCER, DEFENSE, 1, False, (1, 0), (20, 17)),
        (PIERCER, DEFENSE, 6, False, (1, 1), (20, 20)),
        (PIERCER, ATTACK, 1, False, (1, 0), (20, 17)),
    ],
)
def test_the_combat_table(attacker, position, stat, rebound, survivors, lives):
    target = creature(stat, 50) if position == ATTACK else creature(50, stat)
    scene = Scene(Side([attacker]), Side([Placed(target, position)]), defense_rebound=rebound)
    scene.do(attack(attacker, target))
    assert scene.lives == lives
    for place, card in enumerate((attacker, target)):
        assert scene.creatures(place) == ids(card) * survivors[place]
        assert scene.graveyard(place) == ids(card) * (1 - survivors[place])


def test_two_attacks_of_zero_destroy_each_other():
    pacifist = creature(0, 5)
    scene = Scene(Side([pacifist]), Side([GUARD])).do(attack(pacifist, GUARD))
    assert scene.creatures(0) == scene.creatures(1) == []


def test_a_direct_attack_costs_the_whole_attack_once_a_turn():
    scene = Scene(Side([KNIGHT])).do(attack(KNIGHT))
    assert (scene.lives, scene.choices()) == ((20, 16), [END])
    assert scene.pass_turns(2).do(attack(KNIGHT)).lives == (20, 12)


def test_creatures_shield_their_owner():
    scene = Scene(Side([KNIGHT]), Side([SQUIRE, Placed(PIERCER, DEFENSE)]))
    assert set(scene.choices()) == {END, attack(KNIGHT, SQUIRE), attack(KNIGHT, PIERCER)}


def test_each_copy_on_the_board_is_its_own_choice():
    scene = Scene(Side([KNIGHT] * 2), Side([SQUIRE] * 3))
    assert scene.choices().count(attack(KNIGHT, SQUIRE)) == 6


@pytest.mark.parametrize("position", [ATTACK, DEFENSE])
def test_a_new_creature_attacks_at_once_from_attack_position(position):
    scene = Scene(Side(hand=[KNIGHT])).do(play(KNIGHT), position)
    assert scene.can(attack(KNIGHT)) == (position == ATTACK)


@pytest.mark.parametrize("barred", [1, 2])
def test_no_attack_turns(barred):
    sides = [Side(library=[KNIGHT] * 9)] * 2
    scene, allowed = Scene(*sides, at="opening", no_attack_turns=barred), []
    for _ in range(3):
        allowed.append(scene.do(play(KNIGHT), ATTACK).can(attack(KNIGHT, KNIGHT)))
        scene.pass_turns()
    assert allowed == [False, barred == 1, True]


def test_no_direct_attack_on_the_first_turn():
    scene = Scene(*[Side(library=[KNIGHT] * 9)] * 2, at="opening").do(play(KNIGHT), ATTACK)
    assert scene.choices() == [END]


def test_a_guard_must_be_attacked_first():
    scene = Scene(Side([KNIGHT, PIERCER]), Side([SQUIRE, GUARD]))
    assert not scene.can(attack(KNIGHT, SQUIRE))
    assert scene.do(attack(PIERCER, GUARD)).can(attack(KNIGHT, SQUIRE))


def test_direct_passes_guards_too():
    scene = Scene(Side([FLYER]), Side([SQUIRE, GUARD]))
    assert set(scene.choices()) == {END, attack(FLYER), attack(FLYER, GUARD)}
    assert scene.do(attack(FLYER)).lives == (20, 18)


def test_weapons_add_up_and_fall_with_their_bearer():
    sword, shield = weapon(2, -1), weapon(0, 3)
    scene = Scene(Side([KNIGHT]), Side([armed(SQUIRE, sword, shield)]))
    assert scene.stats(SQUIRE) == (3, 3)
    scene.do(attack(KNIGHT, SQUIRE))
    assert (scene.life(1), scene.graveyard(1)) == (19, ids(SQUIRE, sword, shield))


def test_a_blank_weapon_stat_is_zero():
    assert Scene(Side([armed(KNIGHT, weapon(2, None))])).stats(KNIGHT) == (6, 9)


def test_only_the_sum_stops_at_zero_and_no_defense_destroys_nothing():
    curse, blessing = spell("play: buff allies -5/-5"), spell("play: buff allies +6/+1")
    scene = Scene(Side([SQUIRE], [curse, blessing]))
    assert scene.do(play(curse)).stats(SQUIRE) == (0, 0)
    assert scene.do(play(blessing)).stats(SQUIRE) == (2, 0)


def test_combat_damage_comes_before_destroyed():
    medic = creature(1, 1, "destroyed: revive")
    penitent = creature(9, 9, requires="life <= 17")
    scene = Scene(Side([KNIGHT]), Side([medic], graveyard=[penitent])).do(attack(KNIGHT, medic))
    assert (scene.life(1), scene.options()) == (17, ids(medic, penitent))


def test_a_creature_that_returns_may_attack_again():
    recall = spell("play: bounce ally")
    scene = Scene(Side([KNIGHT], [recall]))
    scene.do(attack(KNIGHT), play(recall), KNIGHT, play(KNIGHT), ATTACK, attack(KNIGHT))
    assert scene.life(1) == 12
