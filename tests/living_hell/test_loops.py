"""How each kind of loop ends."""

from dataclasses import replace

import pytest

from decklab.engine.records.position import Question
from tests.living_hell.cards import boost, card_of, creature, spell
from tests.living_hell.scene import YES, Scene, Side, play

MOTH = replace(card_of("Token", 1, 1), name="Moth")
AGAIN = 'create 1 "Moth"'
FLAME = creature(1, 1, 'ally summon with name "Moth": destroy trigger')
SPARK = spell(f"play: {AGAIN}")
WON, LOST, VOID = (0, "life"), (1, "life"), (None, "unfinished")


def loop(steps, lives=(20, 20), flames=1, other=None, spark=SPARK, **rules):
    """Plays on from the first Moth, taking every "may"."""
    own = Side([FLAME] * flames, [spark], boost=boost(f"ally destroyed: {steps}"), life=lives[0])
    scene = Scene(own, replace(other or Side(), life=lives[1]), tokens=[MOTH], **rules)
    scene.do(play(spark))
    simulator, board = scene.simulator, scene.simulator.game.board
    while not simulator.over and board.question != Question.ACTION:
        if board.question == Question.MAY:
            scene.do(YES)
        else:
            simulator.take(simulator.decide())
    return scene


@pytest.mark.parametrize("life", [1, 9_999])
@pytest.mark.parametrize(
    ("steps", "result"),
    [
        (f"damage 1, {AGAIN}", WON),
        (f"{AGAIN}, damage 1", WON),
        (f"damage 1, heal 2, {AGAIN}", WON),
        (f"counters +1, if counters >= 12 then (damage 1, counters -12), {AGAIN}", WON),
        (f"lose 1, {AGAIN}", LOST),
        (f"{AGAIN}, lose 1", LOST),
        (AGAIN, VOID),
        (f"heal 1, {AGAIN}", VOID),
        (f"heal 3, lose 1, lose 1, lose 1, {AGAIN}", VOID),
        (f"mill 1, {AGAIN}", VOID),
    ],
)
def test_a_loop_is_lost_by_whoever_it_drains_first(steps, result, life):
    other = Side(hand=[FLAME])
    assert loop(steps, (life, life), other=other).result == result


@pytest.mark.parametrize(
    ("lives", "result"),
    [((100, 303), LOST), ((101, 300), WON), ((3_000, 9_999), LOST), ((3_500, 9_999), WON)],
)
def test_of_two_players_who_are_drained_the_first_to_run_out_loses(lives, result):
    assert loop(f"damage 3, lose 1, {AGAIN}", lives).result == result


@pytest.mark.parametrize("steps", ["damage 1, lose 1", "lose 1, damage 1"])
def test_a_loop_that_takes_both_lives_in_one_ability_is_a_tie(steps):
    assert loop(f"{steps}, {AGAIN}").result == (None, "life")


def test_a_win_does_not_wait_for_the_thousandth_ability():
    assert loop(f"damage 1, {AGAIN}").lives == (20, 20 - 49)


def test_a_win_that_is_foreseen_leaves_the_loser_no_life():
    assert loop(f"damage 1, {AGAIN}", (20, 9_999)).lives == (20, 0)


@pytest.mark.parametrize("steps", [f"damage 1, {AGAIN}", f"{AGAIN}, damage 1"])
def test_a_loop_that_leaves_too_much_waiting_wins_too(steps):
    assert loop(steps, (20, 9_999), flames=7, creature_slots=8).result == WON


def test_life_gained_just_before_a_loop_does_not_hide_its_drain():
    assert loop(f"lose 1, {AGAIN}", spark=spell(f"play: heal 5000, {AGAIN}")).result == LOST


def test_a_drain_that_stopped_before_the_hundredth_ability_does_not_win():
    scene = loop(f"if enemy life > 5 then damage 1, {AGAIN}", (20, 40))
    assert (scene.result, scene.lives) == (VOID, (20, 5))


def test_nor_does_one_that_stopped_long_after_it():
    scene = loop(f"if enemy life > 5 then damage 1, {AGAIN}", (20, 150))
    assert (scene.result, scene.lives) == (VOID, (20, 5))


def test_a_single_blow_that_was_waiting_wins_only_if_it_is_enough():
    spark = spell(f"play: {AGAIN}, damage 5")
    assert [loop(AGAIN, (20, life), spark=spark).result for life in (5, 6)] == [WON, VOID]


def test_a_loop_that_takes_every_card_wins():
    other = Side([creature()], hand=[creature()])
    scene = loop(f"mill 1, discard 1, destroy enemy, {AGAIN}", other=other)
    assert scene.result == (0, "out-of-cards")


def test_a_loop_that_its_owner_keeps_up_wins():
    assert loop(f"damage 1, may {AGAIN}", (20, 9_999)).result == WON
