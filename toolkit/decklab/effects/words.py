"""The words that every game shares. Each prints as it is typed, and compiles as its number."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum, auto

MAX_STEPS = 16

# The zones of every game. Without a zone of its own, `discard` is the graveyard.
DECK, HAND, GRAVEYARD, EXILE, DISCARD = "deck", "hand", "graveyard", "exile", "discard"
LIFE = "life"
# The numbers that every card has, beside its stats.
COUNTERS, DAMAGE = "counters", "damage"
# The labels that every card has.
TAG, NAME = "tag", "name"


class Word(IntEnum):
    def __str__(self) -> str:
        return self.name.lower().replace("_", " ")

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    @classmethod
    def key(cls, words: str) -> str:
        return words.upper().replace(" ", "_")


class Event(Word):
    """What sets an ability off."""

    PLAY = auto()
    ALWAYS = auto()
    ACTIVATE = auto()
    ANSWER = auto()

    START = auto()
    TURN = auto()
    END = auto()
    START_OF = auto()
    END_OF = auto()
    DECK_EMPTY = auto()
    GAINS = auto()
    LOSES = auto()

    PLAYED = auto()
    SUMMONED = auto()
    ENTERS = auto()
    LEAVES = auto()
    DESTROYED = auto()
    DISCARDED = auto()
    DRAWN = auto()
    REVEALED = auto()

    EXHAUSTED = auto()
    ATTACKS = auto()
    ATTACKED = auto()
    BLOCKS = auto()
    BLOCKED = auto()
    FIGHTS = auto()
    KILLS = auto()
    HITS = auto()
    DAMAGED = auto()
    DEALS_DAMAGE = auto()
    WOULD_TAKE_DAMAGE = auto()
    WOULD_DEAL_DAMAGE = auto()

    # No text names these. They are what some rules and some `always` steps are compiled to.
    HAND_TOO_LARGE = auto()
    MULLIGAN = auto()
    WOULD_BE_ATTACKED = auto()
    WOULD_BE_BLOCKED = auto()

    OWN = auto()  # One that the game's Python declares.


class Who(Word):
    """To whom an event must happen, as the card with the ability sees it."""

    SELF = auto()
    ALLY = auto()
    ENEMY = auto()
    ANY = auto()
    YOU = auto()
    OPPONENT = auto()


class Cause(Word):
    BY_RULE = auto()
    BY_EFFECT = auto()
    BY_COST = auto()
    BY_ATTACK = auto()
    BY_DEFENDER = auto()
    IN_COMBAT = auto()  # Either of the last two.


class Verb(Word):
    DAMAGE = auto()
    HEAL = auto()
    LOSE = auto()
    PREVENT = auto()
    INCREASE = auto()
    ADD = auto()  # To a player's number, as in "mana +1".
    MAX = auto()
    COUNTERS = auto()
    SET = auto()
    BUFF = auto()
    GIVE = auto()
    REMOVE = auto()
    SILENCE = auto()
    SWITCH = auto()
    EXHAUST = auto()
    READY = auto()
    REVEAL = auto()
    CONCEAL = auto()
    LOOK_AT = auto()
    PICK = auto()
    DRAW = auto()
    DISCARD = auto()
    MILL = auto()
    DESTROY = auto()
    BURY = auto()
    EXILE = auto()
    BOUNCE = auto()
    TAKE = auto()
    PUT = auto()
    SHUFFLE = auto()
    SUMMON = auto()
    REVIVE = auto()
    RECOVER = auto()
    CREATE = auto()
    COPY = auto()
    TRANSFORM = auto()
    CONTROL = auto()
    ATTACH = auto()
    MOVE = auto()
    CANCEL = auto()
    WIN_THE_GAME = auto()
    LOSE_THE_GAME = auto()
    OWN = auto()  # A step in the game's Python.


class Trait(Word):
    """The keywords that the engine itself knows. A rulebook builds its own from them."""

    GUARD = auto()
    PIERCE = auto()
    DIRECT = auto()
    QUICK = auto()
    STRIKES_FIRST = auto()
    STAYS_READY = auto()
    STAYS_IN_PLAY = auto()
    CAN_ATTACK_AT_ONCE = auto()
    CAN_ATTACK_TWICE = auto()
    CANNOT_ATTACK = auto()
    CANNOT_BLOCK = auto()
    CANNOT_READY = auto()
    CANNOT_BE_ATTACKED = auto()
    CANNOT_BE_BLOCKED = auto()
    CANNOT_BE_CHOSEN = auto()
    CANNOT_BE_DESTROYED = auto()
    SURVIVES_COMBAT = auto()
    DESTROYS_WHAT_IT_FIGHTS = auto()


class Pick(Word):
    """Which of the cards that fit a selector it means."""

    # Mentions: cards that the ability already knows, in play or not.
    SELF = auto()
    THIS = auto()
    BEARER = auto()
    TRIGGER = auto()
    IT = auto()
    REST = auto()

    EACH = auto()
    CHOSEN = auto()
    RANDOM = auto()
    STRONGEST = auto()
    WEAKEST = auto()


class Kind(Word):
    """What a selector looks for, where it names no type. A target is a creature or a player."""

    CARD = auto()
    CREATURE = auto()
    TARGET = auto()
    PLAYER = auto()


class Sides(IntEnum):
    """As an ability's owner sees them. These are bits."""

    OWN, ENEMY, BOTH = 1, 2, 3


