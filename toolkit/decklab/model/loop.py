"""A loop of cards."""

from collections.abc import Sequence
from dataclasses import dataclass

from decklab.model.card import Card


@dataclass(frozen=True)
class Loop:
    """Cards that can set each other off without end, and the texts by which they do."""

    cards: Sequence[Card]
    how: str = ""

    def __str__(self) -> str:
        *first, last = (card.name for card in self.cards)
        who = f"{', '.join(first)} and {last}" if first else last
        return f"{who} can loop without end{f', through {self.how}' if self.how else ''}."
