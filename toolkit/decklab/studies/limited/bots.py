"""Gives each bot opinions of its own."""

from dataclasses import replace

import numpy as np

from decklab.studies.limited.strength import Opinions, in_units

# In strength, as `strength` measures it. A taste of 0.02 is half a point of score.
_TASTE = 0.02
_WHIM_FOR_CARDS, _WHIM_FOR_GROUPS = 0.04, 0.06
_SHARE_MISJUDGED = 0.2


def with_tastes(shared: Opinions, bots: int, rng: np.random.Generator) -> Opinions:
    """Slightly different, so that two cards of about equal worth are played about equally."""
    worth, free_worth = (
        row + in_units(rng.normal(0, _TASTE, (bots, row.size)))
        for row in (shared.worth, shared.free_worth)
    )
    return replace(shared, worth=worth, free_worth=free_worth)


def with_whims(shared: Opinions, bots: int, rng: np.random.Generator) -> Opinions:
    """For experiments: each favours some types and themes, and takes some bad cards for good.

    Nothing could be learned of a card that no deck plays, or of a mix that every deck has.
    """
    cards = shared.cards
    worth, free_worth = (_misjudged(row[0], bots, rng) for row in (shared.worth, shared.free_worth))
    groups = np.hstack([cards.types, cards.themes])
    worth += in_units(rng.normal(0, _WHIM_FOR_GROUPS, (bots, groups.shape[1]))) @ groups.T
    return replace(shared, worth=worth, free_worth=free_worth)


def _misjudged(worth: np.ndarray, bots: int, rng: np.random.Generator) -> np.ndarray:
    """The worst card may be taken for the best, the second worst for the second best, and so on."""
    size = bots, len(worth)
    reversed_order = np.sort(worth)[::-1][worth.argsort(kind="stable").argsort()]
    mistaken = np.where(rng.random(size) < _SHARE_MISJUDGED, reversed_order, worth)
    return np.asarray(mistaken + in_units(rng.normal(0, _WHIM_FOR_CARDS, size)))
