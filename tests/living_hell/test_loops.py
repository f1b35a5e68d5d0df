"""How each kind of loop ends, and which loops are found from the cards' texts."""

from collections import Counter
from dataclasses import replace

import pytest

from decklab.games.living_hell.game import GAME
from tests.living_hell.cards import (
    BUNDLED,
    LEGIONS,
    boost,
    card_of,
    creature,
    decks_of,
    spell,
    trap,
)
from tests.living_hell.lockstep import compare_game
from tests.living_hell.scene import END, Scene, Side, play

MOTH = replace(card_of("Token", 1, 1), name="Moth")
AGAIN = 'create 1 "Moth"'
FLAME = creature(1, 1, 'ally summon with name "Moth": destroy trigger')
SPARK = spell(f"play: {AGAIN}")
WON, LOST, VOID = (0, "life"), (1, "life"), (None, "unfinished")


def loop(steps, lives=(20, 20), flames=1, other=None, spark=SPARK, **rules):
    """The script plays on from the first Moth."""
    own = Side([FLAME] * flames, [spark], boost=boost(f"ally destroyed: {steps}"), life=lives[0])
    scene = Scene(own, replace(other or Side(), life=lives[1]), tokens=[MOTH], **rules)
    scene.do(play(spark))
    while not scene.simulator.over and scene.question != "action":
        scene.simulator.apply(scene.simulator.decide())
    return scene


