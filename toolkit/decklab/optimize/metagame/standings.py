"""How near the built decks are to each other, and what an edit would do to that.

Cards that are each too near the middle to be worth an edit can still add up to a deck that loses.
"""

from collections.abc import Sequence

import numpy as np

from decklab.model.pool import Deck
from decklab.optimize.metagame.revision import Edit
from decklab.optimize.metagame.rounds import Rounds

# In log-odds. Past this a gap counts only in proportion, since its deck may just be badly built.
_WIDE_GAP = 0.3


class Standings:
    """Some decks and their log-odds. Their being uneven counts so many times as much as usual."""

    def __init__(
        self, rounds: Rounds, decks: Sequence[Deck], odds: Sequence[float], weight: float = 1
    ) -> None:
        self._rounds, self._decks, self._weight = rounds, decks, weight
        self._odds = np.array(odds)
        self._margins = [rounds.rivals.margins(deck, rounds.ratings) for deck in decks]

    def moved_by(self, edit: Edit) -> list[float]:
        """Each deck's change. A builder drops a card that falls behind the deck's worst."""
        rounds, changes = self._rounds, []
        shift = edit.steps * rounds.ratings.of_step(edit.number).mean if edit.steps else 0
        for deck, margins in zip(self._decks, self._margins, strict=True):
            held, margin = deck.counts.get(edit.card, 0), margins.get(edit.card, 0)
            kept = min(held, edit.limit or held)
            changes.append((kept * max(0, margin + shift) - held * margin) / rounds.size)
        return changes

    def gains(self, moves: np.ndarray) -> np.ndarray:
        """How much evener each row of changes would make the decks."""
        return np.asarray(
            self._weight * (_unevenness(self._odds) - _unevenness(self._odds + moves))
        )

    def move(self, changes: np.ndarray) -> None:
        self._odds = self._odds + changes


def _unevenness(odds: np.ndarray) -> np.ndarray:
    """Of the decks in each row."""
    gaps = odds - odds.mean(axis=-1, keepdims=True)
    return np.asarray(np.hypot(gaps, _WIDE_GAP).sum(axis=-1))
