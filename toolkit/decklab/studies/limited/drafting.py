"""A draft: everyone takes a card from a pack and passes the rest on, until the packs are empty."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from decklab.studies.limited.card_set import CardSet
from decklab.studies.limited.strength import ILLEGAL, Opinions

# A bot imagines its final deck as its picks so far, and this much of an average one.
_OPENNESS = 0.25
# Once one colour leads another by so many picks, a bot no longer expects them to change places.
_DECISIVE_LEAD = 5

Appraiser = Callable[[np.ndarray, np.ndarray], np.ndarray]
"""Each card's value to each player, given all their picks and those that they were glad of."""


@dataclass(frozen=True)
class Draft:
    """`picks` adds up, for each player and card, how early in its pack each copy went, from 1."""

    held: np.ndarray
    picks: np.ndarray

    @property
    def pick_numbers(self) -> np.ndarray:
        """Over all players."""
        return np.asarray(self.picks.sum(0))


def run_drafts(packs: np.ndarray, appraise: Appraiser) -> Draft:
    """`packs` has copies by round, event, seat and card. Players are by event and then by seat."""
    _, events, seats, cards = packs.shape
    held, liked = np.zeros((2, events * seats, cards), np.int16)
    picks, rows = np.zeros(held.shape, np.int32), np.arange(events * seats)
    for number, opened in enumerate(packs):
        in_hand = opened.reshape(held.shape).copy()
        for pick in range(1, int(in_hand[0].sum()) + 1):
            values = appraise(held, liked)
            chosen = np.where(in_hand > 0, values, -np.inf).argmax(1)
            in_hand[rows, chosen] -= 1
            held[rows, chosen] += 1
            # A pack's last cards are taken for want of better, and say nothing of the deck.
            liked[rows, chosen] += values[rows, chosen] >= np.median(values, axis=1)
            picks[rows, chosen] += pick
            way = -1 if number % 2 else 1
            in_hand = np.roll(in_hand.reshape(opened.shape), way, axis=1).reshape(held.shape)
    return Draft(held, picks)


def pick_values(bots: Opinions, held: np.ndarray, liked: np.ndarray) -> np.ndarray:
    """What each card would add to the deck that each bot is heading for."""
    cards = bots.cards
    heading = liked + _OPENNESS * cards.average_deck
    heading *= cards.size / heading.sum(1, keepdims=True)
    # A vital helper may still come, so a card without one is poor but not yet illegal.
    hopeful = replace(bots, by_need=np.hstack([_as_if_one_came(bots), bots.by_need[:, 1:]]))
    gains = hopeful.gains(heading, 1)
    if cards.colours.shape[1] > cards.most_colours:
        # Any card that can be played is worth more than one that cannot.
        unplayed = gains.min(1, keepdims=True) - np.ptp(gains, axis=1, keepdims=True) - 1
        gains = np.rint(unplayed + (gains - unplayed) * _chances_of_playing(cards, liked))
    return np.where(held < cards.limits, gains, ILLEGAL)


def _chances_of_playing(cards: CardSet, liked: np.ndarray) -> np.ndarray:
    """About the chance that each card's colours are among the few that a bot's deck may have."""
    picks, most = liked @ cards.colours, cards.most_colours
    ranked = -np.sort(-picks)
    last_in, first_out = ranked[:, most - 1 : most], ranked[:, most : most + 1]
    leads = picks - np.where(picks >= last_in, first_out, last_in)
    by_colour = np.clip(0.5 + leads / (2 * _DECISIVE_LEAD), 0, 1)
    return np.asarray(np.where(cards.colours, by_colour[:, None], 1).min(2))


def _as_if_one_came(bots: Opinions) -> np.ndarray:
    return np.where(bots.cards.vital[:, None], bots.by_need[:, 1:2], bots.by_need[:, :1])
