"""What can be attacked, and what comes of it."""

import pytest

from tests.hallowed_grounds.cards import brave, ground
from tests.hallowed_grounds.scene import CASTLE, END, Scene, Side, attack, ids

CAMP, FIELD, HILL = ground(name="camp"), ground(defense=3), ground(defense=1)
ZERO, ONE, THREE, FOUR, FIVE, SIX, NINE = (brave(n, 0) for n in (0, 1, 3, 4, 5, 6, 9))
GUARD, SENTRY, STRAY = brave(9, 5), brave(9, 2), brave(9, 3)
GARRISON = Side(guards=[GUARD], grounds=[(FIELD, SENTRY)], stranded=[(STRAY,)])


def army(*braves):
    return Side(grounds=[(CAMP, *braves)])


def targets(scene):
    return sorted((c.opponent, c.target) for c in scene.choices() if c.type == "attack")


def lives_after(scene, *moves):
    lives = []
    for step in moves:
        scene.do(step)
        lives.append(scene.life(1))
    return lives


def test_every_card_of_every_opponent_is_a_target():
    cards = ids(CASTLE, FIELD, GUARD, SENTRY, STRAY)
    scene = Scene(army(ONE), GARRISON, GARRISON)
    assert targets(scene) == [(place, card) for place in (1, 2) for card in cards]


def test_option_target_sheltered_braves_leaves_only_the_stranded():
    scene = Scene(army(SIX, ONE), GARRISON, target_sheltered_braves=False)
    assert {card for _, card in targets(scene)} == set(ids(CASTLE, FIELD, STRAY))
    scene.do(attack(SIX, FIELD))
    assert scene.can(attack(ONE, SENTRY))


@pytest.mark.parametrize(("attacker", "left"), [(FIVE, [GUARD]), (SIX, [])])
@pytest.mark.parametrize(
    "side",
    [Side(guards=[GUARD]), Side(grounds=[(FIELD, GUARD)]), Side(stranded=[(GUARD,)])],
    ids=["in the Castle", "on a Ground", "stranded"],
)
def test_a_brave_falls_to_more_than_its_defense(side, attacker, left):
    scene = Scene(army(attacker), side)
    scene.do(attack(attacker, GUARD))
    assert (scene.braves(1), scene.life(1)) == (ids(*left), 30)


def test_no_attack_does_not_beat_no_defense():
    scene = Scene(army(ZERO), army(ONE))
    scene.do(attack(ZERO, ONE))
    assert scene.braves(1) == ids(ONE)


def test_nothing_strikes_back():
    scene = Scene(army(ONE, ONE, ONE), GARRISON)
    scene.do(attack(ONE, GUARD), attack(ONE, FIELD), attack(ONE, CASTLE))
    assert (scene.braves(0), scene.life(0)) == (ids(ONE, ONE, ONE), 30)


@pytest.mark.parametrize("combine", [True, False])
@pytest.mark.parametrize("target", [GUARD, FIELD], ids=["Brave", "Ground"])
def test_option_attacks_combine(target, combine):
    scene = Scene(army(THREE, THREE), GARRISON, attacks_combine=combine)
    scene.do(attack(THREE, target), attack(THREE, target))
    assert (target.id not in scene.braves(1) + scene.grounds(1)) == combine


def test_each_target_has_its_own_total():
    scene = Scene(army(FIVE, FIVE, FIVE, ONE), GARRISON, GARRISON)
    scene.do(attack(FIVE, GUARD), attack(FIVE, GUARD, of=2), attack(FIVE, FIELD))
    scene.do(attack(ONE, SENTRY))
    assert scene.braves(1) == scene.braves(2) == ids(GUARD, SENTRY, STRAY)
    assert scene.grounds(1) == ids(FIELD)


@pytest.mark.parametrize("target", [GUARD, FIELD, CASTLE], ids=["Brave", "Ground", "Castle"])
def test_totals_are_forgotten_when_the_turn_ends(target):
    scene = Scene(army(FIVE), army(FIVE), GARRISON)
    scene.do(attack(FIVE, target, of=2), END, attack(FIVE, target, of=2))
    assert (len(scene.braves(2)), scene.grounds(2), scene.life(2)) == (3, ids(FIELD), 30)


