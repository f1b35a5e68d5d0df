"""Playing each type of card: slots, summons, `requires`, and coming back into play."""

import pytest

from tests.living_hell.cards import boost, creature, spell, trap, weapon
from tests.living_hell.scene import ATTACK, DEFENSE, END, Scene, Side, armed, play
from tests.support.scene import ids

KNIGHT, SQUIRE, SWORD = creature(4, 3), creature(1, 1), weapon(2, 0)
BOLT, TORMENT, SNARE = spell("play: damage 3"), spell("turn: damage 1"), trap("enemy spell: cancel")
DRUMS = boost("always: buff allies +1/+0")
ALARM = trap("enemy summon: damage 1")
TYRANT = creature(6, 6, requires="tribute 2")
REVIVE, RECOVER = spell("play: revive"), spell("play: recover")


def test_copies_in_hand_are_one_choice():
    assert Scene(Side(hand=[KNIGHT] * 3)).choices().count(play(KNIGHT)) == 1


def summons_made(scene):
    made = 0
    while scene.can(play(SQUIRE)):
        scene.do(play(SQUIRE), DEFENSE)
        made += 1
    return made


@pytest.mark.parametrize(
    ("rules", "made"),
    [
        ({}, 1),
        ({"summons_per_turn": 2}, 2),
        ({"summons_per_turn": 8}, 3),
        ({"summons_per_turn": 8, "creature_slots": 5}, 5),
    ],
)
def test_summons_and_creature_slots(rules, made):
    assert summons_made(Scene(Side(hand=[SQUIRE] * 7), **rules)) == made


@pytest.mark.parametrize(("trigger", "next_turn"), [("play", 1), ("always", 3), ("turn", 3)])
def test_extra_summons(trigger, next_turn):
    gate = boost(f"{trigger}: summons +2")
    scene = Scene(Side(hand=[gate, *[SQUIRE] * 7]), creature_slots=8).do(play(gate))
    assert summons_made(scene) == (1 if trigger == "turn" else 3)
    assert summons_made(scene.pass_turns(2)) == next_turn


def test_a_lasting_summon_goes_with_its_card():
    scene = Scene(Side(hand=[SQUIRE, SQUIRE, DRUMS], boost=boost("always: summons +1")))
    assert scene.do(play(SQUIRE), ATTACK).can(play(SQUIRE))
    assert not scene.do(play(DRUMS)).can(play(SQUIRE))


def test_summons_in_the_opponents_turn_help_nobody():
    wrath = spell("play: destroy enemies")
    other = Side([creature(1, 1, "destroyed: summons +2")], [SQUIRE] * 3)
    scene = Scene(Side(hand=[wrath, *[SQUIRE] * 3]), other).do(play(wrath))
    assert (summons_made(scene), summons_made(scene.pass_turns())) == (1, 1)


@pytest.mark.parametrize("slots", [1, 3])
def test_a_full_support_area_admits_only_instant_spells_and_boosts(slots):
    own = Side(
        [KNIGHT], [BOLT, TORMENT, SNARE, SWORD, DRUMS], [SNARE] * slots, boost("play: heal 1")
    )
    plays = [move for move in Scene(own, support_slots=slots).choices() if move[0] == "play"]
    assert set(plays) == {play(BOLT), play(DRUMS)}


def test_where_each_type_goes():
    old = boost("always: buff allies +0/+5")
    scene = Scene(Side([KNIGHT], [BOLT, TORMENT, SNARE, SWORD, DRUMS], boost=old))
    scene.do(play(BOLT), play(TORMENT), play(SNARE), play(SWORD), KNIGHT, play(DRUMS))
    assert (scene.supports(0), scene.graveyard(0)) == (ids(TORMENT, SNARE, SWORD), ids(BOLT, old))
    assert (scene.zone(0, "boost"), scene.stats(KNIGHT)) == (ids(DRUMS), (7, 3))


@pytest.mark.parametrize(("creatures", "tribute"), [(0, 0), (1, 0), (1, 1), (2, 1)])
def test_a_weapon_needs_a_bearer_left_after_its_tributes(creatures, tribute):
    axe = weapon(5, 0, requires=f"tribute {tribute}")
    assert Scene(Side([KNIGHT] * creatures, [axe])).can(play(axe)) == (creatures > tribute)


def test_a_support_slot_must_be_free_before_the_tributes():
    pact = spell("turn: heal 1", "tribute 1")
    assert not Scene(Side([armed(KNIGHT, SWORD)], [pact]), support_slots=1).can(play(pact))