class State(Word):
    EXHAUSTED = auto()
    DAMAGED = auto()
    NEW = auto()
    ATTACKING = auto()
    BLOCKING = auto()
    FACE_DOWN = auto()
    IN_ATTACK_POSITION = auto()
    IN_DEFENSE_POSITION = auto()


class Relation(Word):
    BESIDE = auto()
    ATTACHED_TO = auto()
    IN_THIS_LANE = auto()
    IN_ANOTHER_LANE = auto()


class Gauge(StrEnum):
    """The amounts that are one word. `N` is a keyword's own number."""

    AMOUNT = "amount"
    X = "x"
    N = "n"
    TURN_NUMBER = "turn number"
    ROUND = "round"
    SEAT = "seat"


class Until(Word):
    FOR_GOOD = auto()
    THIS_TURN = auto()
    UNTIL_YOUR_NEXT_TURN = auto()


class OwnSort(StrEnum):
    """By the grammar's name for each. A step may take an amount, a target or both."""

    STEP = "OWN_STEP"
    STEP_OF = "OWN_STEP_OF"
    STEP_ON = "OWN_STEP_ON"
    STEP_OF_ON = "OWN_STEP_OF_ON"
    CONDITION = "OWN_CONDITION"
    AMOUNT = "OWN_AMOUNT"
    EVENT = "OWN_EVENT"


@dataclass(frozen=True)
class OwnWord:
    """One that a game's Python adds. `index` is that of its function, or among its events.

    `way` is 1 for a step that helps its target, or else you, and -1 for one that harms.
    """

    name: str
    sort: OwnSort
    index: int
    english: str
    reads_this: bool = False
    is_for_players: bool = False
    way: int = 0


MENTIONS = tuple(pick for pick in Pick if pick < Pick.EACH)
PLAYER_EVENTS = tuple(event for event in Event if Event.START <= event <= Event.LOSES)
"""These happen to a player. On a card, with no word for whom, they mean its owner."""
BEARER_EVENTS = tuple(e for e in Event if Event.EXHAUSTED <= e <= Event.WOULD_DEAL_DAMAGE)
"""On an attached card, these mean its bearer."""
AT_ONCE = (Event.ALWAYS, Event.WOULD_TAKE_DAMAGE, Event.WOULD_DEAL_DAMAGE)
"""Their abilities wait for nothing, so they can ask nothing and move nothing."""
