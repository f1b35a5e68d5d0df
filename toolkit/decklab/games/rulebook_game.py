"""A game with a rulebook, as the rest of decklab sees it."""

from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property, lru_cache
from random import Random
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

from decklab.effects.merits import Merits
from decklab.effects.tree import LabelFilter, every
from decklab.effects.words import DECK, NAME, TAG
from decklab.engine.contract import Clause, GameDefinition, Need, Odds, Parameter, Portion
from decklab.engine.events import Cast
from decklab.engine.narration import Narrator
from decklab.engine.story.choices import choices_of
from decklab.errors import Problem
from decklab.games.derived import card_numbers, deck_checks, deck_plans, endings, odds
from decklab.games.derived.holdings import Holdings
from decklab.model.card import TAGS, Card
from decklab.model.loop import Loop
from decklab.model.pool import Deck
from decklab.model.schema import Rules
from decklab.rulebook.book import endings_of
from decklab.rulebook.card_text import can_be_played, effect_of, labels_of, requirement_of
from decklab.rulebook.english import card_in_english
from decklab.rulebook.mentioned import texts_in, texts_on
from decklab.rulebook.schema import RulebookSchema
from decklab.rulebook.text_checks.loops import loops_among

if TYPE_CHECKING:  # It brings in numpy, which `validate` does without.
    from decklab.engine.assembly.linking import Linker

_GAMES = WeakValueDictionary[object, "RulebookGame"]()
_SETUPS: dict[Hashable, bytes] = {}
_GAMES_KEPT, _SETUPS_KEPT = 64, 256


@lru_cache(_GAMES_KEPT)
def game_with(schema: RulebookSchema) -> "RulebookGame":
    """The same object for the same rules, however they were written."""
    built_in = (game for game in RulebookGame.__subclasses__() if game.reads is type(schema))
    game = next(built_in, RulebookGame)(schema)
    return _GAMES.setdefault(game.identity, game)


class RulebookGame(GameDefinition):
    """Its `book` has the pool's rule options applied.

    A game that decklab comes with is a subclass, which `reads` a class of schema of its own.
    """

    schema: RulebookSchema
    reads = RulebookSchema
    usual_deck_size = 30
    rules_version = 2
    teaches_itself = True
    search_budget = 120
    rules_module = "decklab.run.session"

    def __init__(self, schema: RulebookSchema) -> None:
        book = self.book = schema.book
        self.schema = schema
        # Equal mappings may be in another order, and these are resolved in theirs.
        ordered = book.rules, book.end.lose, book.end.win, book.end.tie
        self.identity = book, *map(tuple, ordered), type(self)
        self.min_players, self.max_players = book.players
        self.endings = endings_of(book)
        self.usual_endings = endings.usual_endings(book)
        self.stalls = endings.stalls_of(book)
        self._span, self.span_in_words = endings.score_span(book)
        self.choices = choices_of(book)
        self.checks = deck_checks.checks_of(book)
        self.styles = {}
        self._merits = card_numbers.merits_of(book)
        self.directions = self._merits.stats
        self.most_colours = book.deck.factions if book.deck.faction else None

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
        return list(deck_checks.check_deck(deck, self.book))

    def opening_odds(self, deck: Deck) -> list[Odds]:
        return odds.opening_odds(deck, self.book)

    def can_use(self, deck: Deck, card: Card) -> bool:
        return deck_plans.can_use(deck, card, Holdings.of(deck, self.book))

    def plan_deck(self, cards: Sequence[Card], around: Card, rng: Random) -> list[Portion]:
        return deck_plans.plan_deck(cards, around, rng, self.book)

    def places_outside(self, cards: Sequence[Card]) -> list[tuple[list[Card], range]]:
        return list(deck_plans.places_outside(cards, self.book))

    def is_meant_to_be_played(self, card: Card) -> bool:
        return can_be_played(card, self.book)

    def need_of(self, card: Card, cards: Sequence[Card]) -> Need | None:
        return deck_plans.need_of(card, cards, self.book)

    def themes(self, cards: Sequence[Card]) -> Mapping[str, Sequence[Card]]:
        return deck_plans.themes(cards, self.book)

    def colours_of(self, card: Card) -> Sequence[str]:
        if self.book.deck.faction:
            return list(deck_checks.factions_of([card], self.book).values())
        return [label for at in self.book.names.labels[:1] for label in labels_of(card, at)]

    def useful_copies(self, card: Card, rules: Rules) -> int:
        quotas = deck_checks.quotas(self.book).items()
        limits = (most for name, (_, most) in quotas if self.book.is_of_type(card.type, name))
        return min(limits, default=super().useful_copies(card, rules))

    def _merits_on(self, card: Card) -> Merits:
        return card_numbers.on_card(self._merits, card, self.book)

    def parameters(self, card: Card) -> list[Parameter]:
        merits = self._merits_on(card)
        in_text = card_numbers.text_parameters(card, self.book.names, merits)
        return [*card_numbers.stat_parameters(card, self.book, merits), *in_text]

    def with_parameter(self, card: Card, parameter: Parameter, value: int) -> Card:
        if parameter.column in self.directions:
            return super().with_parameter(card, parameter, value)
        return card_numbers.with_number(card, parameter, value, self.book.names, self._merits)

    def family(self, card: Card) -> Hashable:
        sort = card_numbers.sort_of(card, self.book, self._merits_on(card))
        return sort, effect_of(card, self.book), requirement_of(card, self.book)

    def clauses(self, card: Card) -> list[Clause]:
        book, merits = self.book, self._merits_on(card)
        texts = effect_of(card, book), requirement_of(card, book)
        in_text = card_numbers.clauses_in_text(*texts, merits)
        return [Clause(card_numbers.sort_of(card, book, merits)), *in_text]

    def rules_text(self, card: Card) -> str:
        return card_in_english(card, self.book)

    def loops(self, cards: Sequence[Card]) -> list[Loop]:
        return loops_among(cards, self.book)

    def idle_columns(self, cards: Sequence[Card]) -> tuple[str, ...]:
        texts = [text for _, text in texts_in(self.book)]
        texts += (text for card in cards for text in texts_on(card, self.book).values())
        asked = {label.column for label in every(LabelFilter, tuple(texts))}
        asked |= {NAME} if any(map(self.schema.is_token, cards)) else set()
        labels = (NAME, TAG, *self.book.names.labels)
        asked |= {self.book.sites.match} if self.book.sites else set()
        asked |= set(filter(self.book.script.mentions, labels)) if self.book.script else set()
        return tuple(TAGS if label == TAG else label for label in labels if label not in asked)

    def score_span(self, deck: Deck) -> int:
        return self._span

    @cached_property
    def _linker(self) -> "Linker":
        from decklab.engine.assembly.linking import Linker

        return Linker(self.book)

    def narrator(self, game: Any, cast: Cast) -> Narrator:
        from decklab.engine.story.cast import BookCast
        from decklab.engine.story.narrator import BookNarrator

        return BookNarrator(game, BookCast(cast.decks, self._linker, game))

    def set_up(self, decks: Sequence[Deck]) -> bytes:
        """Kept, since a study's next match often differs only in how many copies are shuffled."""
        from decklab.jit.spans import packed

        cast = Cast(decks)
        outside = (n for deck in decks for card, n in deck.entries() if not self.is_shuffled(card))
        key = self, len(decks), *cast.cards, *cast.owners, *outside
        if (setup := _SETUPS.get(key)) is None:
            if len(_SETUPS) >= _SETUPS_KEPT:
                _SETUPS.clear()
            setup = _SETUPS[key] = packed(self._linker.setup(cast))
        return setup