@pytest.mark.parametrize(
    ("requires", "met"),
    [
        ("graveyard creatures >= 2", True),
        ("graveyard creatures >= 3", False),
        ("life <= 10", True),
        ("life <= 9", False),
        ("tribute 1", True),
        ("tribute 2", False),
        ("tribute 1 and life <= 10 and graveyard creatures >= 2", True),
        ("tribute 1 and life <= 9", False),
        ("tribute 1 and graveyard creatures >= 3", False),
    ],
)
def test_requires(requires, met):
    cards = creature(8, 8, requires=requires), spell("play: heal 1", requires)
    own = Side([KNIGHT], cards, graveyard=[SQUIRE, TYRANT, BOLT], discards=[SQUIRE], life=10)
    scene = Scene(own, Side(graveyard=[SQUIRE], life=1))
    assert [scene.can(play(card)) for card in cards] == [met, met]


def test_tributes_come_one_by_one_free_their_slots_and_fire_nothing():
    toad = creature(1, 1, "destroyed: damage 5")
    scene = Scene(Side([armed(KNIGHT, SWORD), toad, SQUIRE], [TYRANT])).do(play(TYRANT), toad)
    assert (scene.question, scene.options()) == ("target", ids(KNIGHT, SQUIRE))
    scene.do(KNIGHT, DEFENSE)
    assert (scene.creatures(0), scene.lives) == (ids(SQUIRE, TYRANT), (20, 20))
    assert scene.graveyard(0) == ids(toad, KNIGHT, SWORD)
    assert scene.summons_left == 0


@pytest.mark.parametrize(
    ("text", "playable"),
    [
        ("destroy enemy", True),
        ("destroy enemy, destroy enemy", True),
        ("destroy enemy with attack <= 3", False),
        ("buff enemy -1/+0, destroy enemy with attack <= 3", False),
        ("destroy enemy, buff ally +1/+1", False),
        ("destroy enemy support", False),
        ("destroy enemy boost", False),
        ("revive", False),
        ("recover", False),
        ("destroy allies", True),
        ("destroy ally; turn: heal 1", True),
    ],
)
def test_an_instant_spell_needs_candidates_on_the_table_as_it_stands(text, playable):
    card = spell(f"play: {text}")
    assert Scene(Side(hand=[card]), Side([KNIGHT])).can(play(card)) == playable


def test_revive_offers_each_creature_that_may_enter_once():
    own = Side(hand=[REVIVE], graveyard=[KNIGHT, KNIGHT, TYRANT, BOLT], discards=[SQUIRE])
    assert Scene(own, Side(graveyard=[SQUIRE])).do(play(REVIVE)).options() == ids(KNIGHT)


def test_a_revived_creature_is_played_in_full_but_uses_no_summon():
    herald = creature(6, 3, "play: damage 3", "tribute 1")
    scene = Scene(Side([SQUIRE], [REVIVE], graveyard=[herald]), Side(supports=[ALARM]))
    scene.do(play(REVIVE), herald, SQUIRE, DEFENSE, ALARM)
    assert (scene.creatures(0), scene.lives) == (ids(herald), (19, 17))
    assert scene.summons_left == 1


def test_revive_needs_a_slot():
    assert not Scene(Side([SQUIRE] * 3, [REVIVE], graveyard=[KNIGHT])).can(play(REVIVE))


def test_a_creature_being_revived_counts_itself():
    lich = creature(5, 5, requires="graveyard creatures >= 1")
    scene = Scene(Side(hand=[REVIVE], graveyard=[lich])).do(play(REVIVE), lich, ATTACK)
    assert scene.creatures(0) == ids(lich)


def test_recover_offers_any_type_that_may_enter():
    discards = [KNIGHT, KNIGHT, BOLT, SNARE, DRUMS, SWORD, TYRANT]
    scene = Scene(Side(hand=[RECOVER], discards=discards, graveyard=[SQUIRE])).do(play(RECOVER))
    assert scene.options() == ids(KNIGHT, BOLT, SNARE, DRUMS)


def test_a_recovered_instant_spell_needs_no_candidates():
    doom = spell("play: destroy enemy, damage 2")
    scene = Scene(Side(hand=[RECOVER], discards=[doom])).do(play(RECOVER), doom)
    assert (scene.life(1), scene.graveyard(0), scene.choices()) == (18, ids(RECOVER, doom), [END])
