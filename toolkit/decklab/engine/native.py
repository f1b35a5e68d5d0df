"""Machine instructions that Python has no word for. `compiler` emits them in kernels."""

from decklab.engine.records import I32, Array, Record

LANES = 16


def copy_bytes(target: Record, source: Record, count: int) -> None:
    """Copy the first bytes of one record over another."""
    raise NotImplementedError("only kernels can copy records")


def count_below(keys: Array[I32], start: int, bound: int) -> int:
    """How many of the LANES keys from `start` are below a bound, compared all at once."""
    return sum(keys[start + lane] < bound for lane in range(LANES))


def lowest_bit(bits: int) -> int:
    """The position of the lowest set bit."""
    return (bits & -bits).bit_length() - 1
