"""When each action is legal, and what playing and moving do."""

from collections import Counter
from dataclasses import replace

import pytest

from tests.hallowed_grounds.cards import brave, castle, ground
from tests.hallowed_grounds.scene import CASTLE, END, Scene, Side, attack, ids, move, play, rescue

FIELD, HILL, FOREST = ground(name="field"), ground(name="hill"), ground(colour="green")
SOLDIER, GIANT, HUNTER = brave(2, 2), brave(9, 9, cost=6), brave(colour="green")


def against_nobody(rules=None, **cards):
    return Scene(Side(**cards), Side(), **(rules or {}))


def test_ending_the_turn_is_always_legal():
    assert against_nobody().choices() == [END]


def test_copies_in_hand_are_one_choice_and_copies_on_the_board_are_many():
    scene = Scene(
        Side(hand=[FIELD, FIELD, GIANT, GIANT], grounds=[(HILL, SOLDIER, SOLDIER), (HILL,)]),
        Side(grounds=[(FOREST, HUNTER, HUNTER)]),
    )
    assert Counter(scene.choices()) == {
        END: 1,
        play(FIELD): 1,
        play(GIANT, HILL): 2,
        play(GIANT, CASTLE): 1,
        move(SOLDIER, HILL): 2,
        move(SOLDIER, CASTLE): 2,
        attack(SOLDIER, CASTLE): 2,
        attack(SOLDIER, FOREST): 2,
        attack(SOLDIER, HUNTER): 4,
    }


# Grounds


def test_capacity_limits_the_copies_in_play():
    pair = ground(capacity=2)
    scene = against_nobody(hand=[pair] * 3)
    scene.do(play(pair), play(pair))
    assert (scene.grounds(0), scene.hand(0)) == (ids(pair, pair), ids(pair))
    assert not scene.can(play(pair))


def test_capacity_counts_neither_a_namesake_nor_an_opponents_copy():
    only = ground(capacity=1)
    namesake = replace(only, id="another id")
    assert Scene(Side(hand=[only], grounds=[(namesake,)]), Side(grounds=[(only,)])).can(play(only))


def test_a_spare_ground_replaces_a_lost_one():
    only = ground(capacity=1)
    scene = Scene(Side(grounds=[(FIELD, GIANT)]), Side(hand=[only], grounds=[(only,)]))
    scene.do(attack(GIANT, only), END)
    assert scene.can(play(only))


@pytest.mark.parametrize(("scope", "legal"), [("card", True), ("all", False)])
def test_option_capacity_scope(scope, legal):
    two, three = ground(capacity=2), ground(capacity=3)
    scene = against_nobody(
        {"capacity_scope": scope},
        hand=[two, three],
        grounds=[(FIELD,), (FOREST,)],
        stranded=[(SOLDIER,)],
    )
    assert scene.can(play(two)) == scene.can(rescue(two, SOLDIER)) == legal
    assert scene.can(play(three))


def test_a_ground_shares_the_castles_area_with_its_guards():
    fits, too_dear = ground(cost=6), ground(cost=7)
    scene = against_nobody(hand=[fits, too_dear, SOLDIER], guards=[GIANT])
    assert not scene.can(play(too_dear))
    assert scene.can(play(SOLDIER, CASTLE))
    scene.do(play(fits))
    assert not scene.can(play(SOLDIER, CASTLE))


def test_a_lost_ground_gives_the_castles_area_back():
    estate = ground(cost=12)
    scene = Scene(Side(grounds=[(FIELD, GIANT)]), Side(hand=[SOLDIER], grounds=[(estate,)]))
    scene.do(attack(GIANT, estate), END)
    assert scene.can(play(SOLDIER, CASTLE))


# Braves


def test_a_brave_goes_on_its_own_colour_or_in_any_castle():
    scene = against_nobody(hand=[HUNTER], grounds=[(FIELD,), (FOREST,)])
    assert set(scene.choices()) == {END, play(HUNTER, FOREST), play(HUNTER, CASTLE)}
    scene.do(play(HUNTER, FOREST))
    assert (scene.braves(0, on=FOREST), scene.hand(0)) == (ids(HUNTER), [])


@pytest.mark.parametrize("site", [ground(area=7), castle(area=7)], ids=["Ground", "Castle"])
def test_costs_add_up_to_at_most_the_area(site):
    free = brave(cost=0)
    board = {"castle": site} if site.type == "Castle" else {"grounds": [(site,)]}
    scene = against_nobody(hand=[GIANT, SOLDIER, SOLDIER, free], **board)
    scene.do(play(GIANT, site), play(SOLDIER, site))
    assert not scene.can(play(SOLDIER, site))
    assert scene.can(play(free, site))


