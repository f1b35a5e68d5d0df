"""Cards, pools and decks made to order.

A card's id spells out its numbers. Give a `name` to tell apart two cards with the same numbers.
"""

from collections import Counter
from dataclasses import replace

from decklab.cards.card import Card
from decklab.cards.deck import Deck
from decklab.games.loading import load_pool

PUBLISHED = load_pool("hallowed-grounds")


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


def pool_of(cards, **rules):
    distinct = tuple({card.id: card for card in cards}.values())
    pool = replace(PUBLISHED, name="test", cards=distinct, path=None, folder=None, _source=None)
    return pool.with_rules(rules)


def deck_of(pool, cards, name="test"):
    return Deck(name, pool, Counter(card.id for card in cards))


def decks_of(*card_lists, **rules):
    """One deck for each list of cards, over one pool."""
    pool = pool_of((card for cards in card_lists for card in cards), **rules)
    return [deck_of(pool, cards, f"deck {n}") for n, cards in enumerate(card_lists, 1)]
