"""What a narrator gives to pages and reports: things to draw, offers and choices."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple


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
