"""Each step, target and filter, and the order in which abilities resolve."""

import pytest

from tests.living_hell.cards import boost, creature, spell, trap, weapon
from tests.living_hell.scene import ATTACK, BLANK, Scene, Side, armed, attack, defending, play
from tests.support.scene import ids

KNIGHT, SQUIRE = creature(4, 3), creature(1, 1)
OGRE, WALL = creature(5, 2), creature(2, 6)
SWORD, DRUMS = weapon(2, 0), boost("always: buff allies +1/+0")
SHATTER = spell("play: destroy enemy support")
OURS, THEIRS = [KNIGHT, SQUIRE], [OGRE, WALL]


def cast(steps, other=None, **own):
    card = spell(f"play: {steps}")
    return Scene(Side(hand=[card], **own), other or Side()).do(play(card))


@pytest.mark.parametrize(
    ("steps", "lives"),
    [
        ("damage 3", (20, 17)),
        ("heal 3", (23, 20)),
        ("lose 3", (17, 20)),
        ("heal 1; play: damage 2, lose 4", (17, 18)),
    ],
)
def test_life_steps(steps, lives):
    assert cast(steps).lives == lives


@pytest.mark.parametrize(("count", "taken"), [(0, []), (1, [KNIGHT]), (9, OURS)])
def test_draw_and_mill_take_what_is_there(count, taken):
    scene = cast(f"draw {count}, mill {count}", Side(library=OURS, hand=[BLANK]), library=OURS)
    assert scene.hand(0) == scene.discards(1) == ids(*taken)


def test_the_opponent_chooses_their_discards():
    scene = cast("discard 2", Side(hand=[KNIGHT, KNIGHT, SQUIRE]))
    assert (scene.to_move, scene.options()) == (1, ids(KNIGHT, SQUIRE))
    scene.do(SQUIRE, KNIGHT)
    assert (scene.to_move, scene.discards(1)) == (0, ids(KNIGHT, SQUIRE))


def test_discard_stops_at_an_empty_hand():
    assert cast("discard 5, damage 1", Side(hand=[KNIGHT])).do(KNIGHT).life(1) == 19


@pytest.mark.parametrize(
    ("target", "reached"),
    [
        ("allies", OURS),
        ("enemies", THEIRS),
        ("all", OURS + THEIRS),
        ("all with attack <= 2", [SQUIRE, WALL]),
        ("all with attack >= 4", [KNIGHT, OGRE]),
        ("all with defense <= 2", [SQUIRE, OGRE]),
        ("all with defense >= 3", [KNIGHT, WALL]),
        ("enemies with attack >= 6", []),
    ],
)
def test_groups_and_filters(target, reached):
    scene = cast(f"bounce {target}", Side(THEIRS), creatures=OURS)
    assert sorted(scene.hand(0) + scene.hand(1)) == ids(*reached)


@pytest.mark.parametrize(
    ("target", "candidates"),
    [
        ("ally", OURS),
        ("enemy", THEIRS),
        ("ally with defense >= 2", [KNIGHT]),
        ("enemy with attack <= 3", [WALL]),
        ("enemy support", [SWORD]),
        ("enemy boost", [DRUMS]),
    ],
)
@pytest.mark.parametrize(("verb", "zone"), [("destroy", "graveyard"), ("bounce", "hand")])
def test_chosen_targets(target, candidates, verb, zone):
    other = Side([armed(OGRE, SWORD), WALL], boost=DRUMS)
    scene = cast(f"{verb} {target}", other, creatures=OURS)
    assert (scene.question, scene.options()) == ("target", ids(*candidates))
    owner = int(target.startswith("enemy"))
    assert candidates[-1].id in getattr(scene.do(candidates[-1]), zone)(owner)


def test_a_bounced_creature_loses_its_buffs_and_its_weapons():
    scene = cast("buff allies +1/+1, bounce allies", creatures=[armed(KNIGHT, SWORD)])
    assert SWORD.id in scene.graveyard(0)
    assert scene.do(play(KNIGHT), ATTACK).stats(KNIGHT) == (4, 3)


def test_switch_turns_either_way():
    scene = cast("switch allies", creatures=[KNIGHT, defending(SQUIRE)])
    assert (scene.can(attack(KNIGHT)), scene.can(attack(SQUIRE))) == (False, True)


def test_switching_back_gives_no_second_attack():
    spin = spell("play: switch allies, switch allies")
    assert not Scene(Side([KNIGHT], [spin])).do(attack(KNIGHT), play(spin)).can(attack(KNIGHT))


