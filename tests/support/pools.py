"""Pools and decks made to order, for the game of a `model` pool."""

from collections import Counter
from dataclasses import replace

from decklab.model.pool import Deck


def pool_like(model, cards, **rules):
    distinct = tuple({card.id: card for card in cards}.values())
    pool = replace(model, name="test", cards=distinct, path=None, folder=None, _source=None)
    return pool.with_rules(rules)


def deck_of(pool, cards, name="test"):
    return Deck(name, pool, Counter(card.id for card in cards))


def decks_like(model, *card_lists, **rules):
    """One deck for each list of cards, over one pool."""
    pool = pool_like(model, (card for cards in card_lists for card in cards), **rules)
    return [deck_of(pool, cards, f"deck {n}") for n, cards in enumerate(card_lists, 1)]
