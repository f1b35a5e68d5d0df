"""The quick builder: each bot's strongest deck from its own cards, without playing a game."""

from itertools import combinations

import numpy as np

from decklab.decks.legality import is_legal
from decklab.model.pool import Deck
from decklab.studies.limited.strength import ILLEGAL, Opinions

_THEMES_TRIED = 3
_BOTS_AT_ONCE = 256  # So that the arrays stay in the processor's cache.


def build_decks(bots: Opinions, held: np.ndarray) -> np.ndarray:
    """The copies that each bot plays. Its deck is short if its cards cannot fill one."""
    usable = bots.cards.usable(held).astype(float)
    groups = (slice(at, at + _BOTS_AT_ONCE) for at in range(0, len(held), _BOTS_AT_ONCE))
    return np.vstack([_best_of_starts(bots[at], usable[at]) for at in groups]).astype(np.int16)


def _best_of_starts(bots: Opinions, usable: np.ndarray) -> np.ndarray:
    """Single swaps never lead from one colour or tribe to another, so several are tried."""
    decks = [
        _improved(bots, allowed, _filled(bots, allowed, favoured))
        for allowed in _within_colours(bots, usable)
        for favoured in _themes_to_try(bots, allowed)
    ]
    sizes = np.array([deck.sum(1) for deck in decks])
    strengths = np.where(sizes == sizes.max(0), [bots.strength(deck) for deck in decks], -np.inf)
    return np.asarray(np.array(decks)[strengths.argmax(0), np.arange(len(usable))])


def _within_colours(bots: Opinions, usable: np.ndarray) -> list[np.ndarray]:
    """Where the rules limit a deck's colours, each bot's cards in each choice of its fullest."""
    colours, most = bots.cards.colours, bots.cards.most_colours
    if colours.shape[1] <= most:
        return [usable]
    fullest = np.argsort(-(usable @ colours), kind="stable")
    choices = combinations(range(min(colours.shape[1], max(most + 1, _THEMES_TRIED))), most)
    left_out = (np.delete(fullest, choice, axis=1) for choice in choices)
    return [usable * (colours.T[others].sum(1) == 0) for others in left_out]


def _themes_to_try(bots: Opinions, usable: np.ndarray) -> list[np.ndarray]:
    """For each try, the cards that each bot puts in first: none, one theme's, or two themes'."""
    themes = bots.cards.themes
    supply = (usable * (bots.worth - bots.worth.min(1, keepdims=True))) @ themes
    richest = np.argsort(-supply, kind="stable")[:, :_THEMES_TRIED]
    singles = [themes.T[theme] > 0 for theme in richest.T]
    pairs = [one | other for one, other in combinations(singles, 2)]
    return [np.zeros(usable.shape, bool), *singles, *pairs]


def _filled(bots: Opinions, usable: np.ndarray, favoured: np.ndarray) -> np.ndarray:
    order = np.lexsort((-bots.worth, ~favoured))
    copies = np.take_along_axis(usable, order, 1)
    room = bots.cards.size - (copies.cumsum(1) - copies)
    decks = np.zeros_like(usable)
    np.put_along_axis(decks, order, room.clip(0, copies), 1)
    return decks


def _improved(bots: Opinions, usable: np.ndarray, decks: np.ndarray) -> np.ndarray:
    """Adds the best card and cuts the worst, for as long as that gains anything."""
    busy = np.arange(len(decks))
    while len(busy):
        own, trial, rows = bots[busy], decks[busy], np.arange(len(busy))
        adding = np.where(trial < usable[busy], own.gains(trial, 1), -np.inf)
        trial[rows, adding.argmax(1)] += 1
        cutting = np.where(trial > 0, own.gains(trial, -1), -np.inf)
        trial[rows, cutting.argmax(1)] -= 1
        gained = adding.max(1) + cutting.max(1) > 0
        busy = busy[gained]
        decks[busy] = trial[gained]
    return decks


def are_whole(bots: Opinions, decks: np.ndarray) -> np.ndarray:
    """Whether each deck is full, and has every vital helper."""
    return np.asarray((decks.sum(1) == bots.cards.size) & (bots.strength(decks) > ILLEGAL / 2))


def legal_lists(bots: Opinions, decks: np.ndarray) -> tuple[list[Deck | None], np.ndarray]:
    """Each deck with the best free cards that make it legal, and its copies of those."""
    cards = bots.cards
    lists: list[Deck | None] = [None] * len(decks)
    free = np.zeros((len(decks), len(cards.free)))
    for bot in np.flatnonzero(are_whole(bots, decks)):
        wanted = np.argsort(-bots.free_worth[bot], kind="stable").tolist()
        for skipped in range(max(1, len(wanted))):
            if is_legal(deck := cards.deck(decks[bot], wanted[skipped:] + wanted[:skipped])):
                lists[bot], free[bot] = deck, [deck.counts.get(at.id, 0) for at in cards.free]
                break
    return lists, free
