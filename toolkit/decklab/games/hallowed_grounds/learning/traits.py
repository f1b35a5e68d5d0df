"""What to expect of each deck's unseen cards."""

from collections.abc import Sequence
from typing import Annotated

from decklab.engine.state import MAX_PLAYERS
from decklab.games.hallowed_grounds.heuristic.deck_lists import Census, Units, census_of, units_of
from decklab.jit.records import I16, I32, I64, Array, Record
from decklab.model.pool import Deck
from decklab.players.learned.features import capped, scale_for
from decklab.players.units import mean_points

DECK_FACTS, DECK_LEVELS = 5, 16


class Promise(Record):
    """The points of Attack that a deck can field: from an average card, and from all at once."""

    per_card: float
    most: I32


class Traits(Record):
    """`scale` is for Attack, Defense and life, and `area_scale` for Cost and Area."""

    scale: I64
    area_scale: I64
    promises: Annotated[Array[Promise], MAX_PLAYERS]
    decks: Annotated[Array[I16], MAX_PLAYERS * DECK_FACTS]


def traits_of(decks: Sequence[Deck]) -> Traits:
    units = units_of(decks)
    return Traits(
        scale=scale_for(units.point),
        area_scale=scale_for(units.area),
        promises=tuple(_promise(deck, units) for deck in decks),
        decks=tuple(fact for deck in decks for fact in _facts(census_of(deck), units)),
    )


def _promise(deck: Deck, units: Units) -> Promise:
    census = census_of(deck)
    attack, cost = mean_points(census.attacks, units.point) * len(census.attacks), sum(census.costs)
    laid = sum(card.stat("area") * min(n, card.stat("capacity")) for card, n in deck.entries())
    in_all, at_once = (attack * min(1, room / max(1, cost)) for room in (sum(census.areas), laid))
    return Promise(per_card=in_all / len(census.attacks + census.areas), most=round(at_once))


def _facts(deck: Census, units: Units) -> list[int]:
    facts = [
        3 * mean_points(deck.attacks, units.point),
        3 * mean_points(deck.defenses, units.point) - 5,
        3 * mean_points(deck.costs, units.area),
        2 * mean_points(deck.areas, units.area),
        DECK_LEVELS * len(deck.areas) / len(deck.attacks + deck.areas),
    ]
    return [capped(round(fact), DECK_LEVELS) for fact in facts]
