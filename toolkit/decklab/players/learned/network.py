"""The network: each feature adds a row of weights to a hidden layer, which gives one number.

It runs in whole numbers, so every processor gets the same result.
"""

from typing import Annotated

from decklab.jit.kernels import inline
from decklab.jit.native import add_lanes, clipped_dot, power
from decklab.jit.records import I16, Array, Record
from decklab.players.learned.features import MAX_FEATURES, Features

HIDDEN = 128
ONE = 256  # The whole number that stands for a weight of 1.
CEILING = 6  # The most that a hidden unit passes on.
MOST_LOG_ODDS = 12.0
# One output for the player whose turn begins, and one for the players who wait.
OUTPUTS = 2

_EXP_STEPS = 256

Row = Annotated[Array[I16], HIDDEN]


class Network(Record):
    outputs: Annotated[Array[Row], OUTPUTS]
    rows: Annotated[Array[Row], MAX_FEATURES]


class Layer(Record):
    units: Row


@inline
def add_features(network: Network, features: Features, hidden: Row) -> None:
    for feature in features.holding:
        add_lanes(hidden, network.rows[feature])


@inline
def log_odds(network: Network, hidden: Row, output: int) -> float:
    """Of winning."""
    return clipped_dot(hidden, network.outputs[output], CEILING * ONE) / (ONE * ONE)


@inline
def odds_of(log_odds: float) -> float:
    """For log-odds from 0 up. Without `exp`, whose last digit differs between systems."""
    return power(1 + min(log_odds, MOST_LOG_ODDS) / _EXP_STEPS, _EXP_STEPS)


@inline
def chance_of(log_odds: float) -> float:
    """The logistic curve."""
    odds = odds_of(abs(log_odds))
    return (odds if log_odds > 0 else 1.0) / (1 + odds)
