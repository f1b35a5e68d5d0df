"""The card types of Living Hell, and a card's parsed text."""

from decklab.games.living_hell.effects.language import Effect, Requirement
from decklab.games.living_hell.effects.parser import parse_effect, parse_requirement
from decklab.model.card import Card

CREATURE, ELITE, SPELL, TRAP, WEAPON, BOOST = (
    "Creature",
    "Elite",
    "Spell",
    "Trap",
    "Weapon",
    "Boost",
)
CREATURES = (CREATURE, ELITE)


def effect_of(card: Card) -> Effect:
    return parse_effect(card.text("effect"))


def requirement_of(card: Card) -> Requirement:
    return parse_requirement(card.text("requires"))
