"""Hallowed Grounds, as the rest of decklab sees it."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from decklab.engine.contract import GameDefinition, Need, Odds, Portion
from decklab.engine.events import Cast
from decklab.engine.narration import Narrator
from decklab.errors import Problem
from decklab.games.hallowed_grounds import deck_checks, deck_plans, odds
from decklab.games.hallowed_grounds.choices import CHOICES
from decklab.games.hallowed_grounds.schema import CASTLE, GROUND, SCHEMA
from decklab.games.hallowed_grounds.styles import STYLES
from decklab.model.card import Card
from decklab.model.pool import Deck
from decklab.model.schema import Rules

_CHECKS = {
    "Castle": ("castle-count",),
    "Colour": ("colour-unmatched",),
    "Area": ("area-exceeded",),
    "Capacity": ("over-capacity",),
}
_DIRECTIONS = {"attack": 1, "defense": 1, "cost": -1, "area": 1, "capacity": 1}


class HallowedGrounds(GameDefinition):
    schema = SCHEMA
    rules_version = 2
    max_players = 3
    endings = ("castle", "deck-out")
    stalls = ("deck-out",)
    choices = CHOICES
    checks = _CHECKS
    styles = STYLES
    search_budget = 300
    directions = _DIRECTIONS
    usual_deck_size = 50
    rules_module = f"{__package__}.rules"
    heuristic_module = f"{__package__}.heuristic"
    learning_module = f"{__package__}.learning"

    def is_shuffled(self, card: Card) -> bool:
        return card.type != CASTLE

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
        if card.type == GROUND and (rules["capacity_limits_copies"] or not card.stat("capacity")):
            return card.stat("capacity")
        return super().useful_copies(card, rules)

    def score_span(self, deck: Deck) -> int:
        return deck_checks.of_type(deck, CASTLE)[0].stat("defense")

    def narrator(self, game: Any, cast: Cast) -> Narrator:
        from decklab.games.hallowed_grounds.narration import HallowedGroundsNarrator

        return HallowedGroundsNarrator(game, cast)


GAME = HallowedGrounds()
