"""A game, as the rest of decklab sees it. `validate` uses it, so it imports no numpy or LLVM."""

from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property, lru_cache
from random import Random
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

from decklab.effects.merits import Merits
from decklab.effects.words import DECK, NAME, TAG
from decklab.engine.events import Cast
from decklab.engine.story.choices import choices_of
from decklab.errors import Problem
from decklab.games.derived import card_numbers, deck_checks, deck_plans, endings, odds
from decklab.games.derived.holdings import Holdings
from decklab.model.card import TAGS, Card
from decklab.model.design import Clause, Need, Odds, Parameter, Portion
from decklab.model.limits import MAX_DECK_SIZE
from decklab.model.loop import Loop
from decklab.model.pool import Deck
from decklab.model.schema import Rules
from decklab.rulebook.book import endings_of
from decklab.rulebook.card_text import can_be_played, effect_of, labels_of, requirement_of
from decklab.rulebook.english import card_in_english
from decklab.rulebook.mentioned import columns_asked_by
from decklab.rulebook.schema import RulebookSchema
from decklab.rulebook.text_checks.loops import loops_among

if TYPE_CHECKING:  # It brings in numpy, which `validate` does without.
    from decklab.engine.assembly.linking import Linker
    from decklab.engine.story.narrator import Narrator

_GAMES = WeakValueDictionary[object, "GameDefinition"]()
_SETUPS: dict[Hashable, bytes] = {}
_GAMES_KEPT, _SETUPS_KEPT = 64, 256


@lru_cache(_GAMES_KEPT)
def game_with(schema: RulebookSchema) -> "GameDefinition":
    """The same object for the same rules, however they were written."""
    built_in = (game for game in GameDefinition.__subclasses__() if game.reads is type(schema))
    game = next(built_in, GameDefinition)(schema)
    return _GAMES.setdefault(game.identity, game)


