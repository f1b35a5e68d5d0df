"""The records of a game of Living Hell, its questions and its actions.

Cards in play are kept in the order they came. Each gets a `serial` on arrival, by which an ability
or a Weapon finds it again; a card that leaves and returns is a new card.
"""

from enum import IntEnum
from typing import Annotated

from decklab.engine.dice import Dice
from decklab.engine.state import MAX_CARDS, MAX_DECK_CARDS, BaseBoard, BasePlayer, Copies
from decklab.engine.zones import BaseHand, Heap, Library
from decklab.games.living_hell.effects.language import Keyword
from decklab.games.living_hell.rules.cards import FACE_DOWN, Card, Rules, Setup, Step
from decklab.games.living_hell.schema import MAX_SLOTS
from decklab.jit.kernels import inline
from decklab.jit.records import I8, I16, I32, I64, U8, Array, Bundle, List, Record, Shortcut

THE_PLAYER = MAX_SLOTS
NOBODY = -1
MAX_AMOUNT = 1_000_000

# After so many steps of a turn, cards and life are watched, and then life is checked before each.
WATCHED_TURN, LONG_TURN = 50, 100
# A turn that passes any of these is taken to be an endless loop.
MAX_STEPS_IN_TURN = 1_000
MAX_TASKS = MAX_STEPS_IN_TURN + 8
MAX_NOTES = 4_000
# What one step can add: every creature is destroyed, and every card in play notices each.
_ROOM_FOR_ONE_STEP = 2 * MAX_SLOTS * (4 * MAX_SLOTS + 6) + MAX_DECK_CARDS


class Ending(IntEnum):
    """In the order of the names in `game.py`."""

    LIFE, OUT_OF_CARDS, LAST_CREATURE, STALEMATE, UNFINISHED = range(5)


class Phase(IntEnum):
    POSITIONS, ACTIONS, CLEAN_UP = range(3)


class Question(IntEnum):
    """What a player is asked, each with what the index of its answer means."""

    NOTHING = 0
    GAME_OVER = 1
    ACTION = 2  # answered by any move but CHOOSE; all others by CHOOSE
    POSITION = 3  # 1 for defense; of the creature at `Board.positioned`
    ARRIVAL = 4  # 1 for defense; of the arriving creature
    MAY = 5  # 1 to decline
    BEARER = 6  # an own creature
    TRIBUTE = 7  # an own creature
    TARGET = 8  # a card in the area that the current step names; with both sides, own ones first
    SPRING = 9  # an own support card, or one past the last to pass
    DISCARD = 10  # a choice in hand
    CHOICE = 11  # one of the options of a `choose`
    RECOVER = 12  # these three: one of `Hand.offered`
    REVIVE = 13
    CARD = 14


class Move(IntEnum):
    """The verbs of actions."""

    END_TURN = 0
    PLAY = 1  # subject: a choice in hand
    ATTACK = 2  # subject: an own creature; target: an opposing one or THE_PLAYER
    CHOOSE = 3  # subject: the index of the answer
    ACTIVATE = 4  # subject: the slot of an own card; target: where the ability begins


class Discarding(IntEnum):
    BY_STEP, AS_COST, TO_HAND_LIMIT = range(3)


class TaskType(IntEnum):
    ABILITY = 0
    NOTICE = 1  # An ability that is dropped if its card has left play before it begins.
    OFFER = 2  # Its owner may spring a Trap on the event `step`, if it is no newer than `source`.
    TRAP_ENDS = 3
    # These wait while their event is answered, and can be cancelled.
    COMBAT = 4
    SPELL = 5


class Piece(Record):
    """A card in play. `text` is the card whose abilities it has: FACE_DOWN once it is silenced.

    `me` is the serial that `self` means on it: its own, or a Weapon's bearer's.
    """

    serial: I32
    me: I32
    counters: I32
    card: I16
    text: I16


class Creature(Piece):
    """Stats include every Weapon and buff, and may be negative. Keywords count their sources.

    The `given` and `varying` fields say how much of that came from `give` and from the `always`
    abilities that depend on how things stand.
    """

    attack: I64
    defense: I64
    side: U8
    defending: bool
    attacks: U8
    most_attacks: U8
    keywords: Annotated[Array[U8], len(Keyword)]
    goes_back_to: I8  # The side that has lent it for this turn, or NOBODY.
    keyword_bits: I16
    given: I16
    given_this_turn: I16
    attack_this_turn: I32
    defense_this_turn: I32
    varying_attack: I32
    varying_defense: I32
    varying_keywords: I16
    varied_by: I16


