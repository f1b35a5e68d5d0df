"""What happened and why, as the rules tell it.

Machine code leaves the telling out, so it costs nothing in bulk. To hear a game, its rules are run
as plain Python with a log attached.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from decklab.formats import Json
from decklab.jit.kernels import python_only
from decklab.model.card import Card
from decklab.model.pool import Deck
from decklab.model.spelling import fold
from decklab.model.tokens import tokens_of

P = ParamSpec("P")
C = TypeVar("C", bound="Cast")


class Cast:
    """The players and cards of a match, by place and by number. Tokens come after all the rest."""

    def __init__(self, decks: Sequence[Deck]) -> None:
        self.decks = decks
        owned = [(place, card) for place, deck in enumerate(decks) for card, _ in deck.entries()]
        self.first_token = len(owned)
        owned += [(place, token) for place, deck in enumerate(decks) for token in tokens_of(deck)]
        self.owners = [place for place, _ in owned]
        self.cards: list[Card] = [card for _, card in owned]
        names = [deck.name for deck in decks]
        # Numbered where a deck meets itself.
        self.names = [
            f"{name} {place + 1}" if names.count(name) > 1 else name
            for place, name in enumerate(names)
        ]

    def id(self, number: int) -> str:
        return self.cards[number].id

    def label(self, number: int) -> str:
        return self.decks[self.owners[number]].pool.label(self.cards[number])

    def token(self, place: int, name: str) -> int:
        numbers = range(self.first_token, len(self.cards))
        own = (number for number in numbers if self.owners[number] == place)
        return next(number for number in own if fold(self.cards[number].name) == fold(name))

    def possessive(self, place: int) -> str:
        return self.names[place] + ("'" if self.names[place].endswith("s") else "'s")


@dataclass(frozen=True)
class Cause:
    """Why something happened: a rule of the game, and the card that set it off if one did."""

    type: str
    card: int | None = None


@dataclass(frozen=True)
class Secret:
    """The players who may know an event's text, and what the others are told, if anything."""

    known_to: Collection[int]
    others_hear: str = ""


@dataclass(frozen=True)
class Event:
    """One change to the position. A minor one is bookkeeping, which a replay's story leaves out.

    A card that moves has a `source` and a `destination` zone. `details` say the rest.
    """

    type: str
    text: str
    player: int | None = None
    card: int | None = None
    source: str | None = None
    destination: str | None = None
    cause: Cause | None = None
    details: Json = field(default_factory=dict)
    minor: bool = False
    secret: Secret | None = None

    def told_to(self, place: int) -> str:
        """What a player at the table hears of it, which may be nothing."""
        if self.minor:
            return ""
        is_kept = self.secret and place not in self.secret.known_to
        return self.secret.others_hear if self.secret and is_kept else self.text

    def to_dict(self, cast: Cast) -> Json:
        told: Json = {"type": self.type, "text": self.text, "player": self.player}
        if self.card is not None:
            told["card"] = cast.id(self.card)
        if self.source:
            told |= {"from": self.source, "to": self.destination}
        if cause := self.cause:
            told["cause"] = {"type": cause.type}
            if cause.card is not None:
                told["cause"] |= {"player": cast.owners[cause.card], "card": cast.id(cause.card)}
        return {**told, **self.details, "minor": self.minor}


_log: ContextVar[tuple[Any, list[Event]] | None] = ContextVar("log", default=None)


@contextmanager
def attached_log(cast: Cast) -> Iterator[list[Event]]:
    events: list[Event] = []
    token = _log.set((cast, events))
    try:
        yield events
    finally:
        _log.reset(token)


def event(describe: Callable[Concatenate[C, P], Event | None]) -> Callable[P, None]:
    """Makes a function that kernels call to tell an event. It gives None if nothing happened."""

    @wraps(describe)
    def tell(*arguments: P.args, **keywords: P.kwargs) -> None:
        if (log := _log.get()) and (told := describe(log[0], *arguments, **keywords)):
            log[1].append(told)

    return python_only(tell)
