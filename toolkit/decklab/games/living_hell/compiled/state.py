"""The records of a game of Living Hell, its questions and its actions.

Cards in play are kept in the order they were played. Each gets a `serial` on arrival, by which an
ability or a Weapon finds it again; a card that leaves and returns is a new card.
"""

from typing import Annotated

from decklab.engine.records import I16, I32, I64, U8, Array, Record
from decklab.engine.tabletop import MAX_KINDS, Hand, Seat, Tabletop
from decklab.games.living_hell.effects.language import MAX_STEPS, Trigger
from decklab.games.living_hell.schema import MAX_SLOTS

# Card types. An Elite is a creature, and a Spell is instant or lasting.
CREATURE, INSTANT, BOOST, LASTING_SPELL, TRAP, WEAPON = range(6)

# Endings, in the order of the names in `game.py`.
LIFE, OUT_OF_CARDS, LAST_CREATURE, STALEMATE, NOT_FINISHED = range(5)

# Phases of a turn.
POSITIONS, ACTIONS, CLEAN_UP = range(3)

# Questions, each with what the index of its answer means.
NOTHING = 0
GAME_OVER = 1
ACTION = 2  # answered by END_TURN, PLAY or ATTACK; all others by CHOOSE
POSITION = 3  # 1 for defense; of the creature at `Game.positioned`
ARRIVAL = 4  # 1 for defense; of the arriving creature
BEARER = 5  # an own creature
TRIBUTE = 6  # an own creature
TARGET = 7  # a creature, support card or Boost of the side that the current step names
SPRING = 8  # an own support card, or one past the last to pass
DISCARD = 9  # a choice in hand
RECOVER = 10  # a choice in the discard area
REVIVE = 11  # a choice in the graveyard

# Verbs of actions.
END_TURN = 0
PLAY = 1  # subject: a choice in hand
ATTACK = 2  # subject: an own creature; target: an opposing one or THE_PLAYER
CHOOSE = 3  # subject: the index of the answer

# What a card needs in order to be played from hand, as bits.
A_SUMMON, A_CREATURE_SLOT, A_SUPPORT_SLOT, AN_ALLY, AN_ENEMY = (1 << bit for bit in range(5))

THE_PLAYER = MAX_SLOTS
NOBODY = -1
NO_BOUND = 1 << 62

# Types of task. A turn ability is dropped if its card has left play before it begins.
ABILITY, TURN_ABILITY, COMBAT, TRAP_ENDS = range(4)

MAX_STEPS_IN_TURN = 1_000
# Each waiting ability has a step to take, so a stack this deep is already past that limit.
MAX_TASKS = MAX_STEPS_IN_TURN + 8
_TASKS_FROM_ONE_STEP = 2 * MAX_SLOTS + 2


class Step(Record):
    """Its targets are those whose Attack, or Defense if `by_defense`, is from `low` to `high`."""

    verb: U8
    target: U8
    this_turn: bool
    by_defense: bool
    amount: I32
    defense: I32
    low: I64
    high: I64


class Card(Record):
    """The steps under trigger t are those from `starts[t]` up to `starts[t + 1]`."""

    type: U8
    events: U8  # A bit for each trigger that springs this Trap.
    has_aura: bool  # Buffs a group for as long as it is in play.
    needs: U8
    conditional: bool  # Needs more than `needs` can say.
    needs_candidates: bool
    attack: I16
    defense: I16
    tribute: I16
    graveyard_needed: I16
    most_life: I64
    starts: Annotated[Array[U8], len(Trigger) + 1]
    # What the scripted player expects of its abilities, in life (see `valuation`).
    play_worth: float
    lasting_worth: float
    parting_worth: float
    drain: I32  # Life that it costs its owner each turn.
    backing: I32  # Attack that it can add to another creature at once.
    burn: I32  # Damage that it deals when played.
    own_attack: I32  # What its abilities give `self`, with the keywords below.
    own_defense: I32
    guard: bool
    pierce: bool
    direct: bool
    gives_summon: bool
    answers: bool  # Takes on enemy cards, and so is worth holding for a good target.
    steps: Annotated[Array[Step], MAX_STEPS]


class Creature(Record):
    """Stats include every Weapon and buff, and may be negative. Keywords count their sources."""

    serial: I32
    kind: U8
    defending: bool
    spent: bool
    guard: U8
    pierce: U8
    direct: U8
    attack: I64
    defense: I64
    attack_this_turn: I32
    defense_this_turn: I32


class Support(Record):
    """A Spell, Trap, Weapon or Boost in play. `bearer` is a creature's serial, or NOBODY."""

    serial: I32
    bearer: I32
    kind: U8


