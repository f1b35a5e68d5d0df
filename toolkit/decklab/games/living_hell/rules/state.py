"""The records of a game of Living Hell, its questions and its actions.

Cards in play are kept in the order they were played. Each gets a `serial` on arrival, by which an
ability or a Weapon finds it again; a card that leaves and returns is a new card.
"""

from enum import IntEnum
from typing import Annotated

from decklab.engine.state import MAX_DECK_CARDS, BaseBoard, BasePlayer, BaseRules
from decklab.engine.zones import BaseHand, Heap, Library
from decklab.games.living_hell.effects.language import MAX_STEPS, Trigger
from decklab.games.living_hell.schema import MAX_SLOTS
from decklab.jit.kernels import inline
from decklab.jit.records import I16, I32, I64, U8, Array, Bundle, List, Record, Shortcut

THE_PLAYER = MAX_SLOTS
NOBODY = -1
NO_BOUND = 1 << 62
# The number of a blank card, which is all that the board shows of a set Trap.
FACE_DOWN = 2 * MAX_DECK_CARDS

MAX_STEPS_IN_TURN = 1_000
# Each waiting ability has a step to take, so a stack this deep is already past that limit.
MAX_TASKS = MAX_STEPS_IN_TURN + 8
_TASKS_FROM_ONE_STEP = 2 * MAX_SLOTS + 2


class Type(IntEnum):
    """An Elite is a creature, and a Spell is instant or lasting."""

    CREATURE, INSTANT, BOOST, LASTING_SPELL, TRAP, WEAPON = range(6)


class Ending(IntEnum):
    """In the order of the names in `game.py`."""

    LIFE, OUT_OF_CARDS, LAST_CREATURE, STALEMATE, UNFINISHED = range(5)


class Phase(IntEnum):
    POSITIONS, ACTIONS, CLEAN_UP = range(3)


class Question(IntEnum):
    """What a player is asked, each with what the index of its answer means."""

    NOTHING = 0
    GAME_OVER = 1
    ACTION = 2  # answered by END_TURN, PLAY or ATTACK; all others by CHOOSE
    POSITION = 3  # 1 for defense; of the creature at `Board.positioned`
    ARRIVAL = 4  # 1 for defense; of the arriving creature
    BEARER = 5  # an own creature
    TRIBUTE = 6  # an own creature
    TARGET = 7  # a creature, support card or Boost of the side that the current step names
    SPRING = 8  # an own support card, or one past the last to pass
    DISCARD = 9  # a choice in hand
    RECOVER = 10  # a choice in the discard area
    REVIVE = 11  # a choice in the graveyard


class Move(IntEnum):
    """The verbs of actions."""

    END_TURN = 0
    PLAY = 1  # subject: a choice in hand
    ATTACK = 2  # subject: an own creature; target: an opposing one or THE_PLAYER
    CHOOSE = 3  # subject: the index of the answer


class Need(IntEnum):
    """What a card needs in order to be played from hand, as bits."""

    SUMMON, CREATURE_SLOT, SUPPORT_SLOT, ALLY, ENEMY = 1, 2, 4, 8, 16


class TaskType(IntEnum):
    """A turn ability is dropped if its card has left play before it begins."""

    ABILITY, TURN_ABILITY, COMBAT, TRAP_ENDS = range(4)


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

    number: I16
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
    steps: Annotated[Array[Step], MAX_STEPS]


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
    rules: Rules
    cards: Annotated[List[Card], FACE_DOWN + 1]


class Creature(Record):
    """Stats include every Weapon and buff, and may be negative. Keywords count their sources."""

    serial: I32
    card: I16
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
    card: I16


class Player(BasePlayer):
    boost_count: U8
    graveyard_creatures: U8
    failed_to_draw: bool
    turn_abilities: U8  # How many cards in play have one.
    lasting_summons: I32
    creatures: Annotated[List[Creature], MAX_SLOTS]
    supports: Annotated[List[Support], MAX_SLOTS]
    boost: Support
    graveyard: Heap
    discards: Heap


class Hand(BaseHand):
    """With the set Traps, which only their owner may look at.

    `traps[i]` is the Trap that is support card i, or FACE_DOWN if that is no Trap.
    """

    trap_events: U8  # The `events` of all of them together.
    traps: Annotated[Array[I16], MAX_SLOTS]


class Task(Record):
    """Something waiting to happen. In a combat, `me` attacks `other`.

    In an ability, `source` is its card, `me` is what `self` means and `other` what `trigger` means.
    """

    type: U8
    owner: U8
    step: U8
    end: U8
    card: I16
    source: I32
    me: I32
    other: I32


class Board(BaseBoard):
    on_turn: U8
    phase: U8
    question: U8
    positioned: U8
    arriving: I16  # The card being played, while its owner is asked about it.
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
    players: Annotated[Array[Player], 2]
    tasks: Annotated[List[Task], MAX_TASKS + _TASKS_FROM_ONE_STEP]


class Position(Record):
    board: Board
    hands: Annotated[Array[Hand], 2]
    libraries: Annotated[Array[Library], 2]


class Public(Bundle):
    setup: Setup
    board: Board

    rules = Shortcut[Rules]("setup.rules")
    cards = Shortcut[List[Card]]("setup.cards")
    players = Shortcut[Array[Player]]("board.players")


class View(Public):
    hand: Hand


class Game(Public):
    position: Position

    hands = Shortcut[Array[Hand]]("position.hands")
    libraries = Shortcut[Array[Library]]("position.libraries")


@inline
def player_to_move(game: Public) -> Player:
    return game.players[game.board.to_move]


@inline
def opponent(game: Public) -> Player:
    """Of the player to move."""
    return game.players[1 - game.board.to_move]


@inline
def player_on_turn(game: Public) -> Player:
    """Who is also the player to move, unless the other has been asked a question."""
    return game.players[game.board.on_turn]


@inline
def player_off_turn(game: Public) -> Player:
    return game.players[1 - game.board.on_turn]


@inline
def support_card(game: Game, owner: int, index: int) -> int:
    """The number of a support card, face up or not."""
    shown = game.players[owner].supports[index].card
    return game.hands[owner].traps[index] if shown == FACE_DOWN else shown
