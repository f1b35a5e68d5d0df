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


def dominated_cards(pool: Pool) -> list[Dominated]:
    """Each dominated card, with the nearest card that dominates it."""
    game = game_of(pool)
    families: dict[Hashable, list[Card]] = defaultdict(list)
    for card in sorted(pool.cards, key=lambda card: card.id):
        families[game.family(card)].append(card)
    rows = []
    for family in families.values():
        merits = np.array([_merits(game, card) for card in family])
        for card, merit in zip(family, merits, strict=True):
            margins = merits - merit
            better = np.flatnonzero(_are_all_gain(margins))
            if len(better):
                rows.append(_row(pool, card, family[better[margins[better].sum(axis=1).argmin()]]))
    return rows


def dominates(game: GameDefinition, card: Card, other: Card) -> bool:
    """For two cards of one family."""
    return bool(_are_all_gain(np.subtract(_merits(game, card), _merits(game, other))))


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
