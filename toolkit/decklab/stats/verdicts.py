"""Judges a score against a band: balanced, lopsided or undecided."""

from dataclasses import dataclass
from typing import Literal

from decklab.errors import InputError
from decklab.stats.intervals import Estimate

Verdict = Literal["balanced", "lopsided", "undecided"]


@dataclass(frozen=True)
class Band:
    """The scores that count as fair, as fractions."""

    low: float = 0.45
    high: float = 0.55

    def __post_init__(self) -> None:
        if not 0 <= self.low < 0.5 < self.high <= 1:
            raise InputError(
                f"The band {self.low * 100:g}-{self.high * 100:g} must have 50 inside it, and lie "
                "within 0 and 100, as 45-55 does."
            )

    def edges(self, players: int = 2) -> tuple[float, float]:
        """With more than two players the band moves down, to lie around an even share."""
        shift = 1 / players - 0.5
        return self.low + shift, self.high + shift

    def verdict(self, score: Estimate, players: int = 2) -> Verdict:
        low, high = self.edges(players)
        if low <= score.low and score.high <= high:
            return "balanced"
        return "lopsided" if score.side(low, high) else "undecided"


def worst_verdict(verdicts: list[Verdict]) -> Verdict:
    if "lopsided" in verdicts:
        return "lopsided"
    return "undecided" if "undecided" in verdicts else "balanced"
