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
    state: U64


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
def random_bits(dice: Dice) -> U64:
    dice.state = (dice.state + _GOLDEN_GAMMA) & _WORD
    return _scramble(dice.state)


@inline
def top_bits(bits: U64, count: int) -> int:
    return bits >> (64 - count)


@inline
def roll(dice: Dice, sides: int) -> int:
    """A number from 0 to `sides` - 1, uniform to within `sides` parts in four billion."""
    return top_bits(random_bits(dice), _THROW_BITS) * sides >> _THROW_BITS


@inline
def roll_at_once(dice: Dice, sides: int) -> int:
    """The same, for dice that began as a `substream`. Only the next roll waits for the mixing."""
    bits, dice.state = dice.state, substream(dice.state, 0)
    return top_bits(bits, _THROW_BITS) * sides >> _THROW_BITS
