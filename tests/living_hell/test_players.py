"""Positions with a plainly right answer, which the players must find."""

from functools import partial

import pytest

from tests.living_hell.cards import BUNDLED, creature, spell, trap, weapon
from tests.living_hell.scene import ATTACK, DEFENSE, PASS, Scene, Side, attack, defending, play
from tests.support.checker import seat_decks
from tests.support.scene import ids

SQUIRE, SOLDIER, KNIGHT, GIANT = creature(1, 1), creature(3, 2), creature(4, 3), creature(8, 7)
WALL, SHIELD = creature(0, 3), creature(3, 6)
DOOM = spell("play: destroy enemy")

sound_players = pytest.mark.parametrize("agents", ["learned", "learned:50"])
learned = partial(Scene, agents="learned")

# Each is won this turn.
LETHALS = {
    "three attackers": (Side([SQUIRE, SOLDIER, KNIGHT]), [], 8),
    "the weakest that can clears the blocker": (
        Side([GIANT, KNIGHT, SOLDIER]),
        [defending(WALL)],
        11,
    ),
    "two blockers": (
        Side([GIANT, KNIGHT, creature(2, 2)]),
        [defending(WALL), defending(SQUIRE)],
        8,
    ),
    "damage through a blocker": (Side([KNIGHT, SOLDIER]), [SQUIRE], 6),
    "a trade clears the way": (Side([GIANT, KNIGHT]), [creature(4, 4)], 8),
    "pierce": (Side([creature(6, 1, "always: pierce"), KNIGHT]), [defending(WALL)], 7),
    "direct": (Side([creature(2, 1, "always: direct")]), [GIANT], 2),
    "a pump": (Side([SOLDIER, KNIGHT], [spell("play: buff allies +2/+0 this turn")]), [], 11),
    "a removal": (Side([SOLDIER, KNIGHT], [DOOM]), [defending(SHIELD)], 7),
    "removal of the right one": (Side([SOLDIER, KNIGHT], [DOOM]), [defending(SQUIRE), GIANT], 4),
    "a Weapon": (Side([KNIGHT], [weapon(2, 0)]), [], 6),
    "a Weapon to fly": (Side([SQUIRE, KNIGHT], [weapon(0, 0, "always: direct")]), [GIANT], 4),
    "a summon": (Side([KNIGHT], [SOLDIER]), [], 7),
    "the right summon": (Side([KNIGHT], [SHIELD, creature(2, 1, "play: damage 2")]), [], 8),
    "two summons": (Side(hand=[KNIGHT, creature(2, 1, "play: summons +1")]), [], 6),
    "a burn": (Side([KNIGHT], [spell("play: damage 3")]), [], 7),
    "a burn at the end of a huge hand": (
        Side(hand=[*(weapon(n, 0) for n in range(1, 35)), spell("play: damage 3")]),
        [],
        3,
    ),
    "attack, then tribute": (Side([KNIGHT], [creature(6, 3, requires="tribute 1")]), [], 10),
}


@sound_players
@pytest.mark.parametrize("name", LETHALS)
def test_finds_the_lethal(name, agents):
    own, blockers, life = LETHALS[name]
    # The opponent draws a win, so that a search cannot count on winning later instead.
    other = Side(blockers, life=life, library=[spell("play: damage 20")] * 5)
    scene = Scene(own, other, agents=agents)
    moves = scene.play_turn()
    assert (scene.result, scene.turn) == ((0, "life"), 3), moves


@sound_players
@pytest.mark.parametrize(
    ("own", "at"),
    [
        (Side([SOLDIER], life=3), "draw"),
        (Side(hand=[SOLDIER], life=3), "action"),
        (Side(hand=[DOOM], life=3), "action"),
    ],
    ids=["turns to defense", "summons a blocker", "removes the attacker"],
)
def test_guards_against_a_lethal(own, at, agents):
    # A Spell on top wins the next turn, so that surviving this one is worth something.
    library = [*own.library[: at == "draw"], spell("play: damage 20"), *own.library]
    own = Side(own.creatures, own.hand, life=own.life, library=library)
    scene = Scene(own, Side([GIANT]), at=at, agents=[agents, "learned"])
    moves = scene.play_turn() + scene.play_turn()
    assert scene.life(0) > 0, moves


