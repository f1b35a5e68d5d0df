"""Cards, pools and decks made to order.

A card's id spells out its numbers and text. Give a `name` to tell apart two cards that are alike.
"""

from functools import partial

from decklab.api.pools import load_pool
from decklab.model.card import Card
from tests.support import pools

BUNDLED, LEGIONS = load_pool("living-hell"), load_pool("living-hell-legions")
check_card = BUNDLED.schema.check_card

pool_of = partial(pools.pool_like, BUNDLED)
decks_of = partial(pools.decks_like, BUNDLED)


def card_of(card_type, attack=None, defense=None, effect="", requires="", name=""):
    stats = "" if attack is None else f"{attack}/{defense}"
    label = " ".join(filter(None, [name, card_type, stats, effect, requires and f"[{requires}]"]))
    values = {
        "attack": attack,
        "defense": defense,
        "effect": effect,
        "requires": requires,
        "tags": None,
    }
    return Card(label, label, card_type, values)


def creature(attack=1, defense=1, effect="", requires="", name=""):
    return card_of("Elite" if requires else "Creature", attack, defense, effect, requires, name)


def weapon(attack=0, defense=0, effect="", requires=""):
    return card_of("Weapon", attack, defense, effect, requires)


def spell(effect, requires=""):
    return card_of("Spell", effect=effect, requires=requires)


def trap(effect, requires=""):
    return card_of("Trap", effect=effect, requires=requires)


def boost(effect, requires=""):
    return card_of("Boost", effect=effect, requires=requires)
