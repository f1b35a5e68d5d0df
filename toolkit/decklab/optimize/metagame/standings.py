"""How near the built decks are to each other, and what an edit would do to that.

Cards that are each too near the middle to be worth an edit can still add up to a deck that loses.
"""

import numpy as np

from decklab.optimize.metagame.revision import Edit
from decklab.optimize.metagame.rounds import Rounds

# In log-odds. Past this a gap counts only in proportion, since its deck may just be badly built.
_WIDE_GAP = 0.3


class Standings:
    """`odds` are the built decks' log-odds."""

    def __init__(self, rounds: Rounds) -> None:
        self._rounds, rivals, ratings = rounds, rounds.rivals, rounds.ratings
        built = range(len(rivals.decks))
        self.odds = np.array([ratings.of_deck(at) for at in built])
        self._margins = [rivals.margins(at, ratings) for at in built]

    def moved_by(self, edit: Edit) -> list[float]:
        """Each deck's change. A builder drops a card that falls behind the deck's worst."""
        rounds, changes = self._rounds, []
        shift = edit.steps * rounds.ratings.of_step(edit.number).mean if edit.steps else 0
        for deck, margins in zip(rounds.rivals.decks, self._margins, strict=True):
            held, margin = deck.counts.get(edit.card, 0), margins.get(edit.card, 0)
            kept = min(held, edit.limit or held)
            changes.append((kept * max(0, margin + shift) - held * margin) / rounds.size)
        return changes


def unevenness(odds: np.ndarray) -> np.ndarray:
    """Of the decks in each row."""
    gaps = odds - odds.mean(axis=-1, keepdims=True)
    return np.asarray(np.hypot(gaps, _WIDE_GAP).sum(axis=-1))
