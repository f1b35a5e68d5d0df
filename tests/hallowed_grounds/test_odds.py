"""The opening odds, against counting every possible hand."""

import random
from itertools import combinations, product

import pytest

from decklab.games.registry import game_of
from tests.hallowed_grounds.cards import brave, castle, deck_of, decks_of, ground
from tests.hallowed_grounds.generator import generate_pool


def chances(deck):
    return {odds.key: odds.chance for odds in game_of(deck.pool).opening_odds(deck)}


def counted_chance(home, cards, drawn):
    pairs = {
        (i, j)
        for (i, land), (j, soldier) in product(enumerate(cards), repeat=2)
        if (land.type, soldier.type) == ("Ground", "Brave")
        and land.stat("capacity") > 0
        and land.stat("cost") <= home.stat("area")
        and land.text("colour") == soldier.text("colour")
        and soldier.stat("cost") <= land.stat("area")
    }
    hands = list(combinations(range(len(cards)), min(drawn, len(cards))))
    return sum(not pairs.isdisjoint(product(hand, hand)) for hand in hands) / len(hands)


@pytest.mark.parametrize("seed", range(40))
def test_odds_equal_a_count_of_all_hands(seed):
    # Any cards at all, because the odds are shown for illegal decks too.
    dice, hand = random.Random(seed), 1 + seed % 5
    pool = generate_pool(seed, opening_hand=hand)
    home = dice.choice([card for card in pool.cards if card.type == "Castle"])
    cards = dice.choices([c for c in pool.cards if c.type != "Castle"], k=dice.randint(4, 12))
    by_turn_3 = hand + (3 if pool.rules["first_player_draws"] else 2)
    assert chances(deck_of(pool, [home, *cards])) == pytest.approx(
        {
            "opening_hand": counted_chance(home, cards, hand),
            "turn_3": counted_chance(home, cards, by_turn_3),
        }
    )


def test_one_pair_among_four_cards():
    (deck,) = decks_of([castle(), ground(), brave(), *[brave(colour="green")] * 2], opening_hand=2)
    assert chances(deck) == pytest.approx({"opening_hand": 1 / 6, "turn_3": 1})


def test_a_deck_of_only_a_castle_has_no_chance():
    assert chances(decks_of([castle()])[0]) == {"opening_hand": 0, "turn_3": 0}
