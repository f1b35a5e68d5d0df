"""The network: each feature adds a row of weights to a hidden layer, which gives one number.

It runs in whole numbers, so every processor gets the same result. It has four parts, and each
feature has a row in each. Two judge a position: for the player on turn, and for one who waits. The
other two weigh a move: by the table and the card that acts, and by the card that is acted on.
"""

from typing import Annotated

from decklab.engine.records.actions import Move, move_of
from decklab.jit.kernels import inline
from decklab.jit.native import add_lanes, clipped_dot, copy, power
from decklab.jit.records import I16, Array, List, Record

HIDDEN = 64
ONE = 256  # The whole number that stands for a weight of 1.
CEILING = 6  # The most that a hidden unit passes on.
PARTS = 4
ON_TURN, WAITING, ACTING, ACTED_ON = range(PARTS)
OUTPUTS = ACTING + len(Move)
"""One for each part that judges, and then one for each kind of move."""
MAX_FEATURES = (1 << 15) - 1
# Features past this many are dropped. Only tables far beyond the usual have so many.
MOST_HOLDING = 380
_MOST_LOG_ODDS, _EXP_STEPS = 12.0, 256

Row = Annotated[Array[I16], HIDDEN]
Features = Annotated[List[I16], MOST_HOLDING + 1]


class Sum(Record):
    row: Row


class Network(Record):
    """Each part's rows lie together, so that a processor's caches hold more of those in use."""

    outputs: Annotated[Array[Row], OUTPUTS]
    rows: Annotated[Array[Annotated[Array[Row], MAX_FEATURES]], PARTS]


@inline
def note(features: Features, feature: int) -> None:
    features[features.count] = feature
    features.count = min(features.count + 1, MOST_HOLDING)


@inline
def add_features(network: Network, features: Features, part: int, total: Sum) -> None:
    running = Sum()  # Nothing else can reach this one, so it stays in registers.
    copy(running, total)
    for feature in features:
        add_lanes(running.row, network.rows[part][feature])
    copy(total, running)


@inline
def output_for(action: int) -> int:
    return ACTING + move_of(action) - Move.DONE


@inline
def output_of(network: Network, total: Sum, output: int) -> int:
    """Log-odds, times ONE * ONE."""
    return clipped_dot(total.row, network.outputs[output], CEILING * ONE)


@inline
def odds_of(log_odds: float) -> float:
    """For log-odds from 0 up. Without `exp`, whose last digit differs between systems."""
    return power(1 + min(log_odds, _MOST_LOG_ODDS) / _EXP_STEPS, _EXP_STEPS)


@inline
def chance_of(log_odds: float) -> float:
    """The logistic curve."""
    odds = odds_of(abs(log_odds))
    return (odds if log_odds > 0 else 1.0) / (1 + odds)
