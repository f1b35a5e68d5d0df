"""The words that the reference reads."""

from enum import StrEnum


def _words(name, words):
    return StrEnum(name, {at.upper().replace(" ", "_"): at for at in words.split(", ")})


Trigger = _words(
    "Trigger",
    "play, always, turn, destroyed, discarded, activate, enemy attack, enemy summon, enemy spell, "
    "enemy destroyed, ally summon, ally spell, ally destroyed, end, attacks, attacked, kills, hits",
)
Verb = _words(
    "Verb",
    "damage, heal, lose, draw, discard, mill, summons, counters, destroy, bounce, exile, bury, "
    "control, switch, buff, give, silence, take, summon, recover, revive, create, cancel",
)
Keyword = _words("Keyword", "guard, pierce, direct, ward, tough, deadly, drain, twice, harmless")
Pick = _words("Pick", "self, trigger, it, each, chosen, random, strongest, weakest")
Sides = _words("Sides", "own, enemy, both")
Zone = _words("Zone", "creatures, supports, boost, deck, hand, graveyard, discard")

COUNTED = tuple(
    map(Verb, ["damage", "heal", "lose", "draw", "discard", "mill", "summons", "counters"])
)
MOVING = (Verb.TAKE, Verb.SUMMON, Verb.BURY, Verb.EXILE)
"""These can act on a card that is not in play."""
FOR_CREATURES = (Verb.CONTROL, Verb.SWITCH, Verb.BUFF, Verb.GIVE)
AIMED = (*MOVING, *FOR_CREATURES, Verb.DESTROY, Verb.BOUNCE, Verb.SILENCE)

MENTIONS = (Pick.SELF, Pick.TRIGGER, Pick.IT)
LEADS = (Pick.RANDOM, Pick.STRONGEST, Pick.WEAKEST)
PILES = (Zone.DECK, Zone.HAND, Zone.GRAVEYARD, Zone.DISCARD)
KINDS = ("card", "creature", "spell", "trap", "weapon", "boost")
CREATURES = ("Creature", "Elite", "Token")
