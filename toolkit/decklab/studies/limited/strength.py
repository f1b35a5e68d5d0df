"""How strong a deck is: the log of its odds against a deck of strength 0.

It is a sum of measures, each with a weight that is learned from games:

- the copies of each card, and of each free card;
- for each type, how far its number of cards is from the packs' own mix;
- for each type, the copies that an opening hand would leave without a helper.

Bots add to that the worth of cards in each other's company, which `synergy` learns.
"""

from dataclasses import dataclass, replace

import numpy as np

from decklab.stats.regression import Prior
from decklab.studies.limited.card_set import CardSet

# Bots count in whole numbers of these, so that no order of adding can change a choice.
_UNITS = 100_000
_UNITS_OF_LEANING = 100
ILLEGAL = -1_000 * _UNITS
_SPREAD_OF_CARDS, _SPREAD_OF_SHAPE = 0.3, 1.0
# Before any game, bots suppose that a lopsided deck and a card with no helper are both bad.
_FIRST_GUESS_OF_SHAPE = -0.3


def measures(cards: CardSet, decks: np.ndarray, free: np.ndarray) -> np.ndarray:
    """A row for each deck. `free` has each one's copies of the free cards."""
    return np.hstack([decks, free, shape(cards, decks)])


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
    with a need, beside each number of its helpers. A deck also gains the sum of its `responses`
    times the sum of its `leanings`, for each column of those.
    """

    cards: CardSet
    worth: np.ndarray
    free_worth: np.ndarray
    by_type: np.ndarray
    by_need: np.ndarray
    leanings: np.ndarray
    responses: np.ndarray

    @classmethod
    def of(cls, cards: CardSet, weights: np.ndarray) -> "Opinions":
        """One bot's, with no thought for a card's company."""
        ends = np.cumsum([len(cards.cards), len(cards.free), cards.types.shape[1]])
        worth, free_worth, uneven, stranded = np.split(weights, ends)
        # Noise can make a fault look like a merit, and a bot would then seek it without limit.
        by_type = in_units(uneven.clip(max=0)[:, None] * cards.unevenness)
        by_need = in_units(stranded.clip(max=0)[cards.need_types, None] * cards.unhelped)
        by_need[cards.vital, 0] = ILLEGAL
        worths, none = (
            (in_units(worth)[None], in_units(free_worth)[None]),
            np.zeros((len(worth), 0)),
        )
        return cls(cards, *worths, by_type, by_need, none, none)

    def with_synergy(self, leanings: np.ndarray, responses: np.ndarray) -> "Opinions":
        whole = np.rint(leanings * _UNITS_OF_LEANING), in_units(responses / _UNITS_OF_LEANING)
        return replace(self, leanings=whole[0], responses=whole[1])

    def __getitem__(self, bots: np.ndarray | slice) -> "Opinions":
        return replace(self, worth=self.worth[bots], free_worth=self.free_worth[bots])

    def strength(self, decks: np.ndarray) -> np.ndarray:
        """Of each bot's deck, leaving out its free cards."""
        cards = self.cards
        needs = (decks @ cards.wants) * _look_up(self.by_need, decks @ cards.helps)
        types = _look_up(self.by_type, decks @ cards.types)
        synergy = (decks @ self.leanings) * (decks @ self.responses)
        return np.asarray(sum(at.sum(1) for at in (decks * self.worth, types, needs, synergy)))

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
        return np.asarray(step * self.worth + changes @ marks.T + self._synergy_gains(decks, step))

    def _synergy_gains(self, decks: np.ndarray, step: int) -> np.ndarray:
        leanings, responses = self.leanings, self.responses
        with_deck = (
            np.rint(decks @ leanings) @ responses.T + np.rint(decks @ responses) @ leanings.T
        )
        return np.asarray(step * with_deck + (leanings * responses).sum(1))
