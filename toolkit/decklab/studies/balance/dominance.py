"""Cards that are no better than another in any stat and worse in one, with all else the same."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from decklab.games.definition import GameDefinition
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
    game, rows = game_of(pool), []
    families: dict[Hashable, list[Card]] = defaultdict(list)
    for card in sorted(pool.cards, key=lambda card: card.id):
        families[game.family(card)].append(card)
    for cards in families.values():
        merits = np.array([_merits(game, card) for card in cards])
        for card, own in zip(cards, merits, strict=True):
            margins = merits - own
            better = np.flatnonzero((margins >= 0).all(axis=1) & margins.any(axis=1))
            if len(better):
                rows.append(_row(pool, card, cards[better[margins[better].sum(axis=1).argmin()]]))
    return rows


def net_stats(game: GameDefinition, card: Card) -> int:
    """The sum of its stats, less those such as cost that count against it."""
    return sum(_merits(game, card))


def _merits(game: GameDefinition, card: Card) -> list[int]:
    return [card.stat(stat) * way for stat, way in game.directions.items()]


def _row(pool: Pool, card: Card, better: Card) -> Dominated:
    differences = [
        f"{stat.title()} {card.stat(stat)} against {better.stat(stat)}"
        for stat in game_of(pool).directions
        if card.stat(stat) != better.stat(stat)
    ]
    return Dominated(
        card.id, pool.label(card), better.id, pool.label(better), ", ".join(differences)
    )
