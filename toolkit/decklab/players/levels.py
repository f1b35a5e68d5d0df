"""Amounts as a network is given them: in points, whatever their unit, and by level."""

from decklab.jit.kernels import inline

# Amounts are told apart exactly up to 16, then ever more coarsely.
LEVELS = 33
SIGNED_LEVELS = 2 * LEVELS - 1
_TOP_AMOUNT = 64
# Looked up, since a position has dozens of amounts.
_LEVELS = tuple(min(amount, 8 + amount // 2, 16 + amount // 4) for amount in range(_TOP_AMOUNT + 1))
_SIGNED_LEVELS = tuple(LEVELS - 1 + at for at in (*(-at for at in _LEVELS[:0:-1]), *_LEVELS))

# Amounts are multiplied by a whole number, to turn them into points. WHOLE changes nothing.
_SCALE_BITS = 24
WHOLE = 1 << _SCALE_BITS
# A shade over, so that half a point rounds up however the scale itself was rounded.
_HALF = WHOLE // 2 + WHOLE // 1024


@inline
def level(amount: int) -> int:
    """From 0 to LEVELS - 1."""
    return _LEVELS[max(0, min(amount, _TOP_AMOUNT))]


@inline
def signed_level(amount: int) -> int:
    """From 0 to SIGNED_LEVELS - 1."""
    return _SIGNED_LEVELS[_TOP_AMOUNT + max(-_TOP_AMOUNT, min(amount, _TOP_AMOUNT))]


def scale_for(point: float) -> int:
    return round(WHOLE / point)


@inline
def scaled(amount: int, scale: int) -> int:
    """In whole points."""
    return (amount * scale + _HALF) >> _SCALE_BITS