def test_a_buff_lasts_and_misses_later_arrivals():
    drill = spell("play: buff allies +2/-1")
    scene = Scene(Side([KNIGHT], [drill, SQUIRE])).do(play(drill), play(SQUIRE), ATTACK)
    assert (scene.pass_turns(2).stats(KNIGHT), scene.stats(SQUIRE)) == ((6, 2), (1, 1))


def test_targets_are_chosen_when_their_step_is_reached():
    scene = cast("buff enemies -2/+0, destroy enemy with attack <= 3", Side(THEIRS))
    assert scene.options() == ids(OGRE, WALL)


def test_a_step_with_no_target_left_does_nothing():
    scene = cast("destroy enemy, destroy enemy, damage 1", Side([OGRE])).do(OGRE)
    assert (scene.question, scene.life(1)) == ("action", 19)


def test_self_is_the_creature_or_the_bearer():
    champion = creature(1, 1, "play: buff self +1/+0")
    charm = weapon(0, 0, "play: buff self +0/+1; always: buff self +3/+0, pierce")
    scene = Scene(Side([SQUIRE], [champion, charm]), Side(hand=[SHATTER]))
    scene.do(play(champion), ATTACK, play(charm), champion)
    assert (scene.stats(champion), scene.stats(SQUIRE)) == ((5, 2), (1, 1))
    assert scene.creature(champion)["keywords"] == ["pierce"]
    scene.pass_turns().do(play(SHATTER), charm)
    assert (scene.stats(champion), scene.creature(champion)["keywords"]) == ((2, 2), [])


def test_a_weapons_self_outlasts_the_weapon_within_one_ability():
    cursed = weapon(0, 0, "play: destroy enemies, buff self +2/+2")
    spite = creature(1, 1, "destroyed: destroy enemy support")
    scene = Scene(Side([SQUIRE], [cursed]), Side([spite])).do(play(cursed), SQUIRE, cursed)
    assert (scene.supports(0), scene.stats(SQUIRE)) == ([], (3, 3))


def test_an_aura_covers_newcomers_and_ends_with_its_card():
    statue = creature(0, 0, "always: buff enemies -1/-2")
    scene = Scene(Side(hand=[KNIGHT]), Side([statue])).do(play(KNIGHT), ATTACK)
    assert scene.stats(KNIGHT) == (3, 1)
    assert scene.do(attack(KNIGHT, statue)).stats(KNIGHT) == (4, 3)


def test_a_filter_under_always_reads_printed_stats():
    banner = boost("always: buff allies with attack <= 1 +0/+5")
    scene = Scene(Side([armed(SQUIRE, SWORD), armed(KNIGHT, weapon(-4, 0))], boost=banner))
    assert (scene.stats(SQUIRE), scene.stats(KNIGHT)) == ((3, 6), (0, 3))


def test_a_group_is_fixed_before_any_of_it_leaves():
    howler = creature(2, 2, "always: buff all +1/+0")
    scene = cast("destroy all with attack >= 3", Side([WALL]), creatures=[howler, creature(2, 1)])
    assert scene.creatures(0) == scene.creatures(1) == []


@pytest.mark.parametrize(("verb", "life"), [("destroy", 18), ("bounce", 20)])
def test_destroyed_fires_for_destruction_alone(verb, life):
    assert cast(f"{verb} enemies", Side([creature(1, 1, "destroyed: damage 2")])).life(0) == life


def test_what_a_step_sets_off_resolves_before_the_next_step():
    rat = creature(1, 1, "destroyed: draw 1")
    scene = cast("destroy enemies, discard 1", Side([rat], library=[KNIGHT, BLANK]))
    assert scene.options() == ids(KNIGHT)


@pytest.mark.parametrize("caster", [0, 1])
def test_creatures_destroyed_together_go_on_turn_first_then_in_the_order_played(caster):
    martyrs = [creature(1, 1, f"destroyed: heal {n}, discard 1") for n in (1, 2, 4, 8)]
    text = "destroy all"
    wrath, snare = spell(f"play: {text}"), trap(f"enemy attack: {text}")
    own = Side(martyrs[:2], [wrath, BLANK, BLANK])
    scene = Scene(own, Side(martyrs[2:], [BLANK] * 2, [snare]))
    scene.do(*[[play(wrath)], [attack(martyrs[0], martyrs[2]), snare]][caster])
    lives = []
    while scene.question == "target":
        lives.append(scene.lives)
        scene.do(BLANK)
    assert lives == [(21, 20), (23, 20), (23, 24), (23, 32)]