@pytest.mark.parametrize("life", [1, 20, 400, 9_999])
@pytest.mark.parametrize(
    ("steps", "result"),
    [
        (f"damage 1, {AGAIN}", WON),
        (f"{AGAIN}, damage 1", WON),
        (f"damage 1, heal 2, {AGAIN}", WON),
        (f"counters +1, if counters >= 12 then (damage 1, counters -12), {AGAIN}", WON),
        (f"lose 1, {AGAIN}", LOST),
        (f"{AGAIN}, lose 1", LOST),
        (f"damage 1, lose 1, {AGAIN}", WON),
        (f"lose 1, damage 1, {AGAIN}", LOST),
        (f"damage 2, heal 2, lose 3, {AGAIN}", WON),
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
    [((5, 16), LOST), ((6, 15), WON), ((3_000, 9_999), LOST), ((3_500, 9_999), WON)],
)
def test_of_two_players_who_are_drained_the_first_to_run_out_loses(lives, result):
    assert loop(f"damage 3, lose 1, {AGAIN}", lives).result == result


def test_a_win_does_not_wait_for_the_thousandth_step():
    assert loop(f"damage 1, {AGAIN}").lives == (20, 20 - 33)


def test_a_win_that_is_foreseen_leaves_the_loser_no_life():
    assert loop(f"damage 1, {AGAIN}", (20, 9_999)).lives == (20, 0)


@pytest.mark.parametrize("steps", [f"damage 1, {AGAIN}", f"{AGAIN}, damage 1"])
def test_a_loop_that_leaves_too_much_waiting_wins_too(steps):
    assert loop(steps, (20, 9_999), flames=7, creature_slots=8).result == WON


def test_life_gained_just_before_a_loop_does_not_hide_its_drain():
    assert loop(f"lose 1, {AGAIN}", spark=spell(f"play: heal 5000, {AGAIN}")).result == LOST


def test_a_drain_that_has_stopped_does_not_win():
    scene = loop(f"if enemy life > 5 then damage 1, {AGAIN}", (20, 100))
    assert (scene.result, scene.lives) == (VOID, (20, 5))


def test_a_single_blow_that_was_waiting_wins_only_if_it_is_enough():
    spark = spell(f"play: {AGAIN}, damage 5")
    assert [loop(AGAIN, (20, life), spark=spark).result for life in (5, 6)] == [WON, VOID]


def test_a_loop_that_takes_every_card_wins():
    other = Side([creature()], hand=[creature()])
    scene = loop(f"mill 1, discard 1, destroy enemy, {AGAIN}", other=other)
    assert scene.result == (0, "out-of-cards")


def test_the_script_keeps_up_a_slow_loop_that_wins_and_leaves_one_that_does_not():
    assert loop(f"damage 1, may {AGAIN}", (20, 9_999)).result == WON
    assert loop(f"heal 1, may {AGAIN}").result is None


def test_a_loop_that_is_left_after_milling_the_deck_wins_at_the_next_draw():
    scene = loop(f"mill 1, may {AGAIN}", out_of_cards="deck")
    assert scene.do(END).result == (0, "out-of-cards")


@pytest.mark.parametrize("life", [20, 5_000])
@pytest.mark.parametrize(
    "steps",
    [
        f"damage 2, lose 1, {AGAIN}",
        f"{AGAIN}, draw 1, if life > 10 then lose 1 else heal 1, damage 1",
        f"{AGAIN}, heal attack of it, may damage 1, lose 1",
        f"mill 1, discard 1 at random, destroy enemies, {AGAIN}",
    ],
)
def test_the_reference_agrees(steps, life):
    cards = [FLAME, SPARK, boost(f"ally destroyed: {steps}")] * 4
    decks = decks_of(cards, [creature()] * 8, [MOTH], life=life)[:2]
    seen = sum((compare_game(decks, "heuristic", number=n) for n in range(2)), Counter())
    assert seen["arrival"] > 20 and not seen["overflow"]


FORGE = boost(f"ally destroyed: {AGAIN}")
RAISER = boost("ally destroyed: revive")
SLAYER = creature(1, 1, "ally summon: destroy trigger")
LOOPS = {
    "a token": [FORGE, FLAME, MOTH],
    "a token that destroys itself": [FORGE, MOTH.with_value("effect", "play: destroy self")],
    "one card and its token": [boost(f"ally destroyed: {AGAIN}, destroy it"), MOTH],
    "the opponent's help": [FORGE, creature(1, 1, "enemy summon: destroy enemies"), MOTH],
    "a revival": [RAISER, creature(1, 1, "play: damage 1, destroy self")],
    "a phoenix": [creature(1, 1, "destroyed: summon self"), SLAYER],
    "a replacement": [boost(f"ally summon: bury trigger, {AGAIN}"), MOTH],
    "a bounce": [boost("ally summon with attack >= 2: bounce trigger, summons +1")],
    "a tribute": [MOTH.with_value("effect", f"activate (tribute self): damage 1, {AGAIN}")],
    "two Spells": [
        replace(spell(f'play: take spell from graveyard with name "{other}"'), name=name)
        for name, other in (("Ebb", "Flow"), ("Flow", "Ebb"))
    ],
    "two tokens": [
        boost('ally destroyed with name "Moth": create 1 "Grub"'),
        replace(card_of("Token", 0, 1, f"destroyed: {AGAIN}"), name="Grub"),
        SLAYER,
        MOTH,
    ],
}
NO_LOOPS = {
    "once": [boost(f"ally destroyed once per turn: {AGAIN}"), FLAME],
    "a cost": [boost(f"ally destroyed (pay 1 cards): {AGAIN}"), FLAME],
    "a Trap": [trap(f"ally destroyed: {AGAIN}"), FLAME],
    "a filter": [boost(f'ally destroyed without name "Moth": {AGAIN}'), FLAME],
    "a stat": [FORGE, creature(1, 1, "ally summon with attack >= 2: destroy trigger")],
    "no destruction": [FORGE, creature(1, 1, "ally summon: exile trigger")],
    "the wrong side": [FORGE, creature(1, 1, "ally summon: destroy enemy")],
    "a destroyer that goes too": [FORGE, creature(1, 1, "ally summon: destroy allies")],
    "a token in no graveyard": [RAISER, FLAME],
    "a deck that runs out": [boost("ally destroyed: summon creature from deck"), SLAYER],
    "a parent that stays dead": [creature(1, 1, f"destroyed: {AGAIN}"), SLAYER],
    "no summon": [boost("ally summon: bounce trigger")],
}


@pytest.mark.parametrize("cards", LOOPS.values(), ids=LOOPS)
def test_a_loop_is_found_with_its_cards(cards):
    (found,) = GAME.loops([creature(2, 2), *cards, spell("play: destroy all")])
    assert set(found.cards) == set(cards)


@pytest.mark.parametrize("cards", NO_LOOPS.values(), ids=NO_LOOPS)
def test_a_chain_that_must_end_is_no_loop(cards):
    assert GAME.loops([creature(2, 2), MOTH, *cards]) == []


def test_the_bundled_cards_have_no_loop_even_together():
    assert GAME.loops([*BUNDLED.cards, *LEGIONS.cards]) == []
