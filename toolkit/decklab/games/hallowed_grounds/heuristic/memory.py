"""What the scripted player knows besides the table: its style, the deck lists and its notes."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from decklab.engine.state import MAX_PLAYERS
from decklab.games.hallowed_grounds.heuristic.deck_lists import Census, Units, census_of, units_of
from decklab.jit.records import I32, Array, Record
from decklab.model.pool import Deck
from decklab.players.units import mean_points

_LEAST_COST = 0.25  # In points, since Braves may cost nothing.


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


class DeckAverages(Record):
    attack_per_area: float
    typical_attack: float


class Notes(Record):
    """Once there is no card to play and no lethal, attacks alone cannot change that.

    So neither is looked for again while the board's `peaceful_actions` is below `idle_until`.
    """

    idle_until: I32
    # The learned player's own: a turn with no lethal, and the Braves that it began with.
    no_lethal_turn: I32
    first_braves: I32


class Memory(Record):
    notes: Notes
    style: Style
    units: Units
    decks: Annotated[Array[DeckAverages], MAX_PLAYERS]


def new_memory(style: Mapping[str, float], decks: Sequence[Deck]) -> Memory:
    memory = Memory(style=Style(**style), units=units_of(decks))
    memory.decks[: len(decks)] = [_averages_of(census_of(deck), memory.units) for deck in decks]
    return memory


def _averages_of(deck: Census, units: Units) -> DeckAverages:
    attack = mean_points(deck.attacks, units.point) * units.point
    cost = max(_LEAST_COST, mean_points(deck.costs, units.area)) * units.area
    return DeckAverages(attack_per_area=attack / cost, typical_attack=attack)