@pytest.mark.parametrize(("attacker", "left"), [(THREE, [FIELD]), (FOUR, [])])
def test_an_empty_ground_falls_to_more_than_its_defense_and_leaves_nothing(attacker, left):
    scene = Scene(army(attacker), Side(grounds=[(FIELD,)]))
    scene.do(attack(attacker, FIELD))
    assert (scene.grounds(1), scene.stranded(1)) == (ids(*left), [])


def test_a_ground_is_defended_by_all_its_braves_who_are_stranded_when_it_falls():
    scene = Scene(army(NINE, ONE, ONE), Side(grounds=[(FIELD, GUARD, SENTRY)]))
    scene.do(attack(NINE, FIELD), attack(ONE, FIELD))
    assert scene.grounds(1) == ids(FIELD)
    scene.do(attack(ONE, FIELD))
    assert (scene.grounds(1), scene.stranded(1)) == ([], [ids(GUARD, SENTRY)])
    scene.do(END)
    assert scene.choices() == [END]


def test_each_lost_ground_leaves_its_own_group_until_its_last_brave_falls():
    scene = Scene(army(NINE, NINE, NINE), Side(grounds=[(FIELD, GUARD), (HILL, SENTRY)]))
    scene.do(attack(NINE, FIELD), attack(NINE, HILL))
    assert scene.stranded(1) == sorted([ids(GUARD), ids(SENTRY)])
    scene.do(attack(NINE, GUARD))
    assert scene.stranded(1) == [ids(SENTRY)]


def test_a_braves_total_outlasts_its_ground():
    scene = Scene(army(FIVE, NINE, ONE), Side(grounds=[(FIELD, GUARD)]))
    scene.do(attack(FIVE, GUARD), attack(NINE, FIELD), attack(ONE, GUARD))
    assert scene.braves(1) == []


def test_a_ground_that_loses_a_defender_falls_only_to_the_next_attack():
    scene = Scene(army(FIVE, SIX, ZERO), Side(grounds=[(FIELD, GUARD)]))
    scene.do(attack(FIVE, FIELD), attack(SIX, GUARD))
    assert scene.grounds(1) == ids(FIELD)
    scene.do(attack(ZERO, FIELD))
    assert scene.grounds(1) == []


def test_the_worked_example():
    scene = Scene(army(FOUR, FOUR, THREE), Side(guards=[GUARD]))
    attacks = [attack(card, CASTLE) for card in (FOUR, FOUR, THREE)]
    assert lives_after(scene, *attacks) == [30, 27, 24]


def test_only_braves_in_the_castle_guard_it_and_they_are_never_discarded_for_it():
    scene = Scene(army(NINE), Side(guards=[GUARD, SENTRY], grounds=[(FIELD, STRAY)]))
    scene.do(attack(NINE, CASTLE))
    assert (scene.life(1), scene.braves(1, on=CASTLE)) == (28, ids(GUARD, SENTRY))


def test_a_fallen_guard_lets_the_whole_total_through_with_the_next_attack():
    scene = Scene(army(SIX, SIX, ONE), Side(guards=[GUARD]))
    moves = attack(SIX, CASTLE), attack(SIX, GUARD), attack(ONE, CASTLE)
    assert lives_after(scene, *moves) == [29, 29, 23]


def test_lost_life_stays_lost_and_the_guard_counts_anew_each_turn():
    scene = Scene(army(NINE), Side(guards=[GUARD]))
    storm = attack(NINE, CASTLE)
    assert lives_after(scene, storm, END, END, storm) == [26, 26, 26, 22]


def test_attacks_that_do_not_combine_each_meet_the_whole_guard():
    scene = Scene(army(NINE, FOUR, SIX), Side(guards=[GUARD]), attacks_combine=False)
    attacks = [attack(card, CASTLE) for card in (NINE, FOUR, SIX)]
    assert lives_after(scene, *attacks) == [26, 26, 25]
