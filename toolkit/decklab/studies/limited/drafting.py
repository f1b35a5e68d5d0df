"""A draft: everyone takes a card from a pack and passes the rest on, until the packs are empty."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from decklab.studies.limited.strength import ILLEGAL, Opinions

# A bot imagines its final deck as its picks so far, and this much of an average one.
_OPENNESS = 0.25

Appraiser = Callable[[np.ndarray, np.ndarray], np.ndarray]
"""Each card's value to each player, given all their picks and those that they were glad of."""


@dataclass(frozen=True)
class Draft:
    """`pick_numbers` adds up, for each card, how early in its pack each copy went, from 1."""

    held: np.ndarray
    pick_numbers: np.ndarray


def run_drafts(packs: np.ndarray, appraise: Appraiser) -> Draft:
    """`packs` has copies by round, event, seat and card. Players are by event and then by seat."""
    _, events, seats, cards = packs.shape
    held, liked = np.zeros((2, events * seats, cards), np.int16)
    pick_numbers, rows = np.zeros(cards), np.arange(events * seats)
    for number, opened in enumerate(packs):
        in_hand = opened.reshape(held.shape).copy()
        for pick in range(1, int(in_hand[0].sum()) + 1):
            values = appraise(held, liked)
            chosen = np.where(in_hand > 0, values, -np.inf).argmax(1)
            in_hand[rows, chosen] -= 1
            held[rows, chosen] += 1
            # A pack's last cards are taken for want of better, and say nothing of the deck.
            liked[rows, chosen] += values[rows, chosen] >= np.median(values, axis=1)
            pick_numbers += pick * np.bincount(chosen, minlength=cards)
            way = -1 if number % 2 else 1
            in_hand = np.roll(in_hand.reshape(opened.shape), way, axis=1).reshape(held.shape)
    return Draft(held, pick_numbers)


def pick_values(bots: Opinions, held: np.ndarray, liked: np.ndarray) -> np.ndarray:
    """What each card would add to the deck that each bot is heading for."""
    cards = bots.cards
    heading = liked + _OPENNESS * cards.average_deck
    heading *= cards.size / heading.sum(1, keepdims=True)
    # A vital helper may still come, so a card without one is poor but not yet illegal.
    hopeful = replace(bots, by_need=np.hstack([_as_if_one_came(bots), bots.by_need[:, 1:]]))
    return np.where(held < cards.limits, hopeful.gains(heading, 1), ILLEGAL)


def _as_if_one_came(bots: Opinions) -> np.ndarray:
    return np.where(bots.cards.vital[:, None], bots.by_need[:, 1:2], bots.by_need[:, :1])
