"""A worker's scratch memory, made once for a batch so that no game allocates."""

from typing import Annotated

from decklab.engine.actions import Actions
from decklab.engine.dice import Dice
from decklab.engine.outcomes import CardFacts
from decklab.engine.records import I8, I32, I64, Array, Record
from decklab.engine.tabletop import MAX_KINDS, MAX_PLAYERS

MAX_CANDIDATES = 32


class Notes(Record):
    """What a detailed run remembers about a player until the game's result is known."""

    deficit: I64
    opening: Annotated[Array[I8], MAX_KINDS]


class Candidate(Record):
    """A move under search: its gains over the scripted move, summed across the deals tried."""

    action: I32
    gain: float
    gain_squared: float


class Workspace(Record):
    """`stopped` is set from another thread, to abandon the batch."""

    stopped: bool
    detailed: bool
    notes: Annotated[Array[Notes], MAX_PLAYERS]
    facts: Annotated[Array[CardFacts], MAX_PLAYERS * MAX_KINDS]
    dice: Dice
    candidates: Annotated[Array[Candidate], MAX_CANDIDATES]
    actions: Actions
