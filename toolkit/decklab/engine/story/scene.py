"""The table as one player sees it, ready to be drawn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

Spot = int | str
"""A player or a card, by the number of its piece, or an area, by its key."""


class Stat(NamedTuple):
    """Its `role` is "price", "attack", "health", "defense" or none."""

    name: str
    value: int
    printed: int
    role: str = ""


@dataclass(frozen=True)
class Face:
    """A card as a page draws it. Cards of one `suit`, a label or a type, share a colour.

    `labels` are its keywords and states in a word or two, and `notes` say more in sentences.
    `terms` are those of the glossary that it uses. `copy` tells it from others of its name.
    Pages know the `tags` back, hidden, spent, waiting, attacking, defending, chosen and fallen.
    """

    name: str
    kind: str = ""
    text: str = ""
    stats: tuple[Stat, ...] = ()
    suit: str = ""
    labels: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    terms: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    copy: int = 0


class Drawn(NamedTuple):
    piece: int
    face: Face


@dataclass(frozen=True)
class Area:
    """A group of `count` cards, of which `cards` can be seen. Creatures fight in one `is_front`.

    A site has its own card as its `site`, and its `room` is how much is free, and of how much.
    """

    key: str
    kind: Literal["zone", "lane", "site", "pile", "hand", "playing"]
    title: str
    cards: tuple[Drawn, ...] = ()
    count: int = 0
    limit: int | None = None
    note: str = ""
    is_front: bool = False
    site: Drawn | None = None
    room: tuple[int, int] | None = None

    @property
    def is_in_play(self) -> bool:
        return self.kind in ("zone", "lane", "site")


class Number(NamedTuple):
    """One of a player's. A resource has the `most` that it is refilled to, if it is."""

    name: str
    value: int
    most: int | None = None
    is_resource: bool = False


@dataclass(frozen=True)
class Side:
    """`life` is the score, whatever the game calls it. The hand is the last of the `areas`."""

    life: int
    numbers: Sequence[Number]
    keywords: Sequence[str]
    out: bool
    deck: int
    areas: Sequence[Area]


class Link(NamedTuple):
    """An arrow."""

    source: int
    target: int
    kind: Literal["attack", "block", "aim"]


@dataclass(frozen=True)
class Scene:
    """`links` are the attacks and blocks that have been declared."""

    phase: str
    on_turn: int
    sides: Sequence[Side]
    shared: Sequence[Area]
    links: Sequence[Link]

    def areas(self) -> Iterator[Area]:
        yield from (area for side in self.sides for area in side.areas)
        yield from self.shared

    def faces(self, only_in_play: bool = False) -> dict[int, Face]:
        """By piece."""
        areas = (area for area in self.areas() if area.is_in_play or not only_in_play)
        return dict(card for area in areas for card in (area.site, *area.cards) if card)


class Offer(NamedTuple):
    """An action as a person is offered it. They pick one of its `sources`, and then its `target`.

    `face` shows a card that is neither on the table nor in hand. `brief` is the text without the
    ability that it quotes.
    """

    text: str
    sources: Sequence[Spot] = ()
    target: Spot | None = None
    face: Face | None = None
    brief: str = ""


def area_key(side: int | None, zone: str, part: int = 0) -> str:
    """`part` is a lane, or a site's number. A shared zone has no side."""
    return f"area {side} {zone} {part}"
