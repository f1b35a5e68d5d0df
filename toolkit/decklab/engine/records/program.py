"""The form in which the engine runs a text. Index 0 of each list stands for none."""

from enum import IntEnum, auto
from typing import Annotated

from decklab.jit.records import I16, I32, I64, U8, Array, Record
from decklab.model.limits import MAX_DECK_SIZE
from decklab.rulebook.limits import MAX_DECK_TOKENS, MAX_SEATS, MAX_STATS

MAX_CARDS = MAX_SEATS * (MAX_DECK_SIZE + 4 + MAX_DECK_TOKENS) + 1
MAX_AMOUNT = 1_000_000

# An operand is a plain number, OWN_ROUND, or one of these plus the index of a tally, zone or term.
OWN_TALLY, OWN_PILE, EARLIER_TERM = 2 << 20, 3 << 20, 4 << 20
OWN_ROUND = EARLIER_TERM - 1
# The numbers that every card has, after its stats. A STANCE is 0, or one of the two positions.
COUNTERS, DAMAGE, STANCE = MAX_STATS, MAX_STATS + 1, MAX_STATS + 2
IN_ATTACK, IN_DEFENSE = 1, 2
PRINTED = 32
"""Added to a stat."""
NONE = 255
"""No stat, tally or zone."""

# Whom an event happened to, as a listener sees it. These are bits.
SELF, BEARER, ALLY, ENEMY, YOU, OPPONENT = 1, 2, 4, 8, 16, 32
# The outcomes that a comparison accepts. These are bits too.
LESS, EQUAL, MORE = 1, 2, 4
# How long a change lasts.
FOR_GOOD, THIS_TURN, UNTIL_YOUR_TURN, WHILE_IN_PLAY = range(4)


class Calculation(IntEnum):
    # Of two operands.
    COMPARE = auto()
    PLUS = auto()
    MINUS = auto()
    TIMES = auto()
    HIGHER = auto()
    LOWER = auto()
    HALF = auto()
    # Of what the selector `left` finds.
    COUNT = auto()
    STAT = auto()
    TALLY = auto()
    SUPPLY = auto()
    IN_PLAY = auto()
    CAN_EXHAUST = auto()
    # Of the ability and the turn.
    AMOUNT = auto()
    TURN = auto()
    SEAT = auto()
    ON_TURN = auto()
    PHASE = auto()
    # Of the function `index` of the game's Python.
    OWN = auto()


class Term(Record):
    """`index` is a stat, a tally, or what a comparison accepts.

    If it `is_needed`, a value of 0 ends its formula.
    """

    calculation: U8
    index: U8
    is_needed: bool
    left: I32
    right: I32


class Formula(Record):
    """Terms to be worked out in order, so that nothing recurs. A condition's last is 1 or 0."""

    first: I32
    count: I32


class Test(IntEnum):
    STAT = auto()
    KEYWORD = auto()
    STATE = auto()
    RELATION = auto()


class Filter(Record):
    """`index` is a stat, a keyword, a State or a Relation, whose mention is then in `bound`."""

    test: U8
    index: U8
    accepts: U8
    wanted: bool
    bound: I32


class Sort(Record):
    """Which cards of the match it `has`. One test of it settles all that is printed on a card."""

    has: Annotated[Array[bool], MAX_CARDS]


class Selector(Record):
    """`zone` is NONE for anywhere in play. `top` and `count` are operands.

    It `is_simple` if it looks in play, and has only a `sort` to test. `by` is the stat, or among
    players the tally, of the strongest and the weakest.
    """

    pick: U8
    sides: U8
    zone: U8
    has_top: bool
    up_to: bool
    others: bool
    owners: bool
    reads_face: bool
    is_simple: bool
    sort: I32
    by: I32
    top: I32
    count: I32
    first_filter: I32
    end_filter: I32


class Op(IntEnum):
    # Where to go next.
    END = auto()
    JUMP = auto()
    UNLESS = auto()
    REPEAT = auto()
    TOSS = auto()
    MAY = auto()
    CHOOSE = auto()
    ASK_X = auto()
    LATER = auto()
    RESOLVE = auto()
    # These change numbers,
    ADD = auto()
    SUPPLY = auto()
    PREVENT = auto()
    # these change each target,
    HEAL = auto()
    COUNTERS = auto()
    BUFF = auto()
    SET = auto()
    GIVE = auto()
    REMOVE = auto()
    SILENCE = auto()
    EXHAUST = auto()
    READY = auto()
    PICK = auto()
    # and only the rest can deal damage or move a card. First those with targets.
    DAMAGE = auto()
    DESTROY = auto()
    PUT = auto()
    SHUFFLE_IN = auto()
    SUMMON = auto()
    COPY = auto()
    CANCEL = auto()
    DOES = auto()
    TRANSFORM = auto()
    CONTROL = auto()
    ATTACH = auto()
    CHANGE_LANE = auto()
    SWITCH = auto()
    REVEAL = auto()
    CONCEAL = auto()
    LOOK = auto()
    DRAW = auto()
    SHUFFLE = auto()
    CREATE = auto()
    CANCEL_TRIGGER = auto()
    WIN = auto()
    FORFEIT = auto()
    # The function `index` of the game's Python. Any targets are players if `other`, or else cards.
    OWN = auto()


class Step(Record):
    """One instruction. `index` is a stat, tally, keyword or zone, and `amount` an operand.

    A step `is_aimed` if the action has named its target, and `is_named` if that becomes `it`.
    One that is `from_play` passes over cards in piles.
    `other` is a jump, a token's card, a mention, or a second amount for `other_index`.
    """

    op: U8
    index: U8
    other_index: U8
    until: U8
    cause: U8
    is_aimed: bool
    is_named: bool
    on_bottom: bool
    to_own: bool
    from_play: bool
    selector: I32
    amount: I32
    other: I32
    formula: Formula


class Ability(Record):
    """`detail` is the event's zone, tally or phase, and `sort` is of the card that it happens to.

    A card has it by one of the `keywords`, if there are any. `first_choice` is a step that must
    have a candidate. Its `once` is counted under the ability that it `shares` that with.
    """

    event: U8
    whom: U8
    detail: U8
    causes: U8
    once: bool
    counts_copies: bool
    needs_play: bool
    is_optional: bool
    is_quick: bool
    shares: I16
    sort: I32
    start: I32
    first_choice: I32
    condition: Formula
    keywords: I64


class Span(Record):
    first: I16
    end: I16
