"""The engine agrees with the plain reference, move by move."""

from collections import Counter
from itertools import combinations

import pytest

from decklab.effects.tree import every
from tests.living_hell import reference_tree as tree
from tests.living_hell.cards import BUNDLED, LEGIONS, check_card, creature, decks_of
from tests.living_hell.generator import generate_decks, generate_pool
from tests.living_hell.lockstep import compare_game
from tests.living_hell.reference_cards import effect_of, requirement_of
from tests.living_hell.reference_words import Keyword, Pick, Trigger, Verb, Zone

ACTIONS = {"end-turn", "play", "attack", "position", "arrival", "bearer", "tribute", "target"}
ACTIONS |= {"spring", "discard", "recover", "revive", "activate", "may", "choice", "card"}


@pytest.mark.slow
def test_generated_pools():
    seen = Counter()
    for seed in range(40):
        decks = generate_decks(seed)
        seen += compare_game(decks, seed=seed) + compare_game(decks, seed=seed, number=1)
    assert set(seen) >= ACTIONS | {"life", "out-of-cards", "stalemate", "unfinished"}


def test_decks_so_small_that_the_last_creature_tie_is_common():
    cards = [creature(2, 2), creature(2, 5, "play: buff self +1/+0"), creature(3, 1)]
    decks = decks_of(cards, cards, opening_hand=1)
    seen = sum((compare_game(decks, number=number) for number in range(30)), Counter())
    assert seen["last-creature"] > 0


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
    pools = [BUNDLED, LEGIONS] if source == "bundled" else list(map(generate_pool, range(0, 40, 2)))
    cards = [card for pool in pools for card in pool.cards]
    texts = tuple(text for card in cards for text in (effect_of(card), requirement_of(card)))
    problems = {problem.code for card in cards for problem in check_card(card)}
    assert problems <= (set() if source == "bundled" else {"can-loop"})
    assert {card.type for card in cards} == {kind.name for kind in BUNDLED.schema.types}
    for words in Trigger, Verb, Keyword, Pick, Zone, tree.Price, tree.Gauge:
        assert set(every(words, texts)) == set(words)
    forms = tree.May, tree.Branch, tree.Choose, tree.Count, tree.StatOf, tree.Half, tree.Absence
    for form in (*forms, tree.StatFilter, tree.LabelFilter, tree.PositionFilter):
        assert any(every(form, texts)), form


def test_the_generator_takes_both_readings_of_each_option():
    pools = [generate_pool(seed) for seed in range(15)]
    for option in BUNDLED.schema.options:
        if option.other_reading is not None:
            readings = {pool.rules[option.name] for pool in pools}
            assert readings == {option.default, option.other_reading}
