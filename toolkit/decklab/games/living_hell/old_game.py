"""Living Hell, as the rest of decklab sees it."""

from collections.abc import Hashable, Mapping, Sequence
from random import Random
from typing import Any

from decklab.effects.merits import Merits
from decklab.engine.contract import (
    Clause,
    GameDefinition,
    Need,
    Odds,
    Parameter,
    Portion,
    number_rule,
)
from decklab.engine.events import Cast
from decklab.engine.narration import Narrator
from decklab.errors import Problem
from decklab.games.derived import card_numbers
from decklab.games.living_hell import deck_checks, deck_plans
from decklab.games.living_hell.card_english import in_english
from decklab.games.living_hell.card_types import (
    TOKEN,
    as_written,
    effect_of,
    labels_asked_by,
    requirement_of,
)
from decklab.games.living_hell.choices import CHOICES
from decklab.games.living_hell.effects.narrowing import NAMES
from decklab.games.living_hell.loops import loops_among
from decklab.games.living_hell.schema import SCHEMA
from decklab.games.living_hell.styles import STYLES
from decklab.model.card import TAGS, Card
from decklab.model.loop import Loop
from decklab.model.pool import Deck
from decklab.model.spelling import fold

_CHECKS = {
    "Summons": ("cannot-summon",),
    "Weapons": ("cannot-equip",),
    "Searches": ("cannot-find", "too-many-tokens"),
}
_DIRECTIONS = {"attack": 1, "defense": 1}
_MERITS = Merits(
    stats=_DIRECTIONS,
    numbers=dict.fromkeys(NAMES.numbers, 1),
    keywords=dict.fromkeys(NAMES.keywords, 1) | {"harmless": -1},
)


class LivingHell(GameDefinition):
    schema = SCHEMA
    rules_version = 2
    max_players = 2
    endings = ("life", "out-of-cards", "last-creature", "stalemate", "unfinished")
    stalls = ("stalemate", "unfinished")
    choices = CHOICES
    checks = _CHECKS
    styles = STYLES
    search_budget = 120
    directions = _DIRECTIONS
    usual_deck_size = 40
    rules_module = f"{__package__}.rules"
    heuristic_module = f"{__package__}.heuristic"
    learning_module = f"{__package__}.learning"

    def is_shuffled(self, card: Card) -> bool:
        return card.type != TOKEN

    def check_deck(self, deck: Deck) -> list[Problem]:
        return list(deck_checks.check_deck(deck))

    def opening_odds(self, deck: Deck) -> list[Odds]:
        return deck_checks.opening_odds(deck)

    def can_use(self, deck: Deck, card: Card) -> bool:
        return deck_plans.can_use(deck, card)

    def plan_deck(self, cards: Sequence[Card], around: Card, rng: Random) -> list[Portion]:
        return deck_plans.plan_deck(cards, around, rng)

    def need_of(self, card: Card, cards: Sequence[Card]) -> Need | None:
        return deck_plans.need_of(card, cards)

    def themes(self, cards: Sequence[Card]) -> Mapping[str, Sequence[Card]]:
        return deck_plans.themes(cards)

    def parameters(self, card: Card) -> list[Parameter]:
        return [*super().parameters(card), *card_numbers.text_parameters(card, NAMES, _MERITS)]

    def with_parameter(self, card: Card, parameter: Parameter, value: int) -> Card:
        if parameter.column in self.directions:
            return super().with_parameter(card, parameter, value)
        return card_numbers.with_number(card, parameter, value, NAMES, _MERITS)

    def family(self, card: Card) -> Hashable:
        needs = requirement_of(card)
        asked = frozenset(needs.costs), needs.graveyard, needs.life, needs.other_condition
        return card.type, effect_of(card), asked, frozenset(map(fold, card.tag_names))

    def clauses(self, card: Card) -> list[Clause]:
        kind = card.type, frozenset(map(fold, card.tag_names))
        return [Clause(kind), *card_numbers.clauses_in_text(*as_written(card), _MERITS)]

    def rules_text(self, card: Card) -> str:
        return in_english(card)

    def loops(self, cards: Sequence[Card]) -> list[Loop]:
        return loops_among(cards)

    def idle_columns(self, cards: Sequence[Card]) -> tuple[str, ...]:
        asked = {narrowing.column for card in cards for narrowing in labels_asked_by(card)}
        is_named = "name" in asked or any(card.type == TOKEN for card in cards)
        return ("name",) * (not is_named) + (TAGS,) * ("tag" not in asked)

    def score_span(self, deck: Deck) -> int:
        return number_rule(deck.pool.rules, "life")

    def narrator(self, game: Any, cast: Cast) -> Narrator:
        from decklab.games.living_hell.narration import LivingHellNarrator

        return LivingHellNarrator(game, cast)


GAME = LivingHell()