class GameDefinition:
    """Its `book` has the pool's rule options applied.

    A game that decklab comes with is a subclass, which `reads` a class of schema of its own.
    """

    schema: RulebookSchema
    reads = RulebookSchema
    usual_deck_size = 30
    rules_version = 2
    """Raised whenever the same decks and seed would give other games, and never otherwise."""

    def __init__(self, schema: RulebookSchema) -> None:
        book = self.book = schema.book
        self.schema = schema
        # Equal mappings may be in another order, and these are resolved in theirs.
        ordered = book.rules, book.end.lose, book.end.win, book.end.tie
        self.identity = book, *map(tuple, ordered), type(self)
        self.min_players, self.max_players = book.players
        self.endings = endings_of(book)
        self.usual_endings = endings.usual_endings(book)
        self.stalls = endings.stalls_of(book)  # The endings of a game that has bogged down.
        self._span, self.span_in_words = endings.score_span(book)
        self.choices = choices_of(book)
        # The columns of the legality chart, and the problem codes that fail each.
        self.checks: Mapping[str, tuple[str, ...]] = deck_checks.checks_of(book)
        self._merits = card_numbers.merits_of(book)
        # For each stat, 1 if more is better for the card's owner and -1 if less is.
        self.directions: Mapping[str, int] = self._merits.stats
        self.most_colours = book.deck.factions if book.deck.faction else None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, GameDefinition) and self.identity == other.identity

    def __hash__(self) -> int:
        return hash(self.book)

    def __reduce__(self) -> tuple[Any, ...]:
        return game_with, (self.schema,)

    @property
    def name(self) -> str:
        return self.schema.game

    def deck_size(self, deck: Deck) -> int:
        return sum(count for card, count in deck.entries() if self.is_shuffled(card))

    def is_shuffled(self, card: Card) -> bool:
        """Whether a card goes into the library and counts in a deck's size."""
        type_ = self.book.types[card.type]
        return type_.starts_in == DECK and not type_.is_token

    def check_deck(self, deck: Deck) -> list[Problem]:
        """The game's own deck checks. Size and copy limits are checked for every game."""
        return list(deck_checks.check_deck(deck, self.book))

    def check_demands(self, deck: Deck) -> list[Problem]:
        """Warnings of cards that the deck leaves with nothing to do. They take long to find."""
        return list(deck_checks.check_demands(deck, self.book))

    def opening_odds(self, deck: Deck) -> list[Odds]:
        """The chances of having something to play. The first is for the opening hand."""
        return odds.opening_odds(deck, self.book)

    def can_use(self, deck: Deck, card: Card) -> bool:
        """Whether a card could do its job in a deck. A legal card may still be useless there."""
        return deck_plans.can_use(deck, card, Holdings.of(deck, self.book))

    def plan_deck(self, cards: Sequence[Card], around: Card, rng: Random) -> list[Portion]:
        """The proportions of a sensible deck, made of `cards`, where `around` is at home."""
        return deck_plans.plan_deck(cards, around, rng, self.book)

    def places_outside(self, cards: Sequence[Card]) -> list[tuple[list[Card], range]]:
        """Of some cards that are not shuffled: each group, and how many of it a deck may have."""
        return list(deck_plans.places_outside(cards, self.book))

    def is_meant_to_be_played(self, card: Card) -> bool:
        """A card may instead do its work from the hand."""
        return can_be_played(card, self.book)

    def need_of(self, card: Card, cards: Sequence[Card]) -> Need | None:
        """Which of some cards a card wants beside it, if it wants any."""
        return deck_plans.need_of(card, cards, self.book)

    def themes(self, cards: Sequence[Card]) -> Mapping[str, Sequence[Card]]:
        """The groups of cards that players would name a deck after, such as colours."""
        return deck_plans.themes(cards, self.book)

    def colours_of(self, card: Card) -> Sequence[str]:
        """A deck that is held to some colours may have it if these are all among them."""
        if self.book.deck.faction:
            return list(deck_checks.factions_of([card], self.book).values())
        if self.book.sites and self.book.sites.match:
            return list(filter(None, [card.text(self.book.sites.match)]))
        return [label for at in self.book.names.labels[:1] for label in labels_of(card, at)]

    def useful_copies(self, card: Card, rules: Rules) -> int:
        """The most copies that the game's own deck checks let pass."""
        quotas = deck_checks.quotas(self.book).items()
        limits = (most for name, (_, most) in quotas if self.book.is_of_type(card.type, name))
        return min(limits, default=MAX_DECK_SIZE)

    def _merits_on(self, card: Card) -> Merits:
        return card_numbers.on_card(self._merits, card, self.book)

    def parameters(self, card: Card) -> list[Parameter]:
        merits = self._merits_on(card)
        in_text = card_numbers.text_parameters(card, self.book.names, merits)
        return [*card_numbers.stat_parameters(card, self.book, merits), *in_text]

    def with_parameter(self, card: Card, parameter: Parameter, value: int) -> Card:
        """The card with another number on one of its parameters."""
        if parameter.column in self.directions:
            return card.with_value(parameter.column, value)
        return card_numbers.with_number(card, parameter, value, self.book.names, self._merits)

    def family(self, card: Card) -> Hashable:
        """Equal for cards that differ in nothing but their names and stats."""
        sort = card_numbers.sort_of(card, self.book, self._merits_on(card))
        return sort, effect_of(card, self.book), requirement_of(card, self.book)

    def clauses(self, card: Card) -> list[Clause]:
        """All that is printed on a card, but for its name and stats."""
        book, merits = self.book, self._merits_on(card)
        texts = effect_of(card, book), requirement_of(card, book)
        in_text = card_numbers.clauses_in_text(*texts, merits)
        return [Clause(card_numbers.sort_of(card, book, merits)), *in_text]

    def rules_text(self, card: Card) -> str:
        """What a card does beyond its numbers, in plain English."""
        return card_in_english(card, self.book)

    def loops(self, cards: Sequence[Card]) -> list[Loop]:
        return loops_among(cards, self.book)

    def idle_columns(self, cards: Sequence[Card]) -> tuple[str, ...]:
        """The columns that make no difference to games between these cards."""
        asked = {at for card in (None, *cards) for at in columns_asked_by(card, self.book)}
        asked |= {NAME} if any(map(self.schema.is_token, cards)) else set()
        labels = (NAME, TAG, *self.book.names.labels)
        asked |= {self.book.sites.match} if self.book.sites else set()
        asked |= set(filter(self.book.script.mentions, labels)) if self.book.script else set()
        idle = (TAGS if label == TAG else label for label in labels if label not in asked)
        return *idle, *self.schema.unused_columns(cards)

    def score_span(self, deck: Deck) -> int:
        """How far a player's score has to move to end the game, or 0 if that is not known."""
        return self._span

    @cached_property
    def _linker(self) -> "Linker":
        from decklab.engine.assembly.linking import Linker

        return Linker(self.book)

    def narrator(self, game: Any, cast: Cast) -> "Narrator":
        """Puts a live `Game` bundle into words."""
        from decklab.engine.story.cast import BookCast
        from decklab.engine.story.narrator import Narrator

        lane_total = None
        if self.book.script:
            from decklab.authoring.program import program_of

            lane_total = program_of(self.book).lane_total
        return Narrator(game, BookCast(cast.decks, self._linker, game), lane_total)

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
