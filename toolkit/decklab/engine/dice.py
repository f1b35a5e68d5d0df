"""Random streams: SplitMix64, which can jump to any game's stream without playing up to it."""

from decklab.jit.kernels import inline
from decklab.jit.records import U64, Record

_GOLDEN_GAMMA = 0x9E3779B97F4A7C15
_FIRST_MIXER = 0xBF58476D1CE4E5B9
_SECOND_MIXER = 0x94D049BB133111EB
# Machine code wraps at 64 bits by itself. Python has to be told.
_WORD = (1 << 64) - 1
_THROW_BITS = 32


class Dice(Record):
    """`first` to `third` are set by `look_ahead`, and are out of date after any `roll`."""

    state: U64
    first: int
    second: int
    third: int


@inline
def _scramble(number: U64) -> U64:
    mixed = (number ^ number >> 30) * _FIRST_MIXER & _WORD
    mixed = (mixed ^ mixed >> 27) * _SECOND_MIXER & _WORD
    return mixed ^ mixed >> 31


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
    """Make the throws that the next three rolls would have."""
    dice.first = top_bits(substream(dice.state, 0), _THROW_BITS)
    dice.second = top_bits(substream(dice.state, 1), _THROW_BITS)
    dice.third = top_bits(substream(dice.state, 2), _THROW_BITS)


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
