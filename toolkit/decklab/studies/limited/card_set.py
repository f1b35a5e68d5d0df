"""The cards of an event as columns of arrays, so that thousands of bots can think at once.

Everywhere here, a deck or a player's cards is a row of copies, one for each card.
"""

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property

import numpy as np

from decklab.decks.collection import free_cards, free_copies, furnished, in_turn
from decklab.decks.pack_recipe import Recipe, useful_copies
from decklab.errors import InputError, Problem
from decklab.games.registry import game_of
from decklab.model.card import Card
from decklab.model.limits import MAX_CARDS_IN_EVENTS
from decklab.model.pool import Deck, Pool
from decklab.model.spelling import fold


class CardSet:
    """Each of `types`, `themes`, `colours`, `wants` and `helps` has a row for a card.

    It has 1 where a column applies. Those of `wants` and `helps` are needs. Cards of one type that
    want the same helpers share a need.
    """

    def __init__(self, pool: Pool, recipe: Recipe) -> None:
        self.pool, self.size, self.cards = pool, recipe.deck_size, recipe.all_cards
        _refuse_too_many(self.cards)
        game = game_of(pool)
        self.free = sorted(free_cards(pool), key=lambda card: card.id)
        self._free_copies = free_copies(pool)
        self.limits = self._limits()
        self.type_names = type_names = sorted({card.type for card in self.cards})
        self.types = self._marks([at for at in self.cards if at.type == t] for t in type_names)
        themes = dict(sorted(game.themes(self.cards).items()))
        self.theme_names, self.themes = list(themes), self._marks(themes.values())
        own = {card.id: set(map(fold, game.colours_of(card))) for card in self.cards}
        colours = sorted(set[str]().union(*own.values()))
        self.colours = self._marks([c for c in self.cards if at in own[c.id]] for at in colours)
        self.most_colours = game.most_colours or len(colours)
        needs: dict[tuple[int, bool, tuple[Card, ...]], list[Card]] = {}
        for card in self.cards:
            if need := game.need_of(card, self.cards):
                key = type_names.index(card.type), need.vital, tuple(need.helpers)
                needs.setdefault(key, []).append(card)
        self.wants = self._marks(needs.values())
        self.helps = self._marks(helpers for _, _, helpers in needs)
        self.need_types = np.array([type_ for type_, _, _ in needs], int)
        self.vital = np.array([vital for _, vital, _ in needs], bool)
        shares = np.array([recipe.copies_of_one(recipe.rarities[card.id]) for card in self.cards])
        self.average_deck = shares * self.size / shares.sum()

    def _limits(self) -> np.ndarray:
        """No copy of a card that could do its job in no deck at all."""
        game, pool = game_of(self.pool), self.pool
        most = {card.id: useful_copies(pool, card) for card in (*self.cards, *self.free)}
        everything = Deck("", pool, most)
        return np.array([most[card.id] * game.can_use(everything, card) for card in self.cards])

    def _marks(self, groups: Iterable[Sequence[Card]]) -> np.ndarray:
        ids = [{card.id for card in group} for group in groups]
        return np.array([[card.id in group for group in ids] for card in self.cards], float)

    @cached_property
    def twins(self) -> np.ndarray:
        """A matrix that averages the columns of cards that differ in nothing but their names."""
        game, numbers = game_of(self.pool), dict[Hashable, int]()
        keys = (
            (game.family(card), *map(card.stat, game.directions), *helps)
            for card, helps in zip(self.cards, self.helps, strict=True)
        )
        groups = np.array([numbers.setdefault(key, len(numbers)) for key in keys])
        alike = groups[:, None] == groups
        return np.asarray(alike / alike.sum(0))

    @cached_property
    def unhelped(self) -> np.ndarray:
        """For each number of helpers in a deck, about the chance that an opening hand has none."""
        others = np.clip(1 - np.arange(self.size + 2) / self.size, 0, 1)
        return others**self.pool.deck_limits.hand

    @cached_property
    def unevenness(self) -> np.ndarray:
        """For each type and number of its cards, the squared distance from the packs' own mix."""
        usual = self.average_deck @ self.types
        return np.asarray(np.square(np.arange(self.size + 2) - usual[:, None]) / self.size)

    def usable(self, held: np.ndarray) -> np.ndarray:
        """The copies that a deck could hold: within the limits, and with their vital helpers."""
        allowed = np.minimum(held, self.limits)
        lacking = (allowed @ self.helps == 0) & self.vital
        return np.where(lacking @ self.wants.T > 0, 0, allowed)

    def deck(self, copies: np.ndarray, free: Sequence[int] = ()) -> Deck:
        """`free` has the indices of the free cards, the most wanted first."""
        # One name for all, since the runner learns the pace of games by their decks' names.
        deck = Deck("limited", self.pool, _by_id(self.cards, copies))
        return furnished(deck, in_turn([self.free[at] for at in free], self._free_copies))


def collection(pool: Pool, recipe: Recipe, copies: np.ndarray) -> Deck:
    """All that a player may use: some copies from the packs, and the free cards."""
    return Deck("packs", pool, _by_id(recipe.all_cards, copies) | free_copies(pool))


def _by_id(cards: Sequence[Card], copies: np.ndarray) -> dict[str, int]:
    return {cards[index].id: int(copies[index]) for index in np.flatnonzero(copies).tolist()}


def _refuse_too_many(cards: Sequence[Card]) -> None:
    if len(cards) > MAX_CARDS_IN_EVENTS:
        message = (
            f"The packs hold {len(cards):,} different cards, and events are limited to "
            f"{MAX_CARDS_IN_EVENTS:,}. Study one set at a time."
        )
        raise InputError(Problem("limit", message))
