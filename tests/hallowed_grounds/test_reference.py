"""The engine agrees with the plain reference, move by move."""

import random
from collections import Counter

import pytest

from tests.hallowed_grounds.cards import PUBLISHED
from tests.hallowed_grounds.generator import generate_decks, generate_pool, generate_siege
from tests.hallowed_grounds.lockstep import compare_game

ACTIONS = {"end-turn", "play-ground", "rescue", "play-brave", "move", "attack"}
READINGS = [option for option in PUBLISHED.schema.options if option.other_reading is not None]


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
        seen += compare_game(generate_siege(seed, players), "random", seed)
    assert set(seen) >= ACTIONS
    assert seen["rescue"] >= 5


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("option", READINGS, ids=lambda option: option.name)
def test_each_other_reading_alone(option, players):
    rules = {at.name: at.default for at in READINGS} | {option.name: option.other_reading}
    for seed in range(3):
        decks = generate_decks(seed, players, **rules)
        assert compare_game(decks, "random", seed, number=seed)["end-turn"] > 0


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
    assert len(READINGS) == 8
    for option in READINGS:
        assert {pool.rules[option.name] for pool in pools} == {option.default, option.other_reading}
