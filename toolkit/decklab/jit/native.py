"""What kernels cannot say for themselves. In machine code, `compiler` stands in for these."""

import ctypes
from typing import Any

from decklab.jit.kernels import kernel
from decklab.jit.records import I32, Array

LANES = 16


def clear(record: Any) -> None:
    """Make a record blank."""
    ctypes.memset(ctypes.byref(record), 0, ctypes.sizeof(record))


def copy(target: Any, source: Any) -> None:
    """Copy one record over another."""
    ctypes.memmove(ctypes.byref(target), ctypes.byref(source), ctypes.sizeof(source))


def count_below(keys: Array[I32], start: int, bound: int) -> int:
    """How many of the LANES keys from `start` are below a bound, compared all at once."""
    return sum(keys[start + lane] < bound for lane in range(LANES))


def lowest_bit(bits: int) -> int:
    """The position of the lowest set bit."""
    return (bits & -bits).bit_length() - 1


@kernel
def power(base: float, exponent: int) -> float:
    """By repeated squaring, since `**` rounds one way in Python and another in machine code."""
    result = 1.0
    while exponent:
        result *= base if exponent & 1 else 1.0
        base, exponent = base * base, exponent >> 1
    return result
