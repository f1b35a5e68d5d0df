"""Random streams: SplitMix64, which can jump to any game's stream without playing up to it."""

from typing import Annotated

from decklab.jit.kernels import inline
from decklab.jit.native import count_up, mix_lanes
from decklab.jit.records import U64, Array, Record

_GOLDEN_GAMMA = 0x9E3779B97F4A7C15
_FIRST_MIXER = 0xBF58476D1CE4E5B9
_SECOND_MIXER = 0x94D049BB133111EB
_FIRST_SHIFT, _SECOND_SHIFT, _LAST_SHIFT = 30, 27, 31
# Machine code wraps at 64 bits by itself. Python has to be told.
_WORD = (1 << 64) - 1
_THROW_BITS = 32
_LANES = 4  # One vector of them.


class Dice(Record):
    """`coming` are the next few numbers, if `look_ahead` has been called since the last `roll`."""

    state: U64
    coming: Annotated[Array[U64], _LANES]


@inline
def _scramble(number: U64) -> U64:
    mixed = (number ^ number >> _FIRST_SHIFT) * _FIRST_MIXER & _WORD
    mixed = (mixed ^ mixed >> _SECOND_SHIFT) * _SECOND_MIXER & _WORD
    return mixed ^ mixed >> _LAST_SHIFT


@inline
def substream(stream: U64, index: U64) -> U64:
    """The start of a stream that is independent of its parent and of every other index's."""
    return _scramble((stream + index * _GOLDEN_GAMMA + _GOLDEN_GAMMA) & _WORD)


@inline
def _state_after(state: U64, throws: U64) -> U64:
    return (state + throws * _GOLDEN_GAMMA) & _WORD


@inline
def random_bits(dice: Dice) -> U64:
    dice.state = _state_after(dice.state, 1)
    return _scramble(dice.state)


@inline
def top_bits(bits: U64, count: int) -> int:
    return bits >> (64 - count)


@inline
def side_up(throw: int, sides: int) -> int:
    """A number from 0 to `sides` - 1, uniform to within `sides` parts in four billion."""
    return throw * sides >> _THROW_BITS


@inline
def roll(dice: Dice, sides: int) -> int:
    return side_up(top_bits(random_bits(dice), _THROW_BITS), sides)


# The same stream, for a loop that branches on its rolls. A throw takes some twenty cycles to make.
# With it made in advance, the processor learns that much sooner that it has guessed a branch wrong.


@inline
def look_ahead(dice: Dice) -> None:
    """As `_scramble` does, for the next few states at once."""
    count_up(dice.coming, _state_after(dice.state, 1), _GOLDEN_GAMMA)
    mix_lanes(dice.coming, _FIRST_SHIFT, _FIRST_MIXER)
    mix_lanes(dice.coming, _SECOND_SHIFT, _SECOND_MIXER)
    mix_lanes(dice.coming, _LAST_SHIFT, 1)


@inline
def coming_throw(dice: Dice, later: int) -> int:
    return top_bits(dice.coming[later], _THROW_BITS)


@inline
def move_on(dice: Dice, throws: int) -> None:
    """Use up some throws, and look ahead again."""
    dice.state = _state_after(dice.state, throws)
    look_ahead(dice)


@inline
def skip_to_highest(dice: Dice, sides: int, stride: int) -> None:
    """Move on by `stride` throws at a time, until the first has the highest side up."""
    throws = 0
    while side_up(top_bits(substream(dice.state, throws), _THROW_BITS), sides) < sides - 1:
        throws += stride
    move_on(dice, throws)
