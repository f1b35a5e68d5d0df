"""How a game puts its records into words and pictures, for replays and tests."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from decklab.model.card import Card
from decklab.model.deck import Deck

Json = dict[str, Any]


@dataclass(frozen=True)
class Face:
    """A card as the replay page draws it. It knows the tags `dim`, `sideways` and `hidden`."""

    name: str
    numbers: str = ""
    text: str = ""
    tags: Sequence[str] = ()


@dataclass(frozen=True)
class Area:
    """A titled group of cards on one player's side of the table."""

    title: str
    note: str = ""
    faces: Sequence[Face] = field(default_factory=list)


class Narrator(ABC):
    """Reads a live `Game` record. `names` are what to call the players."""

    def __init__(self, game: Any, decks: Sequence[Deck], names: Sequence[str]) -> None:
        self.game, self.decks, self.names = game, decks, names
        self._ids = [list(deck.counts) for deck in decks]

    @abstractmethod
    def state(self) -> Json:
        """The whole position. Its `players` each have `life`, `hand` and `library`."""

    @abstractmethod
    def action(self, action: int) -> Json:
        """What an action means in the present position. It has a `type`."""

    @abstractmethod
    def sentence(self, action: Json, before: Json, after: Json) -> str:
        """An action and what came of it, in the game's words."""

    @abstractmethod
    def areas(self, state: Json, place: int) -> list[Area]:
        """One player's cards in play."""

    @abstractmethod
    def face(self, place: int, card_id: str) -> Face:
        """A card as printed."""

    def card_id(self, place: int, kind: int) -> str:
        return self._ids[place][kind]

    def card(self, place: int, card_id: str) -> Card:
        return self.decks[place].pool.by_id[card_id]

    def label(self, place: int, card_id: str) -> str:
        return self.decks[place].pool.label(self.card(place, card_id))

    def pile(self, place: int, pile: Any) -> list[str]:
        """A pile's card ids, from the bottom up."""
        return [self.card_id(place, kind) for kind in pile["cards"][: pile["count"]].tolist()]

    def heap(self, place: int, hand: Any) -> list[str]:
        """The card ids of a hand, or of another zone whose order does not matter, sorted."""
        counts = zip(self._ids[place], hand["copies"].tolist(), strict=False)
        return [card_id for card_id, copies in counts for _ in range(copies)]

    def seat(self, place: int) -> Json:
        """What a player has in every game. The library is listed from the top down."""
        player = self.game["players"][place]
        return {
            "life": int(player["life"]),
            "hand": self.heap(place, player["hand"]),
            "library": self.pile(place, player["library"])[::-1],
        }

    def in_hand(self, choice: int) -> str:
        """The card that the player to move means by a choice from hand."""
        place = self.game["to_move"]
        return self.card_id(place, self.game["players"][place]["hand"]["kinds"][choice])
