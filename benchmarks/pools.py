"""Varied pools for fitting and testing the players. Fitting uses only seeds below UNSEEN."""

from dataclasses import replace
from functools import cache
from itertools import count, cycle, islice
from pathlib import Path
from random import Random

import decklab
from decklab.decks.generation import generate_deck, generate_field
from decklab.formats.outputs import OutputFolder
from decklab.formats.writing import pool_files
from decklab.games.registry import game_of
from decklab.model.card import Card
from decklab.model.pool import Deck, Pool

UNSEEN = 3_000
_OTHER_READING = 0.15
_SWAPPED_TEXT = 0.6
_bundled = cache(decklab.load_pool)


def varied_decks(name: str, seed: int, decks: int = 2, parts: int = 4) -> list[Deck]:
    """Decks of a bundled pool with new stats, texts dealt out anew, and some rulings changed.

    Each number moves by up to one in so many `parts`.
    """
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
    cards = [_with_other_numbers(pool, card, rng, parts) for card in cards]
    return generate_field(pool.with_cards(cards).with_rules(rulings), decks, rng)


def _with_other_numbers(pool: Pool, card: Card, rng: Random, parts: int = 4) -> Card:
    rules = game_of(pool)
    for parameter in rules.parameters(card):
        spread = max(1, parameter.value // parts) * (parameter.value != 0)
        least = max(parameter.least, min(1, parameter.value))
        value = max(least, parameter.value + rng.randint(-spread, spread))
        card = rules.with_parameter(card, parameter, value)
    return card


def _varied(card: Card, of_its_type: list[Card], rng: Random) -> Card:
    donor = rng.choice(of_its_type)
    if "effect" in card.values and rng.random() < _SWAPPED_TEXT:
        return replace(card, values={**card.values, "effect": donor.values["effect"]})
    return card


def write_enlarged(name: str, cards: int, decks: int, folder: Path) -> None:
    """A bundled pool with so many cards, the new ones varied copies, and with generated decks."""
    rng, pool = Random(UNSEEN), _bundled(name)
    models = cycle(filter(game_of(pool).is_shuffled, pool.cards))
    copies = (
        _with_other_numbers(pool, replace(card, id=f"x{n}", name=f"{card.name} {n}"), rng)
        for n, card in enumerate(islice(models, cards - len(pool.cards)))
    )
    pool = replace(pool, cards=(*pool.cards, *copies), _source=None)
    made = (generate_deck(pool, rng.choice(pool.cards), rng, f"deck-{n}") for n in count(1))
    files = pool_files(pool, list(islice(filter(None, made), decks)))
    OutputFolder(folder, [], files).write(files)
