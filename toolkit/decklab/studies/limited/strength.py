"""How strong a deck is: the log of its odds against a deck of strength 0.

It is a sum of measures, each with a weight that is learned from games:

- the copies of each card, and which free card it starts with;
- for each type, how far its number of cards is from the packs' own mix;
- for each type, the copies that an opening hand would leave without a helper.
"""

from dataclasses import dataclass, replace

import numpy as np

from decklab.stats.regression import Prior
from decklab.studies.limited.card_set import CardSet

# Bots count in whole numbers of these, so that no order of adding can change a choice.
_UNITS = 100_000
ILLEGAL = -1_000 * _UNITS
_SPREAD_OF_CARDS, _SPREAD_OF_SHAPE = 0.3, 1.0
# Before any game, bots suppose that a lopsided deck and a card with no helper are both bad.
_FIRST_GUESS_OF_SHAPE = -0.3


def measures(cards: CardSet, decks: np.ndarray, free: np.ndarray) -> np.ndarray:
    """A row for each deck. `free` has the index of each one's free card."""
    starts = free[:, None] == np.arange(len(cards.free))
    return np.hstack([decks, starts, shape(cards, decks)])


def shape(cards: CardSet, decks: np.ndarray) -> np.ndarray:
    """The measures that depend on a deck as a whole."""
    stranded = (decks @ cards.wants) * cards.unhelped[(decks @ cards.helps).astype(int)]
    by_type = cards.need_types[:, None] == np.arange(cards.types.shape[1])
    return np.hstack([_look_up(cards.unevenness, decks @ cards.types), stranded @ by_type])


def open_mind(cards: CardSet) -> Prior:
    """What is supposed of the weights before any game. No card is favoured."""
    sizes = len(cards.cards) + len(cards.free), 2 * cards.types.shape[1]
    return Prior(
        np.repeat([0, _FIRST_GUESS_OF_SHAPE], sizes),
        np.repeat([_SPREAD_OF_CARDS, _SPREAD_OF_SHAPE], sizes),
    )


def _look_up(table: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """For each column of counts, the value in that row of the table."""
    return np.asarray(table[np.arange(len(table)), counts.astype(int).clip(0, table.shape[1] - 1)])


def score_over_even(units: np.ndarray) -> np.ndarray:
    """Of a deck that is stronger than its opponent by so much."""
    return np.asarray(np.tanh(units / _UNITS / 2) / 2)


def in_units(strength: np.ndarray) -> np.ndarray:
    return np.asarray(np.rint(strength * _UNITS))


@dataclass(frozen=True)
class Opinions:
    """What some bots think. `worth` and `free_worth` have a row for each, and the rest is shared.

    `by_type` is the value of each number of cards of a type. `by_need` is the value of one card
    with a need, beside each number of its helpers.
    """

    cards: CardSet
    worth: np.ndarray
    free_worth: np.ndarray
    by_type: np.ndarray
    by_need: np.ndarray

    @classmethod
    def of(cls, cards: CardSet, weights: np.ndarray) -> "Opinions":
        """One bot's."""
        ends = np.cumsum([len(cards.cards), len(cards.free), cards.types.shape[1]])
        worth, free_worth, uneven, stranded = np.split(weights, ends)
        # Noise can make a fault look like a merit, and a bot would then seek it without limit.
        by_type = in_units(uneven.clip(max=0)[:, None] * cards.unevenness)
        by_need = in_units(stranded.clip(max=0)[cards.need_types, None] * cards.unhelped)
        by_need[cards.vital, 0] = ILLEGAL
        return cls(cards, in_units(worth)[None], in_units(free_worth)[None], by_type, by_need)

    def __getitem__(self, bots: np.ndarray | slice) -> "Opinions":
        return replace(self, worth=self.worth[bots], free_worth=self.free_worth[bots])

    def strength(self, decks: np.ndarray) -> np.ndarray:
        """Of each bot's deck, leaving out its free card."""
        cards = self.cards
        needs = (decks @ cards.wants) * _look_up(self.by_need, decks @ cards.helps)
        types = _look_up(self.by_type, decks @ cards.types)
        return np.asarray((decks * self.worth).sum(1) + types.sum(1) + needs.sum(1))

    def gains(self, decks: np.ndarray, step: int) -> np.ndarray:
        """What each deck would gain by one copy more of each card (1), or one copy fewer (-1)."""
        cards = self.cards
        of_types, wanting, helpers = (
            np.rint(decks @ marks) for marks in (cards.types, cards.wants, cards.helps)
        )
        types = _look_up(self.by_type, of_types + step) - _look_up(self.by_type, of_types)
        now, then = _look_up(self.by_need, helpers), _look_up(self.by_need, helpers + step)
        changes = np.hstack([types, wanting * (then - now), step * now, step * (then - now)])
        marks = np.hstack([cards.types, cards.helps, cards.wants, cards.wants * cards.helps])
        return np.asarray(step * self.worth + changes @ marks.T)