class Player(Seat):
    creature_count: U8
    support_count: U8
    boost_count: U8
    trap_events: U8  # The `events` of all set Traps together.
    graveyard_creatures: U8
    failed_to_draw: bool
    turn_abilities: U8  # How many cards in play have one.
    lasting_summons: I32
    creatures: Annotated[Array[Creature], MAX_SLOTS]
    supports: Annotated[Array[Support], MAX_SLOTS]
    boost: Support
    graveyard: Hand
    discards: Hand
    # Fixed for the whole match from here on.
    typical_attack: float
    top_attack: float
    has_ambitions: bool  # Some card waits for a fuller graveyard or for less life.
    has_backing: bool
    cards: Annotated[Array[Card], MAX_KINDS]


class Task(Record):
    """Something waiting to happen. In a combat, `me` attacks `other`.

    In an ability, `source` is its card, `me` is what `self` means and `other` what `trigger` means.
    """

    type: U8
    owner: U8
    kind: U8
    step: U8
    end: U8
    source: I32
    me: I32
    other: I32


class Rules(Record):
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


class Fighter(Record):
    """A creature in an imagined attack: `power` is its Attack, or a blocker's stat that counts."""

    power: I64
    used: bool
    exposed: bool  # An attacker that pierces, or a blocker in attack position.
    special: bool  # An attacker with `direct`, or a blocker with `guard`.


class Mind(Record):
    """The scripted player's scratch space. Nothing in it outlives a decision."""

    graveyard_bonus: float
    life_bonus: float  # For bringing life down to `life_wanted`.
    life_wanted: I64
    newcomer: Creature
    hopeful: Creature
    weapon: Step
    attackers: Annotated[Array[Fighter], MAX_SLOTS + 1]
    blockers: Annotated[Array[Fighter], MAX_SLOTS]


class Game(Tabletop):
    on_turn: U8
    phase: U8
    question: U8
    positioned: U8
    arriving: U8  # The kind of the card being played, while its owner is asked about it.
    choices_left: U8  # Tributes or discards.
    event: U8  # The trigger that a Trap may answer, and the serial of what caused it.
    event_serial: I32
    trap_resolving: bool
    cancelled: bool
    eventful: bool  # Whether this turn has done anything that keeps off a stalemate.
    buffed_this_turn: bool
    quiet_turns: U8
    auras: U8
    summons_left: I32  # Not counting lasting ones, so it may be negative.
    steps_taken: I32
    last_serial: I32
    current: Task  # The step being taken.
    depth: I32
    rules: Rules
    unit: float  # A typical Attack, by which the scripted player scales its weights to a pool.
    tasks: Annotated[Array[Task], MAX_TASKS + _TASKS_FROM_ONE_STEP]
    players: Annotated[Array[Player], 2]
    shortlist: Annotated[Array[U8], MAX_KINDS + MAX_SLOTS]  # Scratch space for a random draw.
    mind: Mind


class Style(Record):
    """What the scripted player thinks things are worth, in points of life."""

    # A point of damage dealt, and more as it is a larger share of the opponent's life.
    damage: float
    damage_when_low: float
    # A point of own life, and more as the opposing board threatens it.
    life: float
    life_when_pressed: float
    # A creature: for being there (in typical Attacks), and for each point of its stats.
    body: float
    attack: float
    defense: float
    keyword: float
    ability: float
    # A card in hand, and a face-down card, in typical Attacks.
    card: float
    face_down: float
    # The share of a creature's worth that it costs its owner to have it bounced.
    bounce: float
    # What an answer must gain to be used, in typical creatures, and a Trap, in typical Attacks.
    hold_answer: float
    hold_trap: float
    # Choosing positions: the weight of being attacked, and the chance of a new attacker.
    caution: float
    newcomer: float
    # In typical creatures: the further risk of attack position when the enemy board could win.
    desperation: float
    # How much of a waiting card's worth goes to whatever meets its `requires`.
    ambition: float
    # The weight of what a card does for this turn's combat.
    tempo: float
    # An extra summon that can be used, in typical creatures.
    summon: float
    # In typical Attacks: an even trade, and standing in attack position.
    trade: float
    boldness: float
    # A card that the opponent discards, as a share of a card.
    discard: float
    # The share of the Attack that cards in hand could add which a position counts on.
    backing: float
    # A point of life lost each turn, at full life. It weighs more as life runs low.
    drain: float
    # The weight of abilities that fire on destruction.
    parting: float
    # How much a strong attacker is saved for later targets.
    thrift: float
