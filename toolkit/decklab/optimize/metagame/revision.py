"""The edits so far, to numbers and to copy limits, and those that could come next."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations
from math import ceil
from typing import NamedTuple

from decklab.decks.generation import most_copies
from decklab.model.card import Card
from decklab.model.headers import LIMIT
from decklab.model.pool import Pool
from decklab.optimize.patches.space import Change, Patch, PatchSpace, extended

_STEPS = (1, -1, 2, -2)
_CUTS = (2 / 3, 1 / 3)
# So many steps are like giving a card a number that was 0, and like banning it.
_NOVEL_STEPS, _BAN_STEPS = 2, 6


class Edit(NamedTuple):
    """So many `steps` on a card's `number`, an index in the space, or else a `limit` on copies."""

    card: str
    number: int = 0
    steps: int = 0
    limit: int | None = None


@dataclass(frozen=True)
class Revision:
    """A `patch` of a space's numbers, and new `limits` for some of the cards that are `free`.

    `base` is the space's pool, perhaps under other rules for decks.
    """

    space: PatchSpace
    base: Pool
    free: frozenset[str]
    patch: Patch
    limits: Mapping[str, int] = field(default_factory=dict)

    @classmethod
    def of(cls, space: PatchSpace, base: Pool, cards: Iterable[Card], patch: Patch) -> "Revision":
        """A card with no number, such as a basic land, is meant to fill decks."""
        balance, game = space.study.pool.balance, space.study.game
        free = (at.id for at in cards if game.parameters(at) and balance.allows(at.id, LIMIT.name))
        return cls(space, base, frozenset(free), patch)

    @cached_property
    def pool(self) -> Pool:
        pool = self.base.with_cards(self.space.edited(self.patch).values())
        return pool.with_cards(replace(pool.by_id[at], limit=n) for at, n in self.limits.items())

    @property
    def edited(self) -> set[str]:
        return {target.card.id for target, _ in self.space.changed(self.patch)} | {*self.limits}

    def changes(self) -> list[Change]:
        limits = (self._limit_change(card_id) for card_id in self.limits)
        return sorted([*self.space.changes(self.patch), *limits], key=lambda change: change.id)

    def options(self, card_id: str, held: int) -> Iterator[Edit]:
        """For a card of which some deck holds so many copies."""
        for number in self.space.indices_of(card_id):
            yield from (Edit(card_id, number, steps) for steps in _STEPS)
        cuts = {ceil(held * share) for share in _CUTS} - {held} if card_id in self.free else set()
        lifted = [self.first_limit(card_id)] * (card_id in self.limits)
        yield from (Edit(card_id, limit=limit) for limit in (*sorted(cuts), *lifted))

    def after(self, edit: Edit) -> "Revision":
        if edit.limit is None:
            change = edit.steps * self.space.parameters[edit.number].step
            return self.with_patch(extended(self.patch, {edit.number: change}))
        limits = {**self.limits, edit.card: edit.limit}
        return replace(self, limits={at: n for at, n in limits.items() if n < self.first_limit(at)})

    def with_patch(self, patch: Patch) -> "Revision":
        return replace(self, patch=patch)

    def allows(self, edit: Edit) -> bool:
        after = self.after(edit)
        if not self.space.allows(after.patch, self.patch):
            return False
        return self._keeps_role(self.base.by_id[edit.card], after.pool.by_id[edit.card])

    def size_of(self, card_id: str, wanted: float) -> float:
        """In steps, of all the edits to a card of which decks want so many copies."""
        steps = _BAN_STEPS * max(0, 1 - self.limits.get(card_id, wanted) / wanted)
        for number in self.space.indices_of(card_id):
            target, change = self.space.parameters[number], self.patch[number]
            is_novel = change != 0 == target.parameter.value
            steps += abs(change) // target.step + _NOVEL_STEPS * is_novel
        return steps

    def first_limit(self, card_id: str) -> int:
        return most_copies(self.base, self.base.by_id[card_id])

    def _keeps_role(self, was: Card, now: Card) -> bool:
        """Of two stats of which more is better, the larger does not become the smaller."""
        stats = [stat for stat, way in self.space.study.game.directions.items() if way > 0]
        return all(
            (was.stat(one) - was.stat(other)) * (now.stat(one) - now.stat(other)) >= 0
            for one, other in combinations(stats, 2)
        )

    def _limit_change(self, card_id: str) -> Change:
        pool, limit = self.base, self.limits[card_id]
        card, before = pool.by_id[card_id], self.first_limit(card_id)
        text = f"{pool.label(card)}: at most {limit} in a deck"
        text += f", not {before}" * (before < pool.deck_limits.most)
        return Change(card_id, card.name, LIMIT.name, before, limit, text, None, "limit")
