"""Random streams: SplitMix64, which can jump to any game's stream without playing up to it."""

import numpy as np

from decklab.engine.compiling import inline
from decklab.engine.records import U64, Record

_GOLDEN_GAMMA = np.uint64(0x9E3779B97F4A7C15)
_FIRST_MIXER = np.uint64(0xBF58476D1CE4E5B9)
_SECOND_MIXER = np.uint64(0x94D049BB133111EB)


class Dice(Record):
    state: U64


@inline
def scramble(number: U64) -> U64:
    mixed = (np.uint64(number) ^ (np.uint64(number) >> np.uint64(30))) * _FIRST_MIXER
    mixed = (mixed ^ (mixed >> np.uint64(27))) * _SECOND_MIXER
    return mixed ^ (mixed >> np.uint64(31))  # type: ignore[return-value]


@inline
def substream(stream: U64, index: U64) -> U64:
    """The start of a stream that is independent of its parent and of every other index's."""
    return scramble(stream + (index + np.uint64(1)) * _GOLDEN_GAMMA)  # type: ignore[arg-type]


@inline
def random_bits(dice: Dice) -> U64:
    dice.state += _GOLDEN_GAMMA  # type: ignore[assignment]
    return scramble(dice.state)


@inline
def roll(dice: Dice, sides: int) -> int:
    """A number from 0 to `sides` - 1, uniform to within `sides` parts in four billion."""
    return (int(np.int64(random_bits(dice) >> np.uint64(32))) * sides) >> 32
