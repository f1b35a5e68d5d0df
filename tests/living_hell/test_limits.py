"""The largest decks, numbers, boards and games that the readers let through."""

import pytest

from decklab.decks.legality import require_legal
from decklab.effects.words import MAX_STEPS
from decklab.model.limits import MAX_DECK_SIZE, MAX_STAT
from tests.living_hell.cards import boost, creature, decks_of, spell, trap, weapon
from tests.living_hell.invariants import hold_invariants
from tests.living_hell.lockstep import compare_game
from tests.living_hell.scene import Scene, Side, armed, attack
from tests.support.checker import check_games, seat_decks

MOST, MILLION, MAX_SLOTS = MAX_STAT, 1_000_000, 8
ROOMY = dict.fromkeys(("creature_slots", "support_slots", "summons_per_turn"), MAX_SLOTS)
LARGEST = {**ROOMY, "life": MOST, "opening_hand": 20, "hand_limit": 20, "turn_limit": 10_000}


def longest(trigger, *steps):
    return f"{trigger}: {', '.join(steps * (MAX_STEPS // len(steps)))}"


GROWTH = f"buff all +{MOST}/+{MOST}"
TITAN = creature(MOST, MOST, longest("always", GROWTH))
DECKS = {
    "auras": [TITAN, weapon(MOST, -MOST, longest("always", GROWTH, "guard"))] * 50,
    "every card different": [creature(n, MOST - n, f"destroyed: heal {n}") for n in range(100)],
    "whole zones at once": [
        creature(1, 1, f"play: mill {MOST}, summons +{MOST}, recover"),
        spell(f"play: draw {MOST}, discard {MOST}"),
        boost(longest("always", f"summons +{MOST}")),
        trap(longest("enemy summon", "recover")),
    ]
    * 25,
    "deep stacks": [
        creature(0, 0, longest("destroyed", "revive", "destroy all")),
        spell("play: destroy all"),
    ]
    * 50,
}


def largest_decks(cards):
    decks = decks_of(cards, cards, max_deck_size=MAX_DECK_SIZE, **LARGEST)
    require_legal(decks)
    assert len(cards) == MAX_DECK_SIZE
    return decks


@pytest.mark.parametrize("name", DECKS)
def test_the_invariants_hold_and_the_reference_agrees(name):
    decks = largest_decks(DECKS[name])
    check_games(decks, hold_invariants, games=1, stride=41)
    assert compare_game(decks, most_decisions=25 if name == "auras" else 120).total() > 2


@pytest.mark.parametrize("name", DECKS)
def test_a_search_stays_within_the_records(name):
    simulator, _ = seat_decks(largest_decks(DECKS[name]), "search:8")
    simulator.deal(0)
    simulator.begin()
    for _ in range(20):
        if not simulator.over:
            action = simulator.decide()
            assert action in simulator.legal_actions()
            simulator.apply(action)


def test_the_longest_game_counts_life_exactly():
    scene = Scene(Side(supports=[spell("turn: heal 1")] * 8), **LARGEST)
    while not scene.simulator.over:
        scene.simulator.take(scene.simulator.decide())
    assert (scene.result, scene.turn) == ((None, "unfinished"), 10_000)
    assert scene.life(0) == MOST + 4_998 * 8


def test_life_stops_at_a_million():
    scene = Scene(Side(supports=[spell(longest("turn", f"heal {MOST}"))] * 8), at="draw", **LARGEST)
    assert scene.life(0) == MILLION


def test_full_boards_list_every_attack():
    flyer = creature(1, 1, "always: direct")
    scene = Scene(*[Side([flyer] * MAX_SLOTS)] * 2, **ROOMY)
    assert len(set(scene.simulator.legal_actions())) == 1 + MAX_SLOTS * (MAX_SLOTS + 1)


def test_the_greatest_attack_takes_a_million():
    champion, blade = creature(MOST, 0), weapon(MOST, 0, longest("always", GROWTH))
    own = Side([armed(champion, *[blade] * 8), *[TITAN] * 7])
    scene = Scene(own, **LARGEST).do(attack(champion))
    assert scene.life(1) == MOST - MILLION
