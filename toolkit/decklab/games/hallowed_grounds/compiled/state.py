"""The records of a game of Hallowed Grounds, and its actions."""

from typing import Annotated

from decklab.engine.records import I16, I32, U8, Array, Record
from decklab.engine.tabletop import MAX_KINDS, MAX_PLAYERS, Seat, Tabletop

# Card types. A site has its card's type, and becomes STRANDED when its Ground is lost.
CASTLE, GROUND, BRAVE, STRANDED = range(4)
CASTLE_SITE = 0

# Endings, in the order of the names in `game.py`.
CASTLE_FELL, DECKED_OUT = range(2)

# Verbs. A card is named by its choice in hand, an acting Brave by its index in `Game.ready`.
END_TURN = 0
PLAY_GROUND = 1  # subject: the card
RESCUE = 2  # subject: the card; target: the stranded site
PLAY_BRAVE = 3  # subject: the card; target: the site
MOVE = 4  # subject: the Brave; target: the site
ATTACK_SITE = 5  # subject: the Brave; target: a site of the player `side`
ATTACK_BRAVE = 6  # subject: the Brave; target: a Brave of the player `side`


class Card(Record):
    type: U8
    colour: U8
    attack: I16
    defense: I16
    cost: I16
    area: I16
    capacity: I16


class Wounds(Record):
    """The attacks on a target so far. Stamped with their turn, so that nothing needs clearing."""

    turn: I32
    total: I32


class Brave(Record):
    kind: U8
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
    kind: U8
    colour: U8
    braves: U8
    room: I32
    guard: I32
    attack: I32
    wounds: Wounds


class Player(Seat):
    """`life_lost` is what this turn's attacks have cost the Castle, while it has fresh wounds."""

    alive: bool
    life_lost: I32
    ground_attack: I32  # Of all the Braves on Grounds.
    site_count: U8
    brave_count: U8
    ground_count: U8
    in_play: Annotated[Array[U8], MAX_KINDS]
    sites: Annotated[Array[Site], MAX_KINDS]
    braves: Annotated[Array[Brave], MAX_KINDS]
    # Fixed for the whole match from here on.
    castle: U8
    attack_per_area: float
    typical_attack: float
    cards: Annotated[Array[Card], MAX_KINDS]


class Rules(Record):
    attacks_combine: bool
    ready_on_arrival: bool
    first_round_attacks: bool
    first_player_draws: bool
    castle_braves_attack: bool
    deploy_to_castle: bool
    target_sheltered_braves: bool
    capacity_counts_all: bool


class Packing(Record):
    """Scratch space for working out which Braves in hand fit on which Grounds."""

    count: I32
    choices: Annotated[Array[U8], MAX_KINDS]
    sites: Annotated[Array[I16], MAX_KINDS]
    attack_left: Annotated[Array[I32], MAX_KINDS]
    rooms: Annotated[Array[I32], MAX_KINDS]


class Game(Tabletop):
    """`ready` lists the Braves that can still act this turn.

    `last_attack` is the turn's latest action if it was an attack whose target still stands.
    """

    survivors: U8
    may_attack: bool
    last_attack: I32
    # The scripted player has found no card to play and no lethal. Attacks alone cannot change that.
    hand_is_idle: bool
    ready_count: U8
    ready: Annotated[Array[U8], MAX_KINDS]
    rules: Rules
    players: Annotated[Array[Player], MAX_PLAYERS]
    packing: Packing


class Style(Record):
    """What the scripted player thinks things are worth, in points of an enemy Brave's Attack."""

    # A point of damage to a Castle; more the faster it is falling, less the faster ours is.
    life: float
    life_when_winning: float
    life_when_losing: float
    life_when_ahead: float
    # An enemy Brave, for each point of Defense: in the field and in a Castle.
    field_defense: float
    castle_defense: float
    # The share of its Attack that a Brave keeps when it is stranded.
    stranded: float
    # The share of a Brave's worth that its owner makes good from a full hand.
    replaceable: float
    # A Ground, for each point of the Attack it could hold, and more if its owner has cards waiting.
    ground: float
    ground_when_wanted: float
    # Typical Braves that an opponent is feared to add: from their draw, and from each card in hand.
    # A hand that has had room on its Grounds holds few Braves, and one that has not holds many.
    unseen_draw: float
    unseen_with_room: float
    unseen_without_room: float
    # How much of that is guarded against as if it were certain.
    wariness: float
    # Facing an empty board, the first to commit is the first to be cut down. Hold back for up to so
    # many rounds, unless the hand could take this share of an opponent's life.
    patience: float
    worth_committing: float
    # Choosing Braves to play: the worth of their Defense, and how much their Cost counts against.
    own_defense: float
    thrift: float
    # Braves in hand with no Ground go into the Castle above this threat, or beyond this many.
    guard_threat: float
    reserve: float
    # With three players: how much more a target is worth for belonging to the stronger opponent.
    leader: float
