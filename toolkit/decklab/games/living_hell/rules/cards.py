"""The records that are fixed for a match: its rule options, its cards and their programs."""

from enum import IntEnum
from typing import Annotated

from decklab.engine.state import MAX_CARDS, BaseRules
from decklab.games.living_hell.effects.program import MAX_PROGRAM, SECTIONS
from decklab.jit.kernels import inline
from decklab.jit.records import I16, I32, I64, U8, Array, List, Record

# The number of a blank card, which is all that the board shows of a set Trap.
FACE_DOWN = MAX_CARDS - 1
# The bits of `Step.positions`.
ATTACKING, DEFENDING, NO_POSITION = 1, 2, 4
BOUNDS = 4


class Type(IntEnum):
    """Elites and Tokens are creatures, and a Spell is instant or lasting."""

    CREATURE, INSTANT, BOOST, LASTING_SPELL, TRAP, WEAPON = range(6)


class Need(IntEnum):
    """What a card needs in order to be played from hand, as bits."""

    SUMMON, CREATURE_SLOT, SUPPORT_SLOT, ALLY, ENEMY = 1, 2, 4, 8, 16


class Step(Record):
    """One instruction of a card's program: a step with a `Verb`, or some other `Op`."""

    verb: U8
    jump: U8
    # Its terms. For `amount`, `defense` and each bound: 1 more than the term that gives it, or 0.
    first_term: U8
    end_term: U8
    sources: Annotated[Array[U8], 2 + BOUNDS]
    # Its selector.
    pick: U8
    zone: U8
    sides: U8
    positions: U8
    narrowed: bool  # Has filters.
    others: bool  # Leaves out the ability's own card.
    printed: bool  # Reads printed stats, so that no `always` depends on another.
    away: bool  # Its mention may be of a card that is not in play.
    noted: bool  # What it acts on becomes `it`.
    essential: bool  # Its instant Spell cannot be played without a candidate for it.
    keyword: U8
    this_turn: bool
    at_random: bool
    is_gate: bool  # An ability begins with it, and ends at its `jump`.
    use: U8  # What may be done only once a turn, or 0.
    shared: bool  # That holds for all copies of the card together.
    token: I16
    amount: I64
    defense: I64
    bounds: Annotated[Array[I64], BOUNDS]  # The lowest and highest Attack, and then Defense.
    among: Annotated[Array[U8], MAX_CARDS // 8 + 1]  # A bit for each card whose sort fits.


class Card(Record):
    """Section s of its program is the instructions from `starts[s]` up to `starts[s + 1]`."""

    number: I16
    owner: U8
    type: U8
    is_token: bool
    has_aura: bool  # Steadily buffs a group for as long as it is in play.
    needs: U8
    conditional: bool  # Needs more than `needs` can say.
    needs_candidates: bool
    demanding: bool  # Its `requires` says more than the next three fields.
    tribute: I16
    graveyard_needed: I16
    most_life: I64
    life_cost: I16
    card_cost: I16
    attack: I16
    defense: I16
    events: I32  # A bit for each event that springs this Trap.
    first: I32  # Where its program begins in the match's.
    starts: Annotated[Array[U8], SECTIONS + 1]


class Rules(BaseRules):
    life: I32
    hand_limit: I32
    creature_slots: I32
    support_slots: I32
    summons_per_turn: I32
    no_attack_turns: I32
    turn_limit: I32
    first_player_draws: bool
    defense_rebound: bool
    empty_deck_loses: bool


class Setup(Record):
    """`watched` has a bit for each trigger of some face-up card.

    Nothing is spent on an event that no card of the match could notice, nor on remembering the
    cards that have left play unless one of them `looks_back`.
    """

    rules: Rules
    watched: I32
    noticed: I32  # Those, and the events of its Traps.
    feigned_events: (
        I32  # Any set Trap must seem to wait for these, or others could tell what it is.
    )
    looks_back: bool
    deck_sizes: Annotated[Array[U8], 2]
    cards: Annotated[List[Card], MAX_CARDS]
    program: Annotated[List[Step], MAX_CARDS * MAX_PROGRAM]


@inline
def has_ability(card: Card, section: int) -> bool:
    return card.starts[section] < card.starts[section + 1]


@inline
def is_among(step: Step, number: int) -> bool:
    return bool(step.among[number >> 3] >> (number & 7) & 1)


@inline
def passes_filter(step: Step, attack: int, defense: int) -> bool:
    bounds = step.bounds
    return (
        (bounds[0] <= attack)
        & (attack <= bounds[1])
        & (bounds[2] <= defense)
        & (defense <= bounds[3])
    )


@inline
def fits_as_printed(step: Step, card: Card) -> bool:
    return is_among(step, card.number) & passes_filter(step, card.attack, card.defense)
