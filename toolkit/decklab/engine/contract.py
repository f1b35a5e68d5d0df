"""The Python half of the game contract. The compiled half is `rules_interface`.

Nothing here may import numpy or Numba: `validate` uses a game without ever playing it.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from random import Random
from typing import Any

from decklab.engine.events import Cast
from decklab.engine.narration import Choice, Narrator
from decklab.errors import Problem, Severity
from decklab.model.card import Card
from decklab.model.limits import MAX_DECK_SIZE
from decklab.model.loop import Loop
from decklab.model.pool import Deck
from decklab.model.schema import Rules, Schema
from decklab.model.schema import number_rule as number_rule


@dataclass(frozen=True)
class Odds:
    """The exact chance of something a deck builder hopes for."""

    key: str
    text: str
    chance: float


@dataclass(frozen=True)
class Portion:
    """Part of a plan for a deck: a share of its size, to be filled from some cards.

    With no share, as for cards that are not shuffled, the deck takes `count` copies from them.
    """

    cards: Sequence[Card]
    share: float = 0.0
    count: int = 1


@dataclass(frozen=True)
class Need:
    """Some cards of which a card wants at least one. Without a `vital` one, a deck is illegal."""

    helpers: Sequence[Card]
    vital: bool = False


@dataclass(frozen=True)
class Parameter:
    """A number on a card that a designer could change. `index` is its place in a text.

    `way` is 1 if more is better for the card's owner, -1 if less is, and 0 if that depends.
    """

    column: str
    label: str
    value: int
    least: int = 0
    way: int = 0
    index: int = 0


@dataclass(frozen=True)
class Clause:
    """One thing that is printed on a card, in a `wording` that leaves its numbers out.

    `way` says whether it is good to have, and each of its `numbers` is a value and its way.
    """

    wording: Hashable
    way: int = 0
    numbers: tuple[tuple[int, int], ...] = ()


class GameDefinition(ABC):
    """One game. Each folder of `games/` has a `game.py` whose `GAME` is one of these."""

    schema: Schema
    rules_version: int
    """Raised whenever the same decks and seed would give other games, and never otherwise."""
    min_players = 2
    max_players: int
    endings: tuple[str, ...]
    stalls: tuple[str, ...]
    """The endings of a game that has bogged down."""
    span_in_words = "their starting life"
    """What `score_span` is to a player."""
    choices: Sequence[Choice] = ()
    """What a report counts in play, to find the rules that hardly matter."""
    checks: Mapping[str, tuple[str, ...]]
    """The columns of the legality chart, and the problem codes that fail each."""
    styles: Mapping[str, Mapping[str, float]]
    """The weights of the scripted players, by name."""
    search_budget: int
    directions: Mapping[str, int]
    """For each stat, 1 if more is better for the card's owner and -1 if less is."""
    usual_deck_size: int
    most_colours: int | None = None
    """How many different `colours_of` a legal deck may have, if that is limited."""
    rules_module: str
    """Has the names of `rules_interface`. Modules are named, so that only playing imports them."""
    heuristic_module: str | None = None
    """Has the names of `players.script_interface`."""
    teaches_itself = False
    """Whether the learned player is taught for each pool, and needs no `learning_module`."""
    learning_module: str | None = None
    """Has the names of `players.learned.game_interface`, and beside them the trained weights."""

    def __eq__(self, other: object) -> bool:
        """A copy that has been to a cluster's worker is still the same game."""
        return type(other) is type(self)

    def __hash__(self) -> int:
        return hash(type(self))

    @property
    def name(self) -> str:
        return self.schema.game

    # Decks

    @abstractmethod
    def is_shuffled(self, card: Card) -> bool:
        """Whether a card goes into the library and counts in a deck's size."""

    @abstractmethod
    def check_deck(self, deck: Deck) -> list[Problem]:
        """The game's own deck checks. Size and copy limits are checked for every game."""

    @abstractmethod
    def opening_odds(self, deck: Deck) -> list[Odds]:
        """The chances of having something to play. The first is for the opening hand."""

    @abstractmethod
    def can_use(self, deck: Deck, card: Card) -> bool:
        """Whether a card could do its job in a deck. A legal card may still be useless there."""

    @abstractmethod
    def plan_deck(self, cards: Sequence[Card], around: Card, rng: Random) -> list[Portion]:
        """The proportions of a sensible deck, made of `cards`, where `around` is at home."""

    def places_outside(self, cards: Sequence[Card]) -> list[tuple[list[Card], range]]:
        """Of some cards that are not shuffled: each group, and how many of it a deck may have."""
        return [(list(cards), range(1, 2))]

    def is_meant_to_be_played(self, card: Card) -> bool:
        """A card may instead do its work from the hand."""
        return True

    def need_of(self, card: Card, cards: Sequence[Card]) -> Need | None:
        """Which of some cards a card wants beside it, if it wants any."""
        return None

    def themes(self, cards: Sequence[Card]) -> Mapping[str, Sequence[Card]]:
        """The groups of cards that players would name a deck after, such as colours."""
        return {}

    def colours_of(self, card: Card) -> Sequence[str]:
        """A deck that is held to some colours may have it if these are all among them."""
        return [card.text(at.name) for at in self.schema.columns if at.kind == "label"][:1]

    def useful_copies(self, card: Card, rules: Rules) -> int:
        """The most copies that the game's own deck checks let pass."""
        return MAX_DECK_SIZE

    def parameters(self, card: Card) -> list[Parameter]:
        floors = next(type_.floors for type_ in self.schema.types if type_.name == card.type)
        return [
            Parameter(stat, stat.title(), value, floors.get(stat, 0), way)
            for stat, way in self.directions.items()
            if isinstance(value := card.values.get(stat), int)
        ]

    def with_parameter(self, card: Card, parameter: Parameter, value: int) -> Card:
        """The card with another number on one of its parameters."""
        return card.with_value(parameter.column, value)

    def family(self, card: Card) -> Hashable:
        """Equal for cards that differ in nothing but their names and stats."""
        words = [column.name for column in self.schema.columns if column.kind != "stat"]
        return card.type, *map(card.text, words)

    def clauses(self, card: Card) -> list[Clause]:
        """All that is printed on a card, but for its name and stats."""
        return [Clause(self.family(card))]

    def rules_text(self, card: Card) -> str:
        """What a card does beyond its numbers, in plain English."""
        return ""

    def loops(self, cards: Sequence[Card]) -> list[Loop]:
        return []

    # Play

    def idle_columns(self, cards: Sequence[Card]) -> tuple[str, ...]:
        """The columns that make no difference to games between these cards."""
        return ("name",)

    def set_up(self, decks: Sequence[Deck]) -> bytes:
        """The record of all that is fixed for a match, packed."""
        from decklab.jit.spans import packed

        return packed(import_module(self.rules_module).set_up(decks))

    @abstractmethod
    def narrator(self, game: Any, cast: Cast) -> Narrator:
        """Puts a live `Game` bundle into words."""

    @abstractmethod
    def score_span(self, deck: Deck) -> int:
        """How far a player's score has to move to end the game, or 0 if that is not known."""

    def deck_size(self, deck: Deck) -> int:
        return sum(count for card, count in deck.entries() if self.is_shuffled(card))


def deck_problem(
    deck: Deck, code: str, message: str, card: Card | None = None, severity: Severity = "error"
) -> Problem:
    """A problem with a deck, placed at the line of the card that causes it."""
    line = deck.lines.get(card.id) if card else None
    return Problem(code, message, severity, str(deck.path or deck.name), line)
