"""The engine agrees with the plain reference, move by move."""

import random
from collections import Counter
from itertools import combinations

import pytest

from decklab.games.living_hell.card_checks import check_card
from decklab.games.living_hell.card_types import effect_of, requirement_of
from decklab.games.living_hell.effects import tree
from decklab.games.living_hell.effects.language import Keyword, Pick, Trigger, Verb, Zone
from tests.living_hell.cards import BUNDLED, LEGIONS, creature, decks_of
from tests.living_hell.generator import generate_decks, generate_pool
from tests.living_hell.lockstep import compare_game

ACTIONS = {"end-turn", "play", "attack", "position", "arrival", "bearer", "tribute", "target"}
ACTIONS |= {"spring", "discard", "recover", "revive", "activate", "may", "choice", "card"}


@pytest.mark.slow
def test_generated_pools():
    seen = Counter()
    for seed in range(1_000, 1_120):
        agents = random.Random(seed).choices(["random", "random", "heuristic"], k=2)
        seen += compare_game(generate_decks(seed), agents, seed, number=seed)
    assert set(seen) >= ACTIONS | {"life", "out-of-cards", "stalemate", "unfinished"}


def test_decks_so_small_that_the_last_creature_tie_is_common():
    cards = [creature(2, 2), creature(2, 5, "play: buff self +1/+0"), creature(3, 1)]
    decks = decks_of(cards, cards, opening_hand=1)
    seen = sum((compare_game(decks, number=number) for number in range(30)), Counter())
    assert seen["last-creature"] > 0


def test_an_endless_loop():
    cards = [creature(1, 1, "play: destroy self; destroyed: heal 1, heal 1, heal 1, revive")] * 5
    assert compare_game(decks_of(cards, cards))["revive"] == 200


@pytest.mark.parametrize(
    "decks",
    [pair for pool in (BUNDLED, LEGIONS) for pair in combinations(pool.decks(), 2)],
    ids=lambda decks: f"{decks[0].name}-{decks[1].name}",
)
def test_bundled_decks(decks):
    assert compare_game(decks, ["heuristic", "random"])["attack"] > 0


def test_the_generator_repeats_itself():
    assert generate_decks(7) == generate_decks(7) != generate_decks(8)


@pytest.mark.parametrize("source", ["generated", "bundled"])
def test_the_cards_are_valid_and_use_the_whole_language(source):
    pools = [BUNDLED, LEGIONS] if source == "bundled" else list(map(generate_pool, range(10)))
    cards = [card for pool in pools for card in pool.cards]
    texts = tuple(text for card in cards for text in (effect_of(card), requirement_of(card)))
    problems = {problem.code for card in cards for problem in check_card(card)}
    assert problems <= (set() if source == "bundled" else {"can-loop"})
    assert {card.type for card in cards} == {kind.name for kind in BUNDLED.schema.types}
    for words in Trigger, Verb, Keyword, tree.Price, tree.Gauge:
        assert set(tree.every(words, texts)) == set(words)
    assert set(tree.every(Pick, texts)) == set(Pick) - {Pick.NONE}
    assert set(tree.every(Zone, texts)) == set(Zone) - {Zone.EXILE, Zone.NOWHERE}
    forms = tree.May, tree.Branch, tree.Choose, tree.Count, tree.StatOf, tree.Half, tree.Absence
    for form in (*forms, tree.StatFilter, tree.LabelFilter, tree.PositionFilter):
        assert any(tree.every(form, texts)), form


def test_the_generator_takes_both_readings_of_each_option():
    pools = [generate_pool(seed) for seed in range(15)]
    for option in BUNDLED.schema.options:
        if option.other_reading is not None:
            readings = {pool.rules[option.name] for pool in pools}
            assert readings == {option.default, option.other_reading}
