"""A card's cells, parsed with its game's names."""

from decklab.effects.parser import parse_effect, parse_keywords, parse_requirement
from decklab.effects.tree import Effect, Requirement
from decklab.model.card import Card
from decklab.rulebook.book import Rulebook

EFFECT, KEYWORDS, REQUIRES = "effect", "keywords", "requires"


def effect_of(card: Card, book: Rulebook) -> Effect:
    """Its keywords, and then its text. Those of its type are not among them."""
    keywords = parse_keywords(card.text(KEYWORDS), book.names)
    return Effect(keywords.abilities + parse_effect(card.text(EFFECT), book.names).abilities)


def requirement_of(card: Card, book: Rulebook) -> Requirement:
    """Its own. Its type may have another."""
    return parse_requirement(card.text(REQUIRES), book.names)
