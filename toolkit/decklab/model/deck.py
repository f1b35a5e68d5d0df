"""A deck: how many copies of which cards."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from decklab.errors import Problem
from decklab.model.card import Card

if TYPE_CHECKING:
    from decklab.model.pool import Pool


@dataclass(frozen=True, repr=False)
class Deck:
    """Copies of a pool's cards by id, in order of id. Whether they are legal is not judged here.

    A deck read from a file has the first line of each card in `lines`. Lines that name no card,
    or several, are in `problems` and not in `counts`.
    """

    name: str
    pool: "Pool" = field(hash=False)
    counts: Mapping[str, int] = field(hash=False)
    path: Path | None = None
    lines: Mapping[str, int] = field(default_factory=dict, hash=False)
    problems: tuple[Problem, ...] = ()

    def __post_init__(self) -> None:
        # One order, so that the same cards play the same games however they were listed.
        counts = {card_id: count for card_id, count in sorted(self.counts.items()) if count}
        object.__setattr__(self, "counts", counts)

    def entries(self) -> list[tuple[Card, int]]:
        """Each card with its number of copies."""
        cards = self.pool.by_id
        return [(cards[card_id], count) for card_id, count in self.counts.items()]

    def __repr__(self) -> str:
        return f"<Deck {self.name!r}: {sum(self.counts.values())} cards>"
