"""Hallowed Grounds: its `game.toml`, and the words and deck checks that a rulebook cannot give."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

from decklab.errors import Problem
from decklab.games.definition import GameDefinition, game_with
from decklab.games.hallowed_grounds import deck_checks, deck_plans, odds
from decklab.games.hallowed_grounds.schema import CASTLE, COLUMNS, GROUND, TYPES
from decklab.model.card import Card
from decklab.model.design import Need, Odds, Portion
from decklab.model.pool import Deck
from decklab.model.schema import LIMITED_OPTIONS, Option, Rules
from decklab.rulebook.card_text import EFFECT
from decklab.rulebook.schema import BuiltInSchema, RulebookSchema

_LIMITS_COPIES = Option("capacity_limits_copies", False)
_CHECKS = {
    "Castle": ("castle-count",),
    "Colour": ("colour-unmatched",),
    "Area": ("area-exceeded",),
    "Capacity": ("over-capacity",),
}
_DIRECTIONS = {"attack": 1, "defense": 1, "cost": -1, "area": 1, "capacity": 1}


class HallowedGroundsSchema(BuiltInSchema):
    def adapted(self) -> RulebookSchema:
        own = (at for at in self.options if at not in (_LIMITS_COPIES, *LIMITED_OPTIONS))
        return replace(
            self,
            columns=(*COLUMNS, *(at for at in self.columns if at.name == EFFECT)),
            types=tuple(replace(kind, may_have=(EFFECT,)) for kind in TYPES),
            options=(*own, _LIMITS_COPIES, *LIMITED_OPTIONS),
        )


class HallowedGrounds(GameDefinition):
    reads = HallowedGroundsSchema
    rules_version = 3
    usual_deck_size = 50

    def __init__(self, schema: RulebookSchema) -> None:
        super().__init__(schema)
        self.checks, self.directions = _CHECKS, _DIRECTIONS

    def check_deck(self, deck: Deck) -> list[Problem]:
        return deck_checks.check_deck(deck)

    def opening_odds(self, deck: Deck) -> list[Odds]:
        return odds.opening_odds(deck)

    def can_use(self, deck: Deck, card: Card) -> bool:
        return deck_plans.can_use(deck, card)

    def plan_deck(self, cards: Sequence[Card], around: Card, rng: Random) -> list[Portion]:
        return deck_plans.plan_deck(cards, around, rng)

    def need_of(self, card: Card, cards: Sequence[Card]) -> Need | None:
        return deck_plans.need_of(card, cards)

    def themes(self, cards: Sequence[Card]) -> Mapping[str, Sequence[Card]]:
        return deck_plans.themes(cards)

    def useful_copies(self, card: Card, rules: Rules) -> int:
        if card.type == GROUND and (rules[_LIMITS_COPIES.name] or not card.stat("capacity")):
            return card.stat("capacity")
        return super().useful_copies(card, rules)

    def score_span(self, deck: Deck) -> int:
        return deck_checks.of_type(deck, CASTLE)[0].stat("defense")


GAME = game_with(HallowedGroundsSchema.beside(Path(__file__)))
