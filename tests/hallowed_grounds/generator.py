"""Seeded pools, rule options and legal decks, with small numbers so that edge cases are common."""

import random
from dataclasses import replace

from decklab.decks.legality import require_legal
from tests.hallowed_grounds.cards import PUBLISHED, brave, castle, deck_of, ground, pool_of

COLOURS = ("purple", "green", "red", "amber")


def generate_decks(seed, players=2, sizes=(8, 16), **rules):
    """Legal decks over `generate_pool(seed)`, each of a size within `sizes`."""
    pool = generate_pool(seed, **rules)
    dice = random.Random(f"decks {seed}")
    decks = [generate_deck(pool, dice, dice.randint(*sizes), f"deck {n}") for n in range(players)]
    require_legal(decks)
    return decks


def generate_siege(seed, players):
    """Grounds fall easily, and Capacity keeps their spares in hand for a rescue."""
    rules = {"target_sheltered_braves": False, "deploy_to_castle": False}
    decks = generate_decks(seed, players, sizes=(14, 18), **rules)
    pool = decks[0].pool.with_cards(map(_for_a_long_siege, decks[0].pool.cards))
    return [replace(deck, pool=pool) for deck in decks]


def _for_a_long_siege(card):
    if card.type == "Castle":
        return card.with_value("defense", 500)
    weak = card.with_value("defense", 0)
    return weak.with_value("capacity", 1) if card.type == "Ground" else weak


def generate_pool(seed, **rules):
    """Rule options that are not given are drawn too."""
    dice = random.Random(f"pool {seed}")
    colours = dice.sample(COLOURS, dice.randint(1, len(COLOURS)))
    cards = [
        castle(dice.choice((1, 4, 8, 15, 30)), dice.randint(0, 8), dice.choice(colours))
        for _ in range(3)
    ]
    for colour in colours:
        # One Ground that any Castle can afford and one Brave that fits it make a legal deck.
        cards.append(ground(dice.randint(0, 4), dice.randint(3, 8), dice.randint(1, 3), 0, colour))
        cards.append(brave(dice.randint(1, 6), dice.randint(0, 5), dice.randint(0, 3), colour))
        cards += [_any_ground(dice, colour) for _ in range(dice.randint(1, 3))]
        cards += [_any_brave(dice, colour) for _ in range(dice.randint(2, 4))]
    return pool_of(cards, **{**_any_rules(dice), **rules})


def generate_deck(pool, dice, size, name="generated"):
    """`size` cards and a Castle. Grounds of Capacity 0 are illegal, so they stay in the pool."""
    home = dice.choice(_of_type(pool, "Castle"))
    grounds = [
        card
        for card in _of_type(pool, "Ground")
        if card.stat("capacity") and card.stat("cost") <= home.stat("area")
    ]
    braves = []
    while not braves:
        laid = dice.choices(grounds, k=max(1, round(size * dice.uniform(0.25, 0.5))))
        braves = [card for card in _of_type(pool, "Brave") if _has_a_place(card, laid)]
    return deck_of(pool, [home, *laid, *dice.choices(braves, k=size - len(laid))], name)


def _any_ground(dice, colour):
    cost = dice.choice((0, 0, 1, 2, 4))
    return ground(dice.randint(0, 6), dice.randint(0, 7), dice.randint(0, 3), cost, colour)


def _any_brave(dice, colour):
    return brave(dice.randint(0, 7), dice.randint(0, 6), dice.randint(0, 4), colour)


def _any_rules(dice):
    readings = {
        option.name: dice.choice((option.default, option.default, option.other_reading))
        for option in PUBLISHED.schema.options
        if option.other_reading is not None
    }
    return {**readings, "opening_hand": dice.randint(1, 8)}


def _of_type(pool, card_type):
    return [card for card in pool.cards if card.type == card_type]


def _has_a_place(card, grounds):
    return any(
        land.text("colour") == card.text("colour") and land.stat("area") >= card.stat("cost")
        for land in grounds
    )
