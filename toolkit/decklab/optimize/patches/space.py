"""The numbers on cards that may be changed, and patches that change them."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from math import inf
from operator import sub
from statistics import median
from typing import Literal

from decklab.decks.legality import is_legal
from decklab.model.card import Card
from decklab.model.design import Parameter
from decklab.model.limits import MAX_STAT
from decklab.model.pool import Deck, Pool
from decklab.optimize.patches.halving import Halving
from decklab.optimize.patches.likeness import Likeness
from decklab.studies.results import OmittedIfNone
from decklab.studies.study import Study

Patch = tuple[int, ...]
"""For each parameter, what is added to it."""

# Where stats run into the thousands, one point changes nothing: a step is a tenth of the number.
_STEPS_IN_A_VALUE = 10
# A search that cannot reach its band would otherwise turn "draw 1" into "draw 8".
_MOST_GROWTH = 3


@dataclass(frozen=True)
class Change:
    """A number on a card, a card's copy limit, or a rule option, which has no `id` or `name`.

    For a number within a text, `cell` is the new text. For a rule it is the line for `rules.toml`.
    """

    id: str
    name: str
    stat: str
    before: int
    after: int
    text: str
    cell: OmittedIfNone[str | None]
    kind: Literal["number", "limit", "rule"] = "number"


@dataclass(frozen=True)
class CardParameter:
    card: Card
    parameter: Parameter

    @property
    def step(self) -> int:
        return max(1, abs(self.parameter.value) // _STEPS_IN_A_VALUE)

    def reach(self, steps: float) -> float:
        """So many steps, or more for a large number: as many as make two thirds of it."""
        return max(steps, 2 * abs(self.parameter.value) // (3 * self.step))

    def allows(self, change: int) -> bool:
        """A number keeps its sign. Wiping one out balances decks well, by leaving a dead card."""
        was, now = self.parameter.value, self.parameter.value + change
        return self.parameter.least <= now <= MAX_STAT and (was == 0 or was * now > 0)


@dataclass(frozen=True)
class Limits:
    """`max_change` is the points on one card. With `most_cards`, each changes in one number.

    The `reach` of `most_steps` holds for proposals only: a broken card may need more.
    """

    max_change: int | None = None
    most_cards: int | None = None
    most_steps: float = inf


class PatchSpace:
    """The parameters of some cards, less those that the pool's `balance` locks.

    It narrows as changes are barred.
    """

    def __init__(self, study: Study, cards: Iterable[Card], limits: Limits) -> None:
        self.study, self.limits, self._likeness = study, limits, Likeness(study.pool)
        self.parameters = [
            CardParameter(card, parameter)
            for card in sorted(cards, key=lambda card: card.id)
            for parameter in open_parameters(study, card)
        ]
        self.no_change: Patch = (0,) * len(self.parameters)
        self.usual_step = median([target.step for target in self.parameters] or [1])
        self._halving, self._with_parameter = Halving(study.pool), cache(study.game.with_parameter)
        # The cards whose edits are sized by measuring the card itself, and so may be large.
        self.levelled: set[str] = set()
        # The points by which a parameter may no longer go up (1) or down (-1).
        self.barred: dict[tuple[int, int], float] = {}

    def bar(self, card_id: str, side: int, beyond: Patch) -> None:
        """From now on, no patch makes the card stronger (1) or weaker (-1) than this one does."""
        for index in self.indices_of(card_id):
            way = self.parameters[index].parameter.way
            for sign in (way * side,) if way else (1, -1):
                self.bar_change(index, sign * (max(0, beyond[index] * sign) + 1))

    def bar_change(self, index: int, change: int) -> None:
        """From now on, no patch makes this change to a parameter, or a larger one."""
        key = index, 1 if change > 0 else -1
        self.barred[key] = min(abs(change), self.barred.get(key, inf))

    def admit(self, patch: Patch) -> None:
        """Moves back any bar that this patch is beyond, or no search could go on from it."""
        for (index, sign), barred in self.barred.items():
            self.barred[index, sign] = max(barred, patch[index] * sign + 1)

    def is_in_range(self, index: int, change: int) -> bool:
        barred = self.barred.get((index, 1 if change > 0 else -1), inf)
        target = self.parameters[index]
        is_fair = target.card.id in self.levelled or self._is_modest(target, change)
        return abs(change) < barred and target.allows(change) and is_fair

    def _is_modest(self, target: CardParameter, change: int) -> bool:
        """It neither halves its card alone, nor makes a number in a text many times as large."""
        card, parameter = target.card, target.parameter
        is_stat = parameter.column in self.study.game.directions
        is_swollen = abs(parameter.value + change) > _MOST_GROWTH * max(1, abs(parameter.value))
        return (is_stat or not is_swollen) and not self._halving.halved([(card, parameter, change)])

    def indices_of(self, card_id: str) -> list[int]:
        return [at for at, target in enumerate(self.parameters) if target.card.id == card_id]

    def changed(self, patch: Patch) -> Iterator[tuple[CardParameter, int]]:
        pairs = zip(self.parameters, patch, strict=True)
        return ((target, change) for target, change in pairs if change)

    def changes(self, patch: Patch) -> list[Change]:
        pool = self.patched_pool(patch)
        return [_change(pool, target, amount) for target, amount in self.changed(patch)]

    def edited(self, patch: Patch) -> dict[str, Card]:
        """The new versions of the cards that a patch changes, by id."""
        cards: dict[str, Card] = {}
        for target, change in self.changed(patch):
            card, value = cards.get(target.card.id, target.card), target.parameter.value + change
            cards[card.id] = self._with_parameter(card, target.parameter, value)
        return cards

    def patched_pool(self, patch: Patch) -> Pool:
        return self.study.pool.with_cards(self.edited(patch).values())

    def patched_study(self, patch: Patch) -> Study:
        return self.study.with_pool(self.patched_pool(patch))

    def can_play(self, patch: Patch, since: Patch | None = None) -> bool:
        """Whether every number stays in range, every deck legal and each of its cards of use.

        Decks need no check if they are as they were under the allowed patch `since`.
        """
        in_range = all(self.is_in_range(at, change) for at, change in enumerate(patch) if change)
        return in_range and not self._breaking_decks(patch, since or self.no_change)

    def allows(self, patch: Patch, since: Patch | None = None) -> bool:
        """Whether it can be played, is within its limits, and leaves no card misshapen."""
        by_card: dict[str, list[int]] = {}
        for target, change in self.changed(patch):
            by_card.setdefault(target.card.id, []).append(change)
        most_points, most_cards = self.limits.max_change, self.limits.most_cards
        if most_points and any(points(tuple(on)) > most_points for on in by_card.values()):
            return False
        if most_cards and not len(by_card) == sum(map(len, by_card.values())) <= most_cards:
            return False
        return self.can_play(patch, since) and not self.misshapen(patch)

    def halved(self, patch: Patch, levelled: Collection[str] = ()) -> set[str]:
        changes = ((at.card, at.parameter, change) for at, change in self.changed(patch))
        return self._halving.halved(changes, levelled)

    def diminished(self, patch: Patch) -> set[str]:
        """The cards that lose more than a stat's lead over the middle of their type."""
        left = self._halving.share_left
        return {at.card.id for at, by in self.changed(patch) if left(at.card, at.parameter, by) < 1}

    def misshapen(self, patch: Patch) -> set[str]:
        """The cards that it halves, or leaves too like another."""
        halved = self.halved(patch, self.levelled)
        return halved or self._likeness.too_alike(self.edited(patch).values())

    def stepped_back(self, patch: Patch, cards: Collection[str]) -> Patch:
        """With the edits to some cards one step smaller, and then `settled`."""
        back = {
            index: -min(target.step, change) if change > 0 else min(target.step, -change)
            for index, (target, change) in enumerate(zip(self.parameters, patch, strict=True))
            if target.card.id in cards
        }
        return self.settled(extended(patch, back))

    def settled(self, patch: Patch) -> Patch:
        """Edits may lean on each other. This shrinks those that have lost their support."""
        at_fault = self.misshapen(patch) or self._breaking_decks(patch, self.no_change)
        return self.stepped_back(patch, at_fault) if at_fault else patch

    def _breaking_decks(self, patch: Patch, since: Patch) -> set[str]:
        """Of the cards that the two patches differ in."""
        news = {target.card.id for target, _ in self.changed(tuple(map(sub, patch, since)))}
        if not (decks := [deck for deck in self.study.decks if not news.isdisjoint(deck.counts)]):
            return set()
        pool = self.patched_pool(patch)
        return news & {at for deck in decks if self._is_broken(deck, pool) for at in deck.counts}

    def _is_broken(self, deck: Deck, pool: Pool) -> bool:
        """Whether these cards make the list illegal, or leave one of its own with no use there."""
        game, patched = self.study.game, deck._detached(pool)
        return not is_legal(patched) or any(
            not game.can_use(patched, card) and game.can_use(deck, deck.pool.by_id[card.id])
            for card, _ in patched.entries()
        )


def open_parameters(study: Study, card: Card) -> list[Parameter]:
    balance = study.pool.balance
    return [at for at in study.game.parameters(card) if balance.allows(card.id, at.column)]


def is_locked(study: Study, card: Card) -> bool:
    """Whether the card has numbers, and the pool's `balance` lets none of them change."""
    return bool(study.game.parameters(card)) and not open_parameters(study, card)


def points(patch: Patch) -> int:
    return sum(map(abs, patch))


def extended(patch: Patch, changes: Mapping[int, int]) -> Patch:
    """A patch with further changes, each under its parameter's index."""
    return tuple(change + changes.get(index, 0) for index, change in enumerate(patch))


def _change(patched: Pool, target: CardParameter, amount: int) -> Change:
    card, parameter = target.card, target.parameter
    before, after = parameter.value, parameter.value + amount
    text = f"{patched.label(card)}: {parameter.label} {before} to {after}"
    cell = patched.by_id[card.id].text(parameter.column)
    return Change(card.id, card.name, parameter.column, before, after, text, cell or None)
