"""The words that this engine runs, numbered as its compiled code and its weights need them."""

from enum import auto

from decklab.effects import words
from decklab.effects.words import MAX_STEPS as MAX_STEPS
from decklab.effects.words import Sides as Sides


class Word(words.Word):
    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[int]) -> int:
        return count


class Trigger(Word):
    PLAY = auto()
    ALWAYS = auto()
    TURN = auto()
    DESTROYED = auto()
    DISCARDED = auto()
    ACTIVATE = auto()
    ENEMY_ATTACK = auto()
    ENEMY_SUMMON = auto()
    ENEMY_SPELL = auto()
    ENEMY_DESTROYED = auto()
    ALLY_SUMMON = auto()
    ALLY_SPELL = auto()
    ALLY_DESTROYED = auto()
    END = auto()
    ATTACKS = auto()
    ATTACKED = auto()
    KILLS = auto()
    HITS = auto()


class Verb(Word):
    """Compiled code tells the groups apart by their order."""

    # With a number.
    DAMAGE = auto()
    HEAL = auto()
    LOSE = auto()
    DRAW = auto()
    DISCARD = auto()
    MILL = auto()
    SUMMONS = auto()
    COUNTERS = auto()
    # A card leaves its side,
    DESTROY = auto()
    BOUNCE = auto()
    EXILE = auto()
    BURY = auto()
    CONTROL = auto()
    # or changes where it stands,
    SWITCH = auto()
    BUFF = auto()
    GIVE = auto()
    SILENCE = auto()
    # or comes from elsewhere.
    TAKE = auto()
    SUMMON = auto()
    RECOVER = auto()
    REVIVE = auto()
    CREATE = auto()
    CANCEL = auto()


class Keyword(Word):
    GUARD = auto()
    PIERCE = auto()
    DIRECT = auto()
    WARD = auto()
    TOUGH = auto()
    DEADLY = auto()
    DRAIN = auto()
    TWICE = auto()
    HARMLESS = auto()


class Pick(Word):
    """Which of the cards that fit a selector it means."""

    NONE = auto()
    # A mention: a card that the ability already knows, in play or not.
    SELF = auto()
    TRIGGER = auto()
    IT = auto()
    EACH = auto()
    CHOSEN = auto()
    RANDOM = auto()
    STRONGEST = auto()
    WEAKEST = auto()


class Zone(Word):
    CREATURES = auto()
    SUPPORTS = auto()
    BOOST = auto()
    IN_PLAY = auto()  # Any of those three.
    DECK = auto()
    HAND = auto()
    GRAVEYARD = auto()
    DISCARD = auto()
    EXILE = auto()
    NOWHERE = auto()


ENEMY_EVENTS = (Trigger.ENEMY_ATTACK, Trigger.ENEMY_SUMMON, Trigger.ENEMY_SPELL)
EVENTS = tuple(trigger for trigger in Trigger if Trigger.ENEMY_ATTACK <= trigger <= Trigger.END)
"""What a Trap may wait for, and any face-up card may notice."""
COMBAT_EVENTS = (Trigger.ATTACKS, Trigger.ATTACKED, Trigger.KILLS, Trigger.HITS)
SPELL_EVENTS = (Trigger.ENEMY_SPELL, Trigger.ALLY_SPELL)
MOMENTS = (Trigger.PLAY, Trigger.DESTROYED, Trigger.DISCARDED)
"""A card's own comings and goings. Every other trigger needs it to be in play."""

COUNTED = tuple(verb for verb in Verb if verb <= Verb.COUNTERS)
FOR_CREATURES = (Verb.CONTROL, Verb.SWITCH, Verb.BUFF, Verb.GIVE)
MOVING = (Verb.TAKE, Verb.SUMMON, Verb.BURY, Verb.EXILE)
"""These can act on a card that is not in play."""
MENTIONS = (Pick.SELF, Pick.TRIGGER, Pick.IT)
HIDDEN_ZONES = (Zone.DECK, Zone.HAND)
