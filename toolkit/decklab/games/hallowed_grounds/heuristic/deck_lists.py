"""What the players take from the deck lists: the cards to expect, and the size of a point."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from decklab.games.hallowed_grounds.schema import BRAVE, CASTLE, GROUND
from decklab.jit.records import Record
from decklab.model.card import Card
from decklab.model.memo import kept_for_recent_decks
from decklab.model.pool import Deck
from decklab.players.units import point_for

# In points: a Brave's higher stat and a Castle's Defense, then a Cost or Area and a Castle's Area.
_USUAL_SIZE, _USUAL_LIFE = 4.4, 30
_USUAL_SPACE, _USUAL_SHELTER = 3.3, 12


class Units(Record):
    """A point of Attack, Defense and life, and one of Cost and Area. See `players.units`."""

    point: float
    area: float


class Census(NamedTuple):
    """One stat of each of a deck's Braves, the Area of each of its Grounds, and its Castle."""

    attacks: list[int]
    defenses: list[int]
    costs: list[int]
    areas: list[int]
    castle: Card


@kept_for_recent_decks
def census_of(deck: Deck) -> Census:
    cards = [card for card, copies in deck.entries() for _ in range(copies)]

    def each(card_type: str, stat: str) -> list[int]:
        return [card.stat(stat) for card in cards if card.type == card_type]

    attacks, defenses, costs = (each(BRAVE, stat) for stat in ("attack", "defense", "cost"))
    castle = next(card for card in cards if card.type == CASTLE)
    return Census(attacks, defenses, costs, each(GROUND, "area"), castle)


def units_of(decks: Sequence[Deck]) -> Units:
    lists = list(map(census_of, decks))
    stats = [stats for at in lists for stats in zip(at.attacks, at.defenses, strict=True)]
    spaces = [(space,) for at in lists for space in at.costs + at.areas]
    life, shelter = (fmean(at.castle.stat(stat) for at in lists) for stat in ("defense", "area"))
    return Units(
        point=point_for(stats, _USUAL_SIZE, life / _USUAL_LIFE),
        area=point_for(spaces, _USUAL_SPACE, max(1, shelter) / _USUAL_SHELTER),
    )
