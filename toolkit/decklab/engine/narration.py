"""How a game puts its records into words and pictures, for replays and for players outside."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from decklab.engine.events import Cast, Event
from decklab.formats import Json
from decklab.model.card import Card


@dataclass(frozen=True)
class Face:
    """A card as a page draws it. Pages know the tags `dim`, `sideways`, `hidden` and `back`.

    Cards of one `suit`, such as a colour or a type, may be drawn in one colour.
    """

    name: str
    numbers: str = ""
    text: str = ""
    tags: Sequence[str] = ()
    suit: str = ""


CARD_BACK = Face("Face down", tags=["back"])


@dataclass(frozen=True)
class Area:
    """A titled group of cards on one player's side of the table. A `pile` lists only names."""

    title: str
    note: str = ""
    faces: Sequence[Face] = field(default_factory=list)
    pile: Sequence[str] | None = None
    suit: str = ""


class Choice(NamedTuple):
    """One way of doing something that the rules allow, such as "attacks" that "hit a Castle"."""

    among: str
    which: str


class Spot(NamedTuple):
    """A player, or one of their `areas`, or one face in that."""

    place: int
    area: int | None = None
    face: int | None = None


HAND = -1
"""The `area` of a spot in a hand."""


class Offer(NamedTuple):
    """An action as a person is offered it. They pick one of its `sources`, and then its `target`.

    `face` shows a card that is neither on the table nor in hand.
    """

    text: str
    sources: Sequence[Spot] = ()
    target: Spot | None = None
    face: Face | None = None


def spots_in_hand(state: Json, card_id: str) -> list[Spot]:
    """Each copy that the player to move holds."""
    place = state["to_move"]
    hand = state["players"][place]["hand"]
    return [Spot(place, HAND, index) for index, held in enumerate(hand) if held == card_id]


class Narrator(ABC):
    """Reads a live `Game` bundle."""

    score_name = "life"
    """The number of each player that replays show and chart, if there is one."""

    def __init__(self, game: Any, cast: Cast) -> None:
        self.game, self.cast = game, cast

    @abstractmethod
    def state(self, seen_by: int | None = None) -> Json:
        """The whole position, or with a null for each card that one player may not see.

        It has `turn`, `to_move` and `players`, each with `hand` and `library`.
        """

    @abstractmethod
    def action(self, action: int) -> Json:
        """What an action means in the present position. It has a `type`."""

    @abstractmethod
    def areas(self, state: Json, place: int) -> list[Area]:
        """One player's cards in play."""

    @abstractmethod
    def face(self, place: int, card_id: str) -> Face:
        """A card as printed."""

    def retold(self, events: list[Event]) -> list[Event]:
        """The events of one decision, as they are best told together."""
        return events

    def score(self, player: Json) -> int:
        """Of one of a state's players."""
        return int(player["life"])

    def cards_to_draw(self, state: Json, place: int) -> int:
        return len(state["players"][place]["library"])

    def gauges(self, player: Json) -> str:
        """Their other numbers, in a few words."""
        return ""

    def choices(self, action: int) -> list[Choice]:
        """Those of the game's `choices` that an action makes in the present position."""
        return []

    def looping(self) -> list[Card]:
        """The cards that have been setting each other off, if a game has ended in a loop."""
        return []

    def clash(self, state: Json, action: Json) -> tuple[Spot, Spot] | None:
        """The attacker and the target in a state, if the action taken there is an attack."""
        return None

    def prompt(self, state: Json) -> str:
        """What the player to move is asked in the present position, whose state they see."""
        return "Your move."

    def offer(self, state: Json, action: Json) -> Offer:
        """One of their legal actions."""
        return Offer(" ".join(map(str, action.values())))

    def card(self, place: int, card_id: str) -> Card:
        return self.cast.decks[place].pool.by_id[card_id]

    def label(self, place: int, card_id: str) -> str:
        return self.cast.decks[place].pool.label(self.card(place, card_id))
