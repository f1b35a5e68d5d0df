"""Living Hell, as the rest of decklab sees it."""

from collections.abc import Sequence
from types import ModuleType
from typing import Any

from decklab.cards.card import Card
from decklab.cards.deck import Deck
from decklab.cards.schema import Rules
from decklab.engine.contract import GameRules, Odds, number_rule
from decklab.engine.narration import Narrator
from decklab.errors import Problem
from decklab.games.living_hell import deck_checks
from decklab.games.living_hell.schema import SCHEMA
from decklab.games.living_hell.styles import STYLES

_CHECKS = {"Summons": ("cannot-summon",), "Weapons": ("cannot-equip",)}


class LivingHell(GameRules):
    schema = SCHEMA
    rules_version = 1
    max_players = 2
    endings = ("life", "out-of-cards", "last-creature", "stalemate", "unfinished")
    checks = _CHECKS
    styles = STYLES
    search_budget = 200

    def is_shuffled(self, card: Card) -> bool:
        return True

    def check_deck(self, deck: Deck) -> list[Problem]:
        return list(deck_checks.check_deck(deck))

    def opening_odds(self, deck: Deck) -> list[Odds]:
        return deck_checks.opening_odds(deck)

    def starting_life(self, deck: Deck) -> int:
        return number_rule(deck.pool.rules, "life")

    def verbs(self) -> ModuleType:
        from decklab.games.living_hell import compiled

        return compiled

    def lay_out(self, game: Any, rules: Rules, kinds: Sequence[Sequence[Card]]) -> None:
        from decklab.games.living_hell.layout import lay_out

        lay_out(game, rules, kinds)

    def narrator(self, game: Any, decks: Sequence[Deck], names: Sequence[str]) -> Narrator:
        from decklab.games.living_hell.narration import LivingHellNarrator

        return LivingHellNarrator(game, decks, names)


GAME = LivingHell()
