"""Gives each bot opinions of its own."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from decklab.studies.limited.strength import Opinions, in_units

# In strength, as `strength` measures it. A taste of 0.01 is a quarter of a point of score.
_TASTE = 0.01


class Whims(NamedTuple):
    """How far a bot strays on single cards and on types and themes, and the share it misjudges."""

    for_cards: float
    for_groups: float
    misjudged: float


WILD = Whims(0.04, 0.06, 0.2)
# Decks near the best show what a card is worth in the best, which bad cards would spoil.
MILD = Whims(0.06, 0.03, 0.02)


def with_tastes(shared: Opinions, bots: int, rng: np.random.Generator) -> Opinions:
    """Slightly different, so that two cards of about equal worth are played about equally."""
    worth, free_worth = (
        row + in_units(rng.normal(0, _TASTE, (bots, row.size)))
        for row in (shared.worth, shared.free_worth)
    )
    return replace(shared, worth=worth, free_worth=free_worth)


def with_whims(
    shared: Opinions, bots: int, rng: np.random.Generator, whims: Whims = WILD
) -> Opinions:
    """For experiments: each favours some types and themes, and takes some bad cards for good.

    Nothing could be learned of a card that no deck plays, or of a mix that every deck has.
    """
    cards = shared.cards
    worth, free_worth = (
        _misjudged(row[0], bots, rng, whims) for row in (shared.worth, shared.free_worth)
    )
    groups = np.hstack([cards.types, cards.themes])
    worth += in_units(rng.normal(0, whims.for_groups, (bots, groups.shape[1]))) @ groups.T
    return replace(shared, worth=worth, free_worth=free_worth)


def _misjudged(worth: np.ndarray, bots: int, rng: np.random.Generator, whims: Whims) -> np.ndarray:
    """The worst card may be taken for the best, the second worst for the second best, and so on."""
    size = bots, len(worth)
    reversed_order = np.sort(worth)[::-1][worth.argsort(kind="stable").argsort()]
    mistaken = np.where(rng.random(size) < whims.misjudged, reversed_order, worth)
    return np.asarray(mistaken + in_units(rng.normal(0, whims.for_cards, size)))