class Support(Piece):
    """A Spell, Trap, Weapon or Boost in play. `bearer` is a creature's serial, or NOBODY."""

    bearer: I32


class Lows(Record):
    """A player's `lowest` life in a watched turn, and how that has fallen since it became long."""

    lowest: I64
    fall: I64
    count: I32
    last_step: I32


class Player(BasePlayer):
    lows: Lows
    boost_count: U8
    token_count: U8
    trap_count: U8
    graveyard_creatures: U8
    failed_to_draw: bool
    lasting_summons: I32
    varying_summons: I32  # Among those.
    creatures: Annotated[List[Creature], MAX_SLOTS]
    supports: Annotated[List[Support], MAX_SLOTS]
    boost: Support
    graveyard: Heap
    discards: Heap


class Hand(BaseHand):
    """With all else that only its owner may look at.

    `traps[i]` is the Trap that is support card i, or FACE_DOWN if that is no Trap. `offered` are
    the cards that they are asked to choose among, with NOBODY for any that they may not.
    """

    trap_events: I32  # The `events` of all those Traps together.
    springable: U8  # A bit for each support card that could answer the present event.
    traps: Annotated[Array[I16], MAX_SLOTS]
    offered: Annotated[List[I16], MAX_CARDS]


class Task(Record):
    """Something waiting to happen. In a combat, `me` attacks `other`.

    In an ability, `source` is its card, `me` is what `self` means, and `other` what `trigger`
    means. `it` and `acted` label the marks on what the step before acted on, and this one. A step
    that brings in several cards has so many `left`.
    """

    type: U8
    owner: U8
    step: U8
    end: U8
    card: I16
    cancelled_by: I16
    cancelled: bool
    source: I32
    me: I32
    other: I32
    it: I32
    acted: I32
    left: I32


class Mark(Record):
    label: I32
    serial: I32


class Absent(Record):
    """A card that an ability may mention though it is out of play: as it was, and where it is."""

    serial: I32
    counters: I32
    card: I16
    side: U8
    zone: U8
    position: U8
    attack: I64
    defense: I64


class Board(BaseBoard):
    on_turn: U8
    phase: U8
    question: U8
    positioned: U8
    arriving: I16  # The card being played, while its owner is asked about it, or NOBODY.
    tributes_left: U8
    discards_left: U8
    discarding: U8
    event: U8  # The trigger that a Trap may answer, and the serial of what caused it.
    event_serial: I32
    eligible: I32  # A bit for each answer, when a target or a tribute is asked for.
    trap_resolving: bool
    eventful: bool  # Whether this turn has done anything that keeps off a stalemate.
    has_brief_changes: bool  # Something lasts only for this turn.
    varying: bool  # Some `always` ability depends on how things stand.
    quiet_turns: U8
    summons_left: I32  # Not counting lasting ones, so it may be negative.
    first_down: U8  # Of the players at 0 life or below, the one who has been there longer.
    steps_taken: I32
    looping: Annotated[List[I16], MAX_CARDS]  # The cards that have had a step in a watched turn.
    last_serial: I32
    current: Task  # The step being taken,
    worked_out: Step  # and if it has terms, a copy with their values.
    auras: Annotated[List[I16], 2 * (2 * MAX_SLOTS + 1)]  # For each: twice its card, plus its side.
    players: Annotated[Array[Player], 2]
    exiled: Copies
    marks: Annotated[List[Mark], MAX_NOTES + _ROOM_FOR_ONE_STEP]
    absent: Annotated[List[Absent], MAX_NOTES + _ROOM_FOR_ONE_STEP]
    tasks: Annotated[List[Task], MAX_TASKS + _ROOM_FOR_ONE_STEP]


class Position(Record):
    chance: Dice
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
    chance = Shortcut[Dice]("position.chance")


@inline
def view_of(game: Game, side: int) -> View:
    return View(game.setup, game.board, game.hands[side])


@inline
def step_at(game: Public, card: Card, index: int) -> Step:
    return game.setup.program[card.first + index]


@inline
def current_step(game: Public) -> Step:
    step = step_at(game, game.cards[game.board.current.card], game.board.current.step)
    return game.board.worked_out if step.first_term < step.end_term else step


@inline
def next_serial(board: Board) -> int:
    board.last_serial += 1
    return board.last_serial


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
def support_card(game: Game, side: int, index: int) -> int:
    """The number of a support card, face up or not."""
    shown = game.players[side].supports[index].card
    return game.hands[side].traps[index] if shown == FACE_DOWN else shown
