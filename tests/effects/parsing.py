"""A game's names for the parser's tests, and short ways to write a tree."""

from dataclasses import replace

from decklab.effects.names import Names
from decklab.effects.parser import parse_effect
from decklab.effects.tree import Selector
from decklab.effects.words import Kind, Pick, Sides

NAMES = Names(
    types=("Minion", "Spell", "Weapon", "Land"),
    stats=("cost", "attack", "health"),
    pair=("attack", "health"),
    labels=("colour",),
    areas=("field", "lands", "supports"),
    piles=("deck", "hand", "graveyard", "exile", "discard"),
    numbers=("life", "mana", "points"),
    keywords=("flying", "reach", "first strike", "armour", "ward"),
    phases=("main", "second main"),
)
ALLY, ENEMY = Selector(Pick.CHOSEN, Sides.OWN), Selector(Pick.CHOSEN, Sides.ENEMY)
ALLIES, ENEMIES = Selector(Pick.EACH, Sides.OWN), Selector(Pick.EACH, Sides.ENEMY)


def also(**names):
    return replace(NAMES, **{sort: (*getattr(NAMES, sort), *more) for sort, more in names.items()})


def cards_in(zone, kind=Kind.CARD, pick=Pick.EACH, sides=Sides.OWN, **more):
    return Selector(pick, sides, kind, zone, **more)


def ability_of(text, names=NAMES):
    (ability,) = parse_effect(text, names).abilities
    return ability
