"""Fits a network to examples, by gradient descent in floating point.

It takes one position at a time, in a given order, and uses only arithmetic that every processor
rounds alike. The same examples therefore give the same weights.
"""

from typing import Annotated

from decklab.jit.kernels import entry, inline, kernel
from decklab.jit.native import add_scaled, copy
from decklab.jit.records import F32, I32, I64, Array, Record
from decklab.players.examples import MOST_EXAMPLES, MOST_MOVES, Example, Examples
from decklab.players.network import (
    CEILING,
    HIDDEN,
    MAX_FEATURES,
    OUTPUTS,
    PARTS,
    chance_of,
    odds_of,
)

# The outputs see every example, so they take smaller steps than a feature does.
_OUTPUT_STEP = 0.25
# A move gains odds by how much better it is than the player's mean. One that the player never makes
# would gain none, so the best also gains by what the player loses without it.
_BY_GAIN, _BY_LOSS, _MOST_GAP = 16, 4, 0.25
# A move whose error is less than this is not worth a step.
_NEGLIGIBLE = 0.003
_STRIPS = 8

_Row = Annotated[Array[F32], HIDDEN]


class Trainee(Record):
    """A network in floating point. Each row has had some `visits`, which set its stride."""

    outputs: Annotated[Array[_Row], OUTPUTS]
    rows: Annotated[Array[_Row], PARTS * MAX_FEATURES]
    visits: Annotated[Array[I64], PARTS * MAX_FEATURES]
    strides: Annotated[Array[F32], PARTS * MAX_FEATURES]
    rate: float


class _Layer(Record):
    """Hidden units, how the result changes with what each is given, and that result."""

    units: _Row
    slopes: _Row
    result: float


class _Layers(Record):
    moves: Annotated[Array[_Layer], MOST_MOVES]


class _Products(Record):
    each: _Row


@inline
def _add_up(trainee: Trainee, examples: Examples, example: Example, layer: _Layer) -> None:
    for at in range(example.first, example.end):
        add_scaled(layer.units, trainee.rows[examples.rows[at]], 1.0)


@kernel
def _activate(layer: _Layer, output: _Row) -> None:
    products, width = _Products().each, HIDDEN // _STRIPS
    for unit in range(HIDDEN):
        value = layer.units[unit]
        layer.slopes[unit] = output[unit] * ((value > 0) & (value < CEILING))
        layer.units[unit] = value = max(0.0, min(value, CEILING))
        products[unit] = value * output[unit]
    # In strips, so that the order of the sum is fixed and yet suits vector instructions.
    for strip in range(1, _STRIPS):
        for unit in range(width):
            products[unit] += products[strip * width + unit]
    layer.result = 0.0
    for unit in range(width):
        layer.result += products[unit]


@inline
def _step(
    trainee: Trainee, examples: Examples, example: Example, slopes: _Row, size: float
) -> None:
    for at in range(example.first, example.end):
        row = examples.rows[at]
        add_scaled(trainee.rows[row], slopes, size * trainee.strides[row])
        trainee.visits[row] += 1


@kernel
def _learn_chance(trainee: Trainee, examples: Examples, example: Example) -> None:
    layer, output = _Layer(), trainee.outputs[example.output]
    _add_up(trainee, examples, example, layer)
    _activate(layer, output)
    size = (example.target - chance_of(layer.result)) * trainee.rate
    add_scaled(output, layer.units, size * _OUTPUT_STEP)
    _step(trainee, examples, example, layer.slopes, size)


@inline
def _weigh_moves(trainee: Trainee, examples: Examples, index: int, layers: _Layers) -> None:
    """Each one's result becomes the share of the time that it is taken, by its odds."""
    table, position, most, total = _Layer(), examples.listed[index], -1e9, 0.0
    _add_up(trainee, examples, position, table)
    for move in range(position.moves):
        layer, example = layers.moves[move], examples.listed[index + 1 + move]
        copy(layer, table)
        _add_up(trainee, examples, example, layer)
        _activate(layer, trainee.outputs[example.output])
        most = max(most, layer.result)
    for move in range(position.moves):
        layers.moves[move].result = 1 / odds_of(most - layers.moves[move].result)
        total += layers.moves[move].result
    for move in range(position.moves):
        layers.moves[move].result /= total


@kernel
def _learn_choice(trainee: Trainee, examples: Examples, index: int, layers: _Layers) -> None:
    """Moves that come to the same thing teach nothing, and a blunder teaches most."""
    table, position, best, top, mean = _Layer(), examples.listed[index], 0, 0.0, 0.0
    _weigh_moves(trainee, examples, index, layers)
    for move in range(position.moves):
        chance = examples.listed[index + 1 + move].target
        best, top = move if chance > top else best, max(top, chance)
        mean += chance * layers.moves[move].result
    for move in range(position.moves):
        layer, example = layers.moves[move], examples.listed[index + 1 + move]
        error = _BY_GAIN * layer.result * max(-_MOST_GAP, min(example.target - mean, _MOST_GAP))
        error += _BY_LOSS * ((move == best) - layer.result) * min(top - mean, _MOST_GAP)
        if abs(error) > _NEGLIGIBLE:
            size = error * trainee.rate
            add_scaled(trainee.outputs[example.output], layer.units, size * _OUTPUT_STEP)
            add_scaled(table.slopes, layer.slopes, error)
            _step(trainee, examples, example, layer.slopes, size)
    _step(trainee, examples, position, table.slopes, trainee.rate)


@entry
def fit(trainee: Trainee, lessons: Array[Examples], order: Array[I32], count: int) -> None:
    """Each of the `order` is a lesson's number times MOST_EXAMPLES, plus an index in it."""
    layers = _Layers()
    for at in range(count):
        examples, index = lessons[order[at] // MOST_EXAMPLES], order[at] % MOST_EXAMPLES
        if examples.listed[index].moves:
            _learn_choice(trainee, examples, index, layers)
        else:
            _learn_chance(trainee, examples, examples.listed[index])
