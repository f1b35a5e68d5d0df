"""What a designer wants of a game, and what no advice may change."""

from dataclasses import dataclass
from typing import NamedTuple

USUAL_BAND = 0.45, 0.55


class Lock(NamedTuple):
    """A card by its id, and one of its columns. With no column, the whole card is locked."""

    card: str
    stat: str = ""


@dataclass(frozen=True)
class Balance:
    """The `[balance]` table of a pool's `rules.toml`.

    With no `only_stats`, any stat may change. `length` is the least and the most turns that games
    should last on average, and `band` is in fractions.
    """

    locks: frozenset[Lock] = frozenset()
    only_stats: tuple[str, ...] = ()
    length: tuple[float, float] | None = None
    band: tuple[float, float] = USUAL_BAND

    def allows(self, card_id: str, stat: str) -> bool:
        is_locked = Lock(card_id) in self.locks or Lock(card_id, stat) in self.locks
        return not is_locked and (not self.only_stats or stat in self.only_stats)
