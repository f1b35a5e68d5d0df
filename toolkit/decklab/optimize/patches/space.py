"""The numbers on cards that may be changed, and patches that change them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from statistics import median

from decklab.engine.contract import Parameter
from decklab.games.legality import is_legal
from decklab.model.card import Card
from decklab.model.limits import MAX_STAT
from decklab.model.pool import Pool
from decklab.studies.study import Study

Patch = tuple[int, ...]
"""For each parameter, what is added to it."""

# Where stats run into the thousands, one point changes nothing: a step is a tenth of the number.
_STEPS_IN_A_VALUE = 10


@dataclass(frozen=True)
class CardParameter:
    card: Card
    parameter: Parameter

    @property
    def step(self) -> int:
        return max(1, abs(self.parameter.value) // _STEPS_IN_A_VALUE)

    def allows(self, change: int) -> bool:
        """A number keeps its sign. Wiping one out balances decks well, by leaving a dead card."""
        was, now = self.parameter.value, self.parameter.value + change
        return self.parameter.least <= now <= MAX_STAT and (was == 0 or was * now > 0)


class PatchSpace:
    """The parameters of the cards in a study's decks, but for the cards whose ids are `locked`."""

    def __init__(self, study: Study, locked: set[str]) -> None:
        self.study = study
        in_decks = sorted({card_id for deck in study.decks for card_id in deck.counts} - locked)
        cards = [study.pool.by_id[card_id] for card_id in in_decks]
        self.parameters = [
            CardParameter(card, parameter)
            for card in cards
            for parameter in study.rules.parameters(card)
        ]
        self.no_change: Patch = (0,) * len(self.parameters)
        self.usual_step = median([target.step for target in self.parameters] or [1])

    def changes(self, patch: Patch) -> Iterator[tuple[CardParameter, int]]:
        pairs = zip(self.parameters, patch, strict=True)
        return ((target, change) for target, change in pairs if change)

    def patched_pool(self, patch: Patch) -> Pool:
        cards: dict[str, Card] = {}
        for target, change in self.changes(patch):
            card, value = cards.get(target.card.id, target.card), target.parameter.value + change
            cards[card.id] = self.study.rules.with_parameter(card, target.parameter, value)
        return self.study.pool.with_cards(cards.values())

    def patched_study(self, patch: Patch) -> Study:
        return self.study.with_pool(self.patched_pool(patch))

    def allows(self, patch: Patch) -> bool:
        """Whether every number stays in range and every deck legal."""
        in_range = all(target.allows(change) for target, change in self.changes(patch))
        return in_range and all(map(is_legal, self.patched_study(patch).decks))


def points(patch: Patch) -> int:
    return sum(map(abs, patch))


def extended(patch: Patch, changes: Mapping[int, int]) -> Patch:
    """A patch with further changes, each under its parameter's index."""
    return tuple(change + changes.get(index, 0) for index, change in enumerate(patch))
