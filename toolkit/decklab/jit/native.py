"""What kernels cannot say for themselves. The compiler has machine code for each of these."""

import ctypes
from typing import Any

import numpy as np

from decklab.jit.kernels import kernel
from decklab.jit.records import F32, I16, I32, Array, Callback

TRAPPED = -(1 << 63)
"""What an entry of the checked build gives when a check has failed."""


def clear(record: Any) -> None:
    """Make a record blank."""
    ctypes.memset(ctypes.byref(record), 0, ctypes.sizeof(record))


def copy(target: Any, source: Any) -> None:
    """Copy one record over another."""
    ctypes.memmove(ctypes.byref(target), ctypes.byref(source), ctypes.sizeof(source))


def call_back(callback: Callback, arguments: tuple[Any, ...]) -> int:
    """In machine code, both programs must be of one build."""
    return int(callback.function(*arguments))


def count_if_above(counts: Array[I32], keys: Array[I32], start: int, bound: int) -> None:
    """Add 1 to each count whose key, of those from `start`, is above a bound. All at once."""
    _lanes(counts)[:] += _lanes(keys)[start : start + len(_lanes(counts))] > bound


def add_lanes(target: Array[I16], source: Array[I16]) -> None:
    """Add one array to another of the same length, all at once."""
    _lanes(target)[:] += _lanes(source)


def add_scaled(target: Array[F32], source: Array[F32], scale: float) -> None:
    _lanes(target)[:] += _lanes(source) * np.float32(scale)


def clipped_dot(values: Array[I16], weights: Array[I16], top: int) -> int:
    """The weighted sum of some values, each held between 0 and `top`."""
    return int(_lanes(values).clip(0, top).astype(np.int32) @ _lanes(weights))


def _lanes(array: Any) -> np.ndarray:
    return np.frombuffer(array, array._type_._type_)


def lowest_bit(bits: int) -> int:
    """The position of the lowest set bit."""
    return (bits & -bits).bit_length() - 1


def count_bits(bits: int) -> int:
    return bits.bit_count()


@kernel
def power(base: float, exponent: int) -> float:
    """By repeated squaring, since `**` rounds one way in Python and another in machine code."""
    result = 1.0
    while exponent:
        result *= base if exponent & 1 else 1.0
        base, exponent = base * base, exponent >> 1
    return result
