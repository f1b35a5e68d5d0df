"""The network: each feature adds a row of weights to a hidden layer, which gives one number.

It runs in whole numbers, so every processor gets the same result. Each feature has two rows. A
network that judges positions has one for the player on turn, and one for those who wait. A network
that weighs moves has one for the table and the card that acts, and one for the card acted on.
"""

from typing import Annotated

from decklab.jit.kernels import inline
from decklab.jit.native import add_lanes, clipped_dot
from decklab.jit.records import I16, Array, List, Record
from decklab.players.general.points import Points

HIDDEN = 64
ONE = 256  # The whole number that stands for a weight of 1.
CEILING = 6  # The most that a hidden unit passes on.
HALVES = 2
ACTING, ACTED_ON = range(HALVES)
MAX_FEATURES = (1 << 15) - 1
# Features past this many are dropped. Only tables far beyond the usual have so many.
MOST_HOLDING = 380

Row = Annotated[Array[I16], HIDDEN]
Features = Annotated[List[I16], MOST_HOLDING + 1]


class Sum(Record):
    row: Row


class Network(Record):
    """Feature f has the row HALVES * f + half."""

    points: Points
    outputs: Annotated[Array[Row], HALVES]
    rows: Annotated[Array[Row], HALVES * MAX_FEATURES]


@inline
def note(features: Features, feature: int) -> None:
    features[features.count] = feature
    features.count = min(features.count + 1, MOST_HOLDING)


@inline
def add_features(network: Network, features: Features, half: int, total: Sum) -> None:
    for feature in features:
        add_lanes(total.row, network.rows[HALVES * feature + half])


@inline
def output_of(network: Network, total: Sum, half: int) -> int:
    """Log-odds, times ONE * ONE."""
    return clipped_dot(total.row, network.outputs[half], CEILING * ONE)
