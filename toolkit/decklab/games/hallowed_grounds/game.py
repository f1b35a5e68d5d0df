"""Hallowed Grounds: its `game.toml`, and the words and deck checks that a rulebook cannot give."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from decklab.effects.words import Verb
from decklab.errors import Problem
from decklab.games.definition import GameDefinition, game_with
from decklab.games.derived.sites import Footing, check_creatures, check_sites
from decklab.games.hallowed_grounds.schema import BRAVE, CASTLE, COLUMNS, GROUND, TYPES
from decklab.model.card import Card
from decklab.model.design import Need, Parameter, deck_problem
from decklab.model.limits import MAX_DECK_SIZE
from decklab.model.pool import Deck
from decklab.model.schema import LIMITED_OPTIONS, Option, Rules
from decklab.rulebook.card_text import effect_of
from decklab.rulebook.schema import BuiltInSchema, RulebookSchema

_LIMITS_COPIES = Option("capacity_limits_copies", False)
_CHECKS = {
    "Castle": ("castle-count",),
    "Colour": ("colour-unmatched",),
    "Area": ("area-exceeded",),
    "Capacity": ("over-capacity",),
}
_FLOORS = {kind.name: kind.floors for kind in TYPES}
_MAY_WIN = (Verb.DAMAGE, Verb.LOSE, Verb.BUFF, Verb.SET, Verb.CONTROL, Verb.WIN_THE_GAME)


class HallowedGroundsSchema(BuiltInSchema):
    def adapted(self) -> RulebookSchema:
        own = (at for at in self.options if at not in (_LIMITS_COPIES, *LIMITED_OPTIONS))
        options = *own, _LIMITS_COPIES, *LIMITED_OPTIONS
        return replace(self, columns=COLUMNS, types=TYPES, options=options)


class HallowedGrounds(GameDefinition):
    """A deck whose Braves or Grounds have no place is illegal, where other games only warn."""

    reads = HallowedGroundsSchema
    rules_version = 3
    usual_deck_size = 50

    def __init__(self, schema: RulebookSchema) -> None:
        super().__init__(schema)
        self.checks = _CHECKS
        # The decks run out long before the turn limit, so only a loop leaves a game unfinished.
        self.usual_endings, self.stalls = ("castle", "deck-out"), ("deck-out",)
        self.directions = {at.name: self.directions[at.name] for at in COLUMNS if at.kind == "stat"}

    def check_deck(self, deck: Deck) -> list[Problem]:
        footing = Footing.of(deck, self.book)
        return [
            *_check_castle(deck, footing.homes),
            *check_creatures(deck, footing, "error"),
            *self._check_attack(deck, footing.creatures),
            *check_sites(deck, footing, "error", not deck.pool.rules[_LIMITS_COPIES.name]),
        ]

    def _check_attack(self, deck: Deck, braves: Sequence[Card]) -> Iterator[Problem]:
        steps = (step for card, _ in deck.entries() for step in effect_of(card, self.book).steps())
        has_attack = any(brave.stat("attack") for brave in braves)
        if not (has_attack or any(step.verb in _MAY_WIN for step in steps)):
            message = "No Brave has any Attack, so the deck can only outlast the others. Add one."
            yield deck_problem(deck, "cannot-attack", message, severity="warning")

    def can_use(self, deck: Deck, card: Card) -> bool:
        is_held = card.type != BRAVE or bool(Footing.of(deck, self.book).sites_for(card))
        return is_held and super().can_use(deck, card)

    def need_of(self, card: Card, cards: Sequence[Card]) -> Need | None:
        if card.type == BRAVE:
            return Need(Footing(cards, self.book).sites_for(card), vital=True)
        return super().need_of(card, cards) or (Need([]) if card.type == GROUND else None)

    def useful_copies(self, card: Card, rules: Rules) -> int:
        if card.type == GROUND and (rules[_LIMITS_COPIES.name] or not card.stat("capacity")):
            return card.stat("capacity")
        return MAX_DECK_SIZE

    def parameters(self, card: Card) -> list[Parameter]:
        floors = _FLOORS[card.type]
        return [
            replace(at, least=floors.get(at.column, at.least)) for at in super().parameters(card)
        ]

    def score_span(self, deck: Deck) -> int:
        return Footing.of(deck, self.book).homes[0].stat("defense")


def _check_castle(deck: Deck, castles: Sequence[Card]) -> Iterator[Problem]:
    count = sum(deck.counts[castle.id] for castle in castles)
    if count == 0:
        example = next((card for card in deck.pool.cards if card.type == CASTLE), None)
        mend = f'Add a line such as "1 {deck.pool.label(example)}"' if example else "Add one"
        yield deck_problem(deck, "castle-count", f"The deck has no Castle. {mend}.")
    elif count > 1:
        last = max(castles, key=lambda castle: deck.lines.get(castle.id, 0))
        yield deck_problem(deck, "castle-count", f"The deck has {count} Castles. Keep one.", last)


GAME = game_with(HallowedGroundsSchema.beside(Path(__file__)))
