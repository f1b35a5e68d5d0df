"""Finds the edits that make a card a duplicate of another, or better or worse in every way."""

from collections.abc import Collection
from functools import cache

from decklab.games.registry import game_of
from decklab.model.card import Card
from decklab.model.design import Clause
from decklab.model.pool import Pool

_Face = dict[object, Clause]
"""A card's clauses by their wording, with its stats as one of them."""


class Likeness:
    """Two cards that were so alike already may stay as they were, and are no edit's fault."""

    def __init__(self, pool: Pool) -> None:
        self._pool, self._game = pool, game_of(pool)
        self._face, self._rivals = cache(self._read), cache(self._find_rivals)
        self._clashes = cache(self._clash)

    def too_alike(self, edited: Collection[Card]) -> set[str]:
        """The ids of those at fault, among the new versions of some cards."""
        ids = {card.id for card in edited}
        return {
            card.id
            for card in edited
            if self._rivals(card) - ids
            or any(self._clashes(card, other) for other in edited if other.type == card.type)
        }

    def _find_rivals(self, card: Card) -> set[str]:
        return {other.id for other in self._pool.cards if self._clash(card, other)}

    def _clash(self, card: Card, other: Card) -> bool:
        if card.id == other.id or card.type != other.type:
            return False
        order, was = self._order(card, other), self._pool.by_id
        return any(order) and order != self._order(was[card.id], was[other.id])

    def _order(self, card: Card, other: Card) -> tuple[bool, bool]:
        ours, theirs = self._face(card), self._face(other)
        return _is_as_good(ours, theirs), _is_as_good(theirs, ours)

    def _read(self, card: Card) -> _Face:
        stats = tuple((card.stat(stat), way) for stat, way in self._game.directions.items())
        face: _Face = {}
        for clause in (Clause("stats", 0, stats), *self._game.clauses(card)):
            repeats = sum(at.wording == clause.wording for at in face.values())
            face[clause.wording, repeats] = clause
        return face


def _is_as_good(ours: _Face, theirs: _Face) -> bool:
    return (
        all(ours[key].way > 0 for key in ours.keys() - theirs.keys())
        and all(theirs[key].way < 0 for key in theirs.keys() - ours.keys())
        and all(
            own == other or (own - other) * way > 0
            for key in ours.keys() & theirs.keys()
            for (own, way), (other, _) in zip(ours[key].numbers, theirs[key].numbers, strict=True)
        )
    )
