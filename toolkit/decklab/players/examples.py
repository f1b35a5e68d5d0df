"""What is written down of some games, for a network to be fitted to."""

from typing import Annotated

from decklab.jit.kernels import inline
from decklab.jit.native import clear
from decklab.jit.records import I16, I32, I64, U8, List, Record
from decklab.players.network import MOST_HOLDING, PARTS, Features

MOST_EXAMPLES, _MOST_ROWS = 1 << 15, 1 << 20
MOST_MOVES = 6
"""Of one choice, that are written down."""


class Example(Record):
    """A position as one `side` saw it, or a move. Its rows lie from `first` to `end`.

    Its `target` is a chance of winning, unless it is a choice: then its `moves` follow. The side
    `strayed` if it did not follow its plan to its next position.
    """

    target: float
    first: I32
    end: I32
    turn: I32
    moves: I16
    side: U8
    output: U8
    strayed: bool


class Examples(Record):
    """`positions` says which of the `listed` are not moves. `tried` measures the work."""

    tried: I64
    positions: Annotated[List[I32], MOST_EXAMPLES]
    listed: Annotated[List[Example], MOST_EXAMPLES]
    rows: Annotated[List[I32], _MOST_ROWS]


@inline
def has_room(examples: Examples) -> bool:
    """For all that one decision can give."""
    return (
        examples.listed.count + MOST_MOVES < MOST_EXAMPLES
        and examples.rows.count + 3 * (MOST_MOVES + 1) * MOST_HOLDING < _MOST_ROWS
    )


@inline
def add_example(examples: Examples, is_position: bool) -> Example:
    example = examples.listed[examples.listed.count]
    clear(example)
    example.first = example.end = examples.rows.count
    examples.positions[examples.positions.count] = examples.listed.count
    examples.positions.count += is_position
    examples.listed.count += 1
    return example


@inline
def add_rows(examples: Examples, features: Features, part: int) -> None:
    """To the last example."""
    rows, first = examples.rows, examples.rows.count
    for index in range(features.count):
        rows[first + index] = PARTS * features[index] + part
    examples.listed[examples.listed.count - 1].end = rows.count = first + features.count
