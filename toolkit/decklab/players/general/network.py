"""The network: each feature adds a row of weights to a hidden layer, which gives one number.

It runs in whole numbers, so every processor gets the same result. It has one half for the player on
turn, and one for those who wait.
"""

from typing import Annotated

from decklab.jit.records import I16, Array, List, Record
from decklab.players.general.points import Points

HIDDEN = 64
ONE = 256  # The whole number that stands for a weight of 1.
CEILING = 6  # The most that a hidden unit passes on.
HALVES = 2
MAX_FEATURES = (1 << 15) - 1
# Features past this many are dropped. Only tables far beyond the usual have so many.
MOST_HOLDING = 380

Row = Annotated[Array[I16], HIDDEN]
Features = Annotated[List[I16], MOST_HOLDING + 1]


class Network(Record):
    """Feature f has the row HALVES * f + half."""

    points: Points
    outputs: Annotated[Array[Row], HALVES]
    rows: Annotated[Array[Row], HALVES * MAX_FEATURES]
