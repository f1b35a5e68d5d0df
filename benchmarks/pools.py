"""Varied pools for fitting and testing the players. Fitting uses only seeds below UNSEEN."""

from dataclasses import replace
from random import Random

import decklab
from decklab.cards.card import Card
from decklab.cards.deck import Deck
from decklab.games.generation import generate_field
from decklab.games.registry import game_of

UNSEEN = 1_000
_OTHER_READING = 0.15
_SWAPPED_TEXT = 0.6


def varied_decks(game: str, seed: int, count: int = 2) -> list[Deck]:
    """Decks of a pool with new stats, texts dealt out anew, and some rulings read the other way."""
    dice = Random(seed)
    pool = decklab.load_pool(game)
    rulings = {
        option.name: option.other_reading
        for option in pool.schema.options
        if option.other_reading is not None and dice.random() < _OTHER_READING
    }
    cards = [
        _varied(card, [c for c in pool.cards if c.type == card.type], dice) for card in pool.cards
    ]
    rules = game_of(pool)
    for index, card in enumerate(cards):
        for dial in rules.dials(card):
            spread = max(1, dial.value // 4) * (dial.value != 0)
            value = max(dial.least, min(1, dial.value), dial.value + dice.randint(-spread, spread))
            cards[index] = rules.turned(cards[index], dial, value)
    return generate_field(pool.with_cards(cards).with_rules(rulings), count, dice)


def _varied(card: Card, of_its_type: list[Card], dice: Random) -> Card:
    donor = dice.choice(of_its_type)
    if "effect" in card.values and dice.random() < _SWAPPED_TEXT:
        return replace(card, values={**card.values, "effect": donor.values["effect"]})
    return card
