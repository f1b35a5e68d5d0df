"""Fits a network to examples, by gradient descent in floating point.

It takes one example at a time, in a given order, and uses only arithmetic that every processor
rounds alike. The same examples therefore give the same weights.
"""

from typing import Annotated

from decklab.jit.kernels import entry, kernel
from decklab.jit.native import add_scaled
from decklab.jit.records import F32, I32, U8, Array, Record
from decklab.players.general.network import CEILING, HALVES, HIDDEN, MAX_FEATURES, Features
from decklab.players.learned.network import chance_of

# The outputs see every example, so they take smaller steps than a feature does.
_OUTPUT_STEP = 0.1

_Row = Annotated[Array[F32], HIDDEN]


class Example(Record):
    """A position as one `side` saw it. They `strayed` if a random move came before their next."""

    target: float
    side: U8
    half: U8
    strayed: bool
    features: Features


class Trainee(Record):
    """A network in floating point, and which of its rows it has learned anything about."""

    outputs: Annotated[Array[_Row], HALVES]
    rows: Annotated[Array[_Row], HALVES * MAX_FEATURES]
    has_met: Annotated[Array[bool], HALVES * MAX_FEATURES]
    rate: float


class _Layer(Record):
    units: _Row


@kernel
def _learn(trainee: Trainee, example: Example) -> None:
    hidden, slopes, output = _Layer().units, _Layer().units, trainee.outputs[example.half]
    for feature in example.features:
        add_scaled(hidden, trainee.rows[HALVES * feature + example.half], 1.0)
        trainee.has_met[HALVES * feature + example.half] = True
    total = 0.0
    for unit in range(HIDDEN):
        value = hidden[unit]
        slopes[unit] = output[unit] * ((value > 0) & (value < CEILING))
        hidden[unit] = value = max(0.0, min(value, CEILING))
        total += value * output[unit]
    error = example.target - chance_of(total)
    add_scaled(output, hidden, error * trainee.rate * _OUTPUT_STEP)
    for feature in example.features:
        add_scaled(trainee.rows[HALVES * feature + example.half], slopes, error * trainee.rate)


@entry
def fit(trainee: Trainee, examples: Array[Example], order: Array[I32], count: int) -> None:
    for index in range(count):
        _learn(trainee, examples[order[index]])
