"""A game with a rulebook, as the rest of decklab sees it."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import Any
from weakref import WeakValueDictionary

from decklab.effects.words import DECK
from decklab.engine.contract import GameDefinition, Odds, Portion
from decklab.engine.events import Cast
from decklab.engine.narration import Narrator
from decklab.errors import Problem
from decklab.model.card import Card
from decklab.model.pool import Deck
from decklab.rulebook.english import card_in_english
from decklab.rulebook.schema import RulebookSchema

_GAMES = WeakValueDictionary[object, "RulebookGame"]()
_GAMES_KEPT = 64


@lru_cache(_GAMES_KEPT)
def game_with(schema: RulebookSchema) -> "RulebookGame":
    """The same object for the same rules, however they were written."""
    game = RulebookGame(schema)
    return _GAMES.setdefault(game.identity, game)


class RulebookGame(GameDefinition):
    """Its `book` has the pool's rule options applied."""

    schema: RulebookSchema
    rules_version = 1
    stalls = ("unfinished",)
    search_budget = 120
    rules_module = "decklab.engine.session"

    def __init__(self, schema: RulebookSchema) -> None:
        book = self.book = schema.book
        self.schema = schema
        # Equal mappings may be in another order, and these are resolved in theirs.
        self.identity = book, tuple(book.rules), tuple(book.end.lose), tuple(book.end.win)
        self.max_players = book.players[1]
        self.endings = ("unfinished",)
        self.checks = {}
        self.styles = {}
        self.directions = {}
        self.usual_deck_size = book.deck.least

    def __eq__(self, other: object) -> bool:
        return isinstance(other, RulebookGame) and self.identity == other.identity

    def __hash__(self) -> int:
        return hash(self.book)

    def __reduce__(self) -> tuple[Any, ...]:
        return game_with, (self.schema,)

    def is_shuffled(self, card: Card) -> bool:
        type_ = self.book.types[card.type]
        return type_.starts_in == DECK and not type_.is_token

    def check_deck(self, deck: Deck) -> list[Problem]:
        return []

    def opening_odds(self, deck: Deck) -> list[Odds]:
        return []

    def can_use(self, deck: Deck, card: Card) -> bool:
        return not self.schema.is_token(card)

    def plan_deck(self, cards: Sequence[Card], around: Card, rng: Random) -> list[Portion]:
        return [Portion(list(filter(self.is_shuffled, cards)), 1)]

    def rules_text(self, card: Card) -> str:
        return card_in_english(card, self.book)

    def idle_columns(self, cards: Sequence[Card]) -> tuple[str, ...]:
        return ()

    def starting_life(self, deck: Deck) -> int:
        return self.book.life[0] if self.book.life else 0

    def narrator(self, game: Any, cast: Cast) -> Narrator:
        raise NotImplementedError
