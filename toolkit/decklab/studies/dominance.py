"""Cards that are no better than another in any stat and worse in one, with all else the same."""

from collections import defaultdict
from collections.abc import Hashable

import numpy as np

from decklab.games.registry import game_of
from decklab.model.card import Card
from decklab.model.pool import Pool
from decklab.studies.results import Json


def dominated_cards(pool: Pool) -> list[Json]:
    """Each dominated card, with the nearest card that dominates it."""
    rules = game_of(pool)
    families: dict[Hashable, list[Card]] = defaultdict(list)
    for card in sorted(pool.cards, key=lambda card: card.id):
        families[rules.family(card)].append(card)
    rows = []
    for family in families.values():
        merits = np.array(
            [[c.stat(s) * way for s, way in rules.directions.items()] for c in family]
        )
        for card, merit in zip(family, merits, strict=True):
            margins = merits - merit
            better = np.flatnonzero((margins >= 0).all(axis=1) & margins.any(axis=1))
            if len(better):
                rows.append(_row(pool, card, family[better[margins[better].sum(axis=1).argmin()]]))
    return rows


def _row(pool: Pool, card: Card, better: Card) -> Json:
    differences = [
        f"{stat.title()} {card.stat(stat)} against {better.stat(stat)}"
        for stat in game_of(pool).directions
        if card.stat(stat) != better.stat(stat)
    ]
    return {
        "id": card.id,
        "label": pool.label(card),
        "by_id": better.id,
        "by_label": pool.label(better),
        "difference": ", ".join(differences),
    }
