"""Cards, pools and decks made to order.

A card's id spells out its numbers. Give a `name` to tell apart two cards with the same numbers.
"""

from functools import partial

from decklab.api.pools import load_pool
from decklab.model.card import Card
from tests.support import pools

PUBLISHED = load_pool("hallowed-grounds")

pool_of = partial(pools.pool_like, PUBLISHED)
decks_of = partial(pools.decks_like, PUBLISHED)
deck_of = pools.deck_of


def castle(defense=30, area=12, colour="red", name=""):
    return _card("Castle", name, colour, defense=defense, area=area)


def ground(defense=3, area=10, capacity=9, cost=0, colour="red", name=""):
    return _card("Ground", name, colour, defense=defense, area=area, capacity=capacity, cost=cost)


def brave(attack=1, defense=1, cost=1, colour="red", name=""):
    return _card("Brave", name, colour, attack=attack, defense=defense, cost=cost)


def _card(card_type, name, colour, **stats):
    label = f"{name} {colour} {card_type} {'/'.join(map(str, stats.values()))}".strip()
    blank = dict.fromkeys(column.name for column in PUBLISHED.schema.columns)
    return Card(label, label, card_type, {**blank, "colour": colour, **stats})
