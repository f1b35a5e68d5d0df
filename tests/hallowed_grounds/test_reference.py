"""The engine agrees with the plain reference, move by move."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from tests.hallowed_grounds.cards import PUBLISHED
from tests.hallowed_grounds.generator import generate_decks, generate_pool
from tests.hallowed_grounds.lockstep import compare_game

ACTIONS = {"end-turn", "play-ground", "rescue", "play-brave", "move", "attack"}
SIEGE_RULES = {"target_sheltered_braves": False, "deploy_to_castle": False}


@pytest.mark.parametrize(("players", "pools"), [(2, 60), (3, 30)])
def test_generated_pools(players, pools):
    seen = Counter()
    for seed in range(1_000 * players, 1_000 * players + pools):
        agents = random.Random(seed).choices(["random", "heuristic"], k=players)
        seen += compare_game(generate_decks(seed, players), agents, seed, number=seed)
    assert set(seen) >= (ACTIONS - {"rescue"}) | {"castle", "deck-out"}


@pytest.mark.parametrize(("players", "pools"), [(2, 30), (3, 10)])
def test_pools_where_braves_are_often_stranded(players, pools):
    seen = Counter()
    for seed in range(pools):
        decks = generate_decks(seed, players, sizes=(14, 18), **SIEGE_RULES)
        pool = decks[0].pool.with_cards(map(_for_a_long_siege, decks[0].pool.cards))
        seen += compare_game([replace(deck, pool=pool) for deck in decks], "random", seed)
    assert set(seen) >= ACTIONS
    assert seen["rescue"] >= 5


def _for_a_long_siege(card):
    """Grounds fall easily, and Capacity keeps their spares in hand for a rescue."""
    if card.type == "Castle":
        return card.with_value("defense", 500)
    weak = card.with_value("defense", 0)
    return weak.with_value("capacity", 1) if card.type == "Ground" else weak


@pytest.mark.parametrize("names", [("dread", "holy"), ("dusk", "bloody", "holy")])
def test_published_decks(names):
    agents = ["heuristic", "random", "heuristic"][: len(names)]
    assert compare_game([PUBLISHED.deck(name) for name in names], agents)["attack"] > 0


def test_the_generator_repeats_itself():
    assert generate_decks(7, 3) == generate_decks(7, 3) != generate_decks(8, 3)


def test_the_generator_reaches_the_edge_cases():
    pools = [generate_pool(seed) for seed in range(30)]
    cards = [card for pool in pools for card in pool.cards]

    def values(card_type, stat):
        return {card.stat(stat) for card in cards if card.type == card_type}

    assert values("Ground", "capacity") == {0, 1, 2, 3}
    assert values("Ground", "cost") > {0}
    assert all(0 in values("Brave", stat) for stat in ("attack", "defense", "cost"))
    for option in PUBLISHED.schema.options:
        if option.other_reading is not None:
            readings = {pool.rules[option.name] for pool in pools}
            assert readings == {option.default, option.other_reading}
