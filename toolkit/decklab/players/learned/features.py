"""Features: the facts about a position that a network is given. Each either holds or does not."""

from math import prod
from typing import Annotated

from decklab.engine.state import MAX_CARDS
from decklab.jit.kernels import inline
from decklab.jit.records import I16, U8, List, Record

MAX_FEATURES = 8192
# Facts past this many are dropped. Only boards far beyond the usual have so many.
MOST_HOLDING = 254
MAX_PACKS, MOST_PACKED = 4 * MAX_CARDS, 24  # In a match, and in one position.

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


class Features(Record):
    """The numbers of the features that hold. One may be listed several times.

    Features that always come together in a match, such as a card's traits, make a *pack*. While
    there is room, the pack's number is listed in their place, which saves adding them up again.
    """

    holding: Annotated[List[I16], MOST_HOLDING + 1]
    packs: Annotated[List[I16], MOST_PACKED]
    room_for_packs: U8


class FeatureNames:
    """Numbers a game's features, one named group after another."""

    def __init__(self) -> None:
        self.groups: dict[str, tuple[int, ...]] = {}

    @property
    def count(self) -> int:
        return sum(map(prod, self.groups.values()))

    def add(self, name: str, *shape: int) -> int:
        """The first number of a group that has a feature for each cell of a table."""
        first, self.groups[name] = self.count, shape
        assert self.count <= MAX_FEATURES
        return first


@inline
def note(features: Features, feature: int) -> None:
    holding = features.holding
    holding[holding.count] = feature
    holding.count = min(holding.count + 1, MOST_HOLDING)


@inline
def noted_as_pack(features: Features, pack: int) -> bool:
    """If it was not, its features must be noted one by one."""
    if features.packs.count == features.room_for_packs:
        return False
    features.packs[features.packs.count] = pack
    features.packs.count += 1
    return True


@inline
def level(amount: int) -> int:
    """From 0 to LEVELS - 1."""
    return _LEVELS[max(0, min(amount, _TOP_AMOUNT))]


@inline
def signed_level(amount: int) -> int:
    """From 0 to SIGNED_LEVELS - 1."""
    return _SIGNED_LEVELS[_TOP_AMOUNT + max(-_TOP_AMOUNT, min(amount, _TOP_AMOUNT))]


@inline
def capped(amount: int, count: int) -> int:
    """From 0 to `count` - 1."""
    return max(0, min(amount, count - 1))


def scale_for(point: float) -> int:
    return round(WHOLE / point)


@inline
def scaled(amount: int, scale: int) -> int:
    """In whole points."""
    return (amount * scale + _HALF) >> _SCALE_BITS