@pytest.mark.parametrize("allowed", [True, False])
def test_option_deploy_to_castle(allowed):
    scene = against_nobody({"deploy_to_castle": allowed}, hand=[GIANT], grounds=[(FIELD, SOLDIER)])
    assert scene.can(play(GIANT, CASTLE)) == allowed
    assert scene.can(move(SOLDIER, CASTLE))


@pytest.mark.parametrize("ready", [True, False])
def test_option_ready_on_arrival(ready):
    scene = against_nobody({"ready_on_arrival": ready}, hand=[SOLDIER], grounds=[(FIELD,)])
    scene.do(play(SOLDIER, FIELD))
    assert scene.can(attack(SOLDIER, CASTLE)) == scene.can(move(SOLDIER, CASTLE)) == ready
    scene.do(END, END)
    assert scene.can(attack(SOLDIER, CASTLE))


# Moving


def test_a_brave_moves_to_the_castle_or_another_ground_of_its_colour_with_room():
    scene = against_nobody(grounds=[(FIELD, GIANT), (HILL,), (FOREST,), (ground(area=5),)])
    moves = {choice for choice in scene.choices() if choice.type == "move"}
    assert moves == {move(GIANT, HILL), move(GIANT, CASTLE)}


def test_a_full_castle_takes_nobody_in():
    scene = against_nobody(grounds=[(FIELD, SOLDIER)], guards=[GIANT, GIANT])
    assert not scene.can(move(SOLDIER, CASTLE))


def test_moving_frees_one_area_and_fills_another():
    scene = against_nobody(hand=[GIANT], grounds=[(FIELD, GIANT), (HILL,)])
    scene.do(move(GIANT, HILL))
    assert scene.braves(0, on=HILL) == ids(GIANT)
    assert scene.can(play(GIANT, FIELD))
    assert not scene.can(play(GIANT, HILL))


@pytest.mark.parametrize("act", [move(SOLDIER, HILL), attack(SOLDIER, CASTLE)])
def test_a_brave_acts_once_a_turn(act):
    scene = against_nobody(grounds=[(FIELD, SOLDIER), (HILL,)])
    scene.do(act)
    assert scene.choices() == [END]
    scene.do(END, END)
    assert scene.can(attack(SOLDIER, CASTLE))


def test_braves_in_the_castle_only_protect():
    assert against_nobody(guards=[SOLDIER], grounds=[(FIELD,)]).choices() == [END]


def test_option_castle_braves_attack_but_never_move():
    rules = {"castle_braves_attack": True}
    scene = against_nobody(rules, hand=[GIANT], guards=[SOLDIER], grounds=[(FIELD,)])
    scene.do(play(GIANT, CASTLE))
    assert set(scene.choices()) == {END, attack(SOLDIER, CASTLE), attack(GIANT, CASTLE)}


# Stranded groups


@pytest.mark.parametrize("castle_braves_attack", [True, False])
def test_stranded_braves_cannot_act_and_nobody_joins_them(castle_braves_attack):
    scene = against_nobody(
        {"castle_braves_attack": castle_braves_attack},
        hand=[brave(cost=0)],
        grounds=[(FIELD, brave(cost=0))],
        stranded=[(SOLDIER,)],
    )
    assert SOLDIER.id not in {choice.card for choice in scene.choices()}
    assert {choice.target for choice in scene.choices() if choice != END} == {FIELD.id, CASTLE.id}


def test_a_rescue_needs_the_groups_colour_and_room_for_all():
    exact, narrow = ground(area=7), ground(area=6)
    scene = against_nobody(hand=[exact, narrow, FOREST], stranded=[(GIANT, SOLDIER)])
    rescues = [choice for choice in scene.choices() if choice.type == "rescue"]
    assert rescues == [rescue(exact, GIANT, SOLDIER)]
    assert scene.can(play(exact))


def test_a_rescue_obeys_capacity_and_the_castles_area():
    only, dear = ground(capacity=1), ground(cost=13)
    assert against_nobody(hand=[only, dear], grounds=[(only,)], stranded=[(GIANT,)]).choices() == [
        END
    ]


@pytest.mark.parametrize("ready_on_arrival", [True, False])
def test_a_rescued_group_is_active_at_once(ready_on_arrival):
    scene = against_nobody(
        {"ready_on_arrival": ready_on_arrival}, hand=[FIELD, GIANT], stranded=[(GIANT,), (SOLDIER,)]
    )
    scene.do(rescue(FIELD, GIANT), attack(GIANT, CASTLE))
    assert (scene.braves(0, on=FIELD), scene.stranded(0)) == (ids(GIANT), [ids(SOLDIER)])
    assert scene.life(1) == 21
    assert not scene.can(play(GIANT, FIELD))