@sound_players
def test_does_not_attack_into_a_stronger_creature(agents):
    scene = Scene(Side([SOLDIER]), Side([KNIGHT]), agents=agents)
    assert attack(SOLDIER, KNIGHT) not in scene.play_turn()


@pytest.mark.parametrize(("enemy", "used"), [(SQUIRE, False), (GIANT, True)])
def test_holds_removal_for_a_worthy_target(enemy, used):
    """The opponent has cards in hand and deck, so that a worthier one may come."""
    other = Side([enemy], [GIANT] * 3, library=[KNIGHT, GIANT, SOLDIER] * 5)
    scene = learned(Side([defending(SHIELD)], [DOOM], library=[KNIGHT] * 15), other)
    assert (play(DOOM) in scene.play_turn()) == used


def test_aims_removal_at_the_greatest_threat():
    scene = learned(Side([SHIELD], [DOOM]), Side([SQUIRE, GIANT, SOLDIER])).do(play(DOOM))
    assert scene.decide() == GIANT.id


@pytest.mark.parametrize(
    ("steps", "attacker", "blocker", "life", "sprung"),
    [
        ("destroy trigger", GIANT, None, 20, True),
        ("destroy trigger with attack <= 4", GIANT, None, 20, False),
        ("cancel", KNIGHT, None, 4, True),
        ("cancel", SQUIRE, KNIGHT, 20, False),
        ("buff trigger -3/+0 this turn", KNIGHT, SOLDIER, 20, True),
        ("buff trigger -3/+0 this turn", SQUIRE, None, 20, False),
    ],
)
def test_springs_a_trap_only_when_it_pays(steps, attacker, blocker, life, sprung):
    snare = trap(f"enemy attack: {steps}")
    other = Side([blocker] if blocker else [], supports=[snare], life=life, library=[KNIGHT] * 5)
    scene = learned(Side([attacker], library=[KNIGHT] * 5), other).do(attack(attacker, blocker))
    assert scene.decide() == (snare.id if sprung else PASS)


@pytest.mark.parametrize(
    ("enemies", "position"), [([], ATTACK), ([SQUIRE], ATTACK), ([creature(5, 5)], DEFENSE)]
)
def test_sets_positions_by_the_opposing_board(enemies, position):
    assert learned(Side([SHIELD]), Side(enemies), at="draw").decide() == position
    assert learned(Side(hand=[SHIELD]), Side(enemies)).do(play(SHIELD)).decide() == position


def test_tributes_its_weakest_creature():
    elite = creature(8, 8, requires="tribute 1")
    scene = learned(Side([KNIGHT, SQUIRE], [elite]), Side([defending(SHIELD)]))
    scene.play_turn()
    assert scene.creatures(0) == ids(KNIGHT, elite)


def test_summons_a_creature_to_tribute_later():
    elite = creature(8, 8, requires="tribute 1")
    scene = learned(Side(hand=[elite, SQUIRE]))
    for _ in range(3):
        scene.play_turn()
    assert scene.creatures(0) == ids(elite)


def test_trades_a_creature_to_fill_the_graveyard_for_an_elite():
    elite, rival = creature(9, 9, requires="graveyard creatures >= 2"), creature(3, 1)
    scene = learned(Side([SHIELD], [elite], graveyard=[SQUIRE]), Side([rival]))
    moves = scene.play_turn()
    assert scene.creatures(0) == ids(elite), moves


def test_plays_every_bundled_card():
    decks, played = BUNDLED.decks(), set()
    for deck in decks:
        for other in decks:
            facts = seat_decks([deck, other], "learned")[0].play(0, 20, detailed=True).facts
            played |= {card for kind, card in enumerate(deck.counts) if facts[0]["played"][kind]}
    assert played == set(BUNDLED.by_id)
