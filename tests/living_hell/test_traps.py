"""When a Trap may be sprung, and what becomes of the attack or card that sprang it."""

import pytest

from tests.living_hell.cards import boost, creature, spell, trap, weapon
from tests.living_hell.scene import ATTACK, DEFENSE, END, PASS, Scene, Side, attack, play
from tests.support.scene import ids

KNIGHT, SQUIRE, IMP = creature(4, 3), creature(1, 1), creature(3, 1, "play: damage 1")
BOLT = spell("play: damage 3")
PACT = spell("play: damage 3; always: buff allies +1/+0")
ON_ATTACK, ON_SUMMON = trap("enemy attack: damage 1"), trap("enemy summon: damage 2")
SILENCE = trap("enemy spell: cancel")
DRUMS, SWORD = boost("play: heal 1"), weapon(1, 0)


@pytest.mark.parametrize(
    ("moves", "offered"),
    [
        ([attack(KNIGHT)], ON_ATTACK),
        ([play(IMP), DEFENSE], ON_SUMMON),
        ([play(BOLT)], SILENCE),
        ([play(PACT)], SILENCE),
        ([play(DRUMS), play(SWORD), KNIGHT, play(SILENCE)], None),
    ],
)
def test_each_event_offers_its_own_traps(moves, offered):
    own = Side([KNIGHT], [IMP, BOLT, PACT, DRUMS, SWORD, SILENCE], [ON_SUMMON])
    scene = Scene(own, Side(supports=[ON_ATTACK, ON_SUMMON, SILENCE])).do(*moves)
    if offered:
        assert (scene.to_move, set(scene.choices())) == (1, {offered.id, PASS})
    else:
        assert scene.question == "action"


def test_passing_keeps_the_trap_and_springing_one_closes_the_window():
    scene = Scene(Side([KNIGHT, SQUIRE]), Side(supports=[ON_ATTACK] * 2)).do(attack(KNIGHT))
    assert scene.choices().count(ON_ATTACK.id) == 2
    scene.do(PASS, attack(SQUIRE), ON_ATTACK)
    assert (scene.lives, scene.choices()) == ((19, 15), [END])
    assert scene.supports(1) == scene.graveyard(1) == ids(ON_ATTACK)


def test_a_trap_with_two_events_takes_the_steps_of_the_one_that_sprang_it():
    both = trap("enemy attack: damage 1; enemy spell: heal 5")
    assert Scene(Side([KNIGHT]), Side(supports=[both])).do(attack(KNIGHT), both).lives == (19, 16)


@pytest.mark.parametrize(
    ("steps", "lives", "squire_lives"),
    [
        ("cancel, damage 1", (19, 20), True),
        ("destroy trigger", (20, 20), True),
        ("bounce trigger", (20, 20), True),
        ("bounce allies", (20, 20), False),
        ("destroy trigger with attack <= 3", (20, 17), False),
        ("switch trigger", (20, 17), False),
        ("switch allies", (20, 20), False),
        ("buff trigger -4/+0 this turn", (19, 20), True),
    ],
)
def test_what_becomes_of_the_attack(steps, lives, squire_lives):
    snare = trap(f"enemy attack: {steps}")
    scene = Scene(Side([KNIGHT]), Side([SQUIRE], supports=[snare]))
    scene.do(attack(KNIGHT, SQUIRE), snare)
    assert (scene.lives, bool(scene.creatures(1))) == (lives, squire_lives)
    assert not [move for move in scene.choices() if move[0] == "attack"]


def test_a_direct_attack_goes_on_past_a_new_blocker():
    snare = trap("enemy attack: revive")
    scene = Scene(Side([KNIGHT]), Side(supports=[snare], graveyard=[SQUIRE]))
    scene.do(attack(KNIGHT), snare, SQUIRE, DEFENSE)
    assert (scene.life(1), scene.creatures(1)) == (16, ids(SQUIRE))


def test_a_target_that_left_and_returned_is_not_attacked():
    snare = trap("enemy attack: destroy allies, revive")
    scene = Scene(Side([KNIGHT]), Side([SQUIRE], supports=[snare]))
    scene.do(attack(KNIGHT, SQUIRE), snare, SQUIRE, ATTACK)
    assert (scene.life(1), scene.creatures(1)) == (20, ids(SQUIRE))


def test_play_steps_follow_the_window_even_if_the_creature_has_left():
    diva, snare = (
        creature(1, 1, "play: destroy self, damage 1"),
        trap("enemy summon: bounce trigger"),
    )
    scene = Scene(Side(hand=[diva]), Side(supports=[snare])).do(play(diva), ATTACK)
    assert (scene.creatures(0), scene.life(1)) == (ids(diva), 20)
    scene.do(snare)
    assert (scene.hand(0), scene.graveyard(0), scene.life(1)) == (ids(diva), [], 19)


def test_a_cancelled_instant_is_already_buried_and_its_tribute_stays_paid():
    rite = spell("play: damage 9", "tribute 1")
    scene = Scene(Side([SQUIRE], [rite]), Side(supports=[SILENCE])).do(play(rite), SQUIRE)
    assert scene.graveyard(0) == ids(rite, SQUIRE)
    assert (scene.do(SILENCE).life(1), scene.graveyard(0)) == (20, ids(rite, SQUIRE))


def test_a_cancelled_lasting_spell_stays_until_the_trap_has_finished():
    snare = trap("enemy spell: cancel, switch enemy")
    scene = Scene(Side([KNIGHT], [PACT]), Side(supports=[snare])).do(play(PACT), snare)
    assert (scene.stats(KNIGHT), scene.graveyard(1)) == ((5, 3), ids(snare))
    scene.do(KNIGHT)
    assert (scene.stats(KNIGHT), scene.graveyard(0), scene.life(1)) == ((4, 3), ids(PACT), 20)


def test_destroying_a_lasting_spell_does_not_cancel_it():
    snare = trap("enemy spell: destroy enemy support")
    scene = Scene(Side(hand=[PACT]), Side(supports=[snare])).do(play(PACT), snare, PACT)
    assert (scene.graveyard(0), scene.life(1)) == (ids(PACT), 17)


def test_no_window_opens_for_anything_a_trap_sets_off():
    ghoul, snare = (
        creature(2, 2, "destroyed: revive"),
        trap("enemy attack: destroy trigger, revive"),
    )
    own = Side([ghoul], [IMP], [ON_SUMMON])
    scene = Scene(own, Side(supports=[snare, ON_SUMMON], graveyard=[SQUIRE]))
    scene.do(attack(ghoul), snare, ghoul, ATTACK, SQUIRE, ATTACK)
    assert scene.question == "action"
    assert scene.do(play(IMP), ATTACK).question == "spring"


def test_a_trap_can_be_sprung_in_its_owners_turn():
    ghoul = creature(2, 2, "destroyed: revive")
    scene = Scene(Side([KNIGHT], supports=[ON_SUMMON]), Side([ghoul]))
    assert scene.do(attack(KNIGHT, ghoul), ghoul, DEFENSE, ON_SUMMON).life(1) == 16
