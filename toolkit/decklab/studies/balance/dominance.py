"""Cards that are no better than another in any stat and worse in one, with all else the same."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from decklab.engine.contract import GameDefinition
from decklab.games.registry import game_of
from decklab.model.card import Card
from decklab.model.pool import Pool


@dataclass(frozen=True)
class Dominated:
    id: str
    label: str
    by_id: str
    by_label: str
    difference: str


class Families:
    """A pool's cards, in groups that differ in nothing but their stats."""

    def __init__(self, pool: Pool) -> None:
        self._game = game_of(pool)
        self.cards: dict[Hashable, list[Card]] = defaultdict(list)
        for card in sorted(pool.cards, key=lambda card: card.id):
            self.cards[self._game.family(card)].append(card)
        self._merits = {
            family: np.array([_merits(self._game, card) for card in cards])
            for family, cards in self.cards.items()
        }

    def margins(self, family: Hashable, card: Card) -> np.ndarray:
        """By how much each card of a family is better than this one, in each stat."""
        return np.asarray(self._merits[family] - _merits(self._game, card))

    def newly_dominated(self, old: Card, new: Card) -> int:
        """The cards that an edit leaves worse than another in every way, itself included."""
        if (family := self._game.family(new)) not in self.cards:
            return 0
        others = [card is not old for card in self.cards[family]]
        before, after = (self.margins(family, card)[others] for card in (old, new))
        over = int((_are_all_gain(-after) & ~_are_all_gain(-before)).sum())
        return over + bool(_are_all_gain(after).any() and not _are_all_gain(before).any())


def dominated_cards(pool: Pool) -> list[Dominated]:
    """Each dominated card, with the nearest card that dominates it."""
    families, rows = Families(pool), []
    for family, cards in families.cards.items():
        for card in cards:
            margins = families.margins(family, card)
            better = np.flatnonzero(_are_all_gain(margins))
            if len(better):
                rows.append(_row(pool, card, cards[better[margins[better].sum(axis=1).argmin()]]))
    return rows


def net_stats(game: GameDefinition, card: Card) -> int:
    """The sum of its stats, less those such as cost that count against it."""
    return sum(_merits(game, card))


def _merits(game: GameDefinition, card: Card) -> list[int]:
    return [card.stat(stat) * way for stat, way in game.directions.items()]


def _are_all_gain(margins: np.ndarray) -> np.ndarray:
    return np.asarray((margins >= 0).all(axis=-1) & margins.any(axis=-1))


def _row(pool: Pool, card: Card, better: Card) -> Dominated:
    differences = [
        f"{stat.title()} {card.stat(stat)} against {better.stat(stat)}"
        for stat in game_of(pool).directions
        if card.stat(stat) != better.stat(stat)
    ]
    return Dominated(
        card.id, pool.label(card), better.id, pool.label(better), ", ".join(differences)
    )
