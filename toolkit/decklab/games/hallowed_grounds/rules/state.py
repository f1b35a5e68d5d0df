"""The records of a game of Hallowed Grounds, and its actions."""

from enum import IntEnum
from typing import Annotated

from decklab.engine.dice import Dice
from decklab.engine.state import (
    MAX_CARDS,
    MAX_DECK_CARDS,
    MAX_PLAYERS,
    BaseBoard,
    BasePlayer,
    BaseRules,
    Copies,
)
from decklab.engine.zones import BaseHand, Library
from decklab.jit.records import I16, I32, U8, Array, Bundle, List, Record, Shortcut

CASTLE_SITE = 0


class Type(IntEnum):
    """A site has its card's type, and becomes STRANDED when its Ground is lost."""

    CASTLE, GROUND, BRAVE, STRANDED = range(4)


class Ending(IntEnum):
    """In the order of the names in `game.py`."""

    CASTLE, DECK_OUT = range(2)


class Move(IntEnum):
    """Verbs. A card is named by its choice in hand, and a Brave by its index in `Board.ready`."""

    END_TURN = 0
    PLAY_GROUND = 1  # subject: the card
    RESCUE = 2  # subject: the card; target: the stranded site
    PLAY_BRAVE = 3  # subject: the card; target: the site
    MOVE = 4  # subject: the Brave; target: the site
    ATTACK_SITE = 5  # subject: the Brave; target: a site of the player `side`
    ATTACK_BRAVE = 6  # subject: the Brave; target: a Brave of the player `side`


class Rules(BaseRules):
    attacks_combine: bool
    ready_on_arrival: bool
    first_round_attacks: bool
    first_player_draws: bool
    castle_braves_attack: bool
    deploy_to_castle: bool
    target_sheltered_braves: bool
    capacity_counts_all: bool


class Card(Record):
    type: U8
    colour: I16
    attack: I16
    defense: I16
    cost: I16
    area: I16
    capacity: I16


class Setup(Record):
    rules: Rules
    castles: Annotated[Array[I16], MAX_PLAYERS]
    cards: Annotated[List[Card], MAX_CARDS]


class Wounds(Record):
    """The attacks on a target so far. Stamped with their turn, so that nothing needs clearing."""

    turn: I32
    total: I32


class Brave(Record):
    card: I16
    site: U8
    attack: I16
    defense: I16
    cost: I16
    wounds: Wounds


class Site(Record):
    """A Castle, a Ground or a stranded group, with running totals of the Braves on it.

    `room` is the Area left. A stranded group has no Area, so its room is minus its Braves' Costs.
    """

    type: U8
    braves: U8
    card: I16
    colour: I16
    room: I32
    guard: I32
    attack: I32
    wounds: Wounds


class Player(BasePlayer):
    """`life_lost` is what this turn's attacks have cost the Castle, while it has fresh wounds."""

    alive: bool
    ground_count: U8
    life_lost: I32
    ground_attack: I32  # Of all the Braves on Grounds.
    grounds: Copies
    sites: Annotated[List[Site], MAX_DECK_CARDS]
    braves: Annotated[List[Brave], MAX_DECK_CARDS]


class Board(BaseBoard):
    """`ready` lists the Braves that can still act this turn.

    `last_attack` is the turn's latest action if it was an attack whose target still stands.
    `peaceful_actions` counts the game's actions that were not attacks.
    """

    survivors: U8
    may_attack: bool
    last_attack: I32
    peaceful_actions: I32
    ready: Annotated[List[U8], MAX_DECK_CARDS]
    players: Annotated[Array[Player], MAX_PLAYERS]


class Position(Record):
    chance: Dice
    board: Board
    hands: Annotated[Array[BaseHand], MAX_PLAYERS]
    libraries: Annotated[Array[Library], MAX_PLAYERS]


class Public(Bundle):
    setup: Setup
    board: Board

    rules = Shortcut[Rules]("setup.rules")
    cards = Shortcut[List[Card]]("setup.cards")
    players = Shortcut[Array[Player]]("board.players")


class View(Public):
    hand: BaseHand


class Game(Public):
    position: Position

    hands = Shortcut[Array[BaseHand]]("position.hands")
    libraries = Shortcut[Array[Library]]("position.libraries")
