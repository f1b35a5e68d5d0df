"""Machine instructions that Python has no word for. `compiler` emits them in kernels."""

from decklab.engine.records import Record


def copy_bytes(target: Record, source: Record, count: int) -> None:
    """Copy the first bytes of one record over another."""
    raise NotImplementedError("only kernels can copy records")


def lowest_bit(bits: int) -> int:
    """The position of the lowest set bit."""
    return (bits & -bits).bit_length() - 1
