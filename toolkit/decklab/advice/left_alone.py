"""Says why the advice leaves alone a card that is flagged as too strong."""

from dataclasses import dataclass

from decklab.advice.best_deck import mean_copies
from decklab.model.card import Card
from decklab.model.pool import Deck
from decklab.optimize.patches.space import Limits, PatchSpace, extended, is_locked
from decklab.studies.study import Study


@dataclass(frozen=True)
class LeftAlone:
    id: str
    name: str
    why: str


def left_alone(study: Study, card: Card, dominant: Deck | None) -> LeftAlone:
    return LeftAlone(card.id, study.pool.label(card), _reason(study, card, dominant))


def _reason(study: Study, card: Card, dominant: Deck | None) -> str:
    if is_locked(study, card):
        return "It is locked."
    # Against a dominant deck, a limit has been tried too.
    if not (dominant or _can_be_weakened(study, card)):
        return "No number on it can give way without spoiling it. Consider a limit, or other text."
    if dominant and dominant.counts.get(card.id, 0) <= mean_copies(study, card.id):
        return "The lists have as many of it as the best deck has, so they would lose as much."
    return "No edit to it was seen to help as much as these do."


def _can_be_weakened(study: Study, card: Card) -> bool:
    space = PatchSpace(study, [card], Limits())
    return any(
        space.allows(extended(space.no_change, {index: way * target.step}))
        for index, target in enumerate(space.parameters)
        for way in (1, -1)
        if way * target.parameter.way <= 0
    )
