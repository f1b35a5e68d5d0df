"""Varied pools for fitting and testing the players. Fitting uses only seeds below UNSEEN."""

from dataclasses import replace
from functools import cache
from random import Random

import decklab
from decklab.games.generation import generate_field
from decklab.games.registry import game_of
from decklab.model.card import Card
from decklab.model.pool import Deck

UNSEEN = 3_000
_OTHER_READING = 0.15
_SWAPPED_TEXT = 0.6
_bundled = cache(decklab.load_pool)


def varied_decks(name: str, seed: int, count: int = 2) -> list[Deck]:
    """Decks of a bundled pool with new stats, texts dealt out anew, and some rulings changed."""
    rng = Random(seed)
    pool = _bundled(name)
    rulings = {
        option.name: option.other_reading
        for option in pool.schema.options
        if option.other_reading is not None and rng.random() < _OTHER_READING
    }
    cards = [
        _varied(card, [c for c in pool.cards if c.type == card.type], rng) for card in pool.cards
    ]
    rules = game_of(pool)
    for index, card in enumerate(cards):
        for parameter in rules.parameters(card):
            spread = max(1, parameter.value // 4) * (parameter.value != 0)
            value = max(
                parameter.least,
                min(1, parameter.value),
                parameter.value + rng.randint(-spread, spread),
            )
            cards[index] = rules.with_parameter(cards[index], parameter, value)
    return generate_field(pool.with_cards(cards).with_rules(rulings), count, rng)


def _varied(card: Card, of_its_type: list[Card], rng: Random) -> Card:
    donor = rng.choice(of_its_type)
    if "effect" in card.values and rng.random() < _SWAPPED_TEXT:
        return replace(card, values={**card.values, "effect": donor.values["effect"]})
    return card
