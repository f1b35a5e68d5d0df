"""What to expect of each deck's unseen cards."""

from collections.abc import Sequence
from statistics import fmean
from typing import Annotated

from decklab.engine.state import MAX_PLAYERS
from decklab.games.hallowed_grounds.schema import BRAVE, GROUND
from decklab.jit.records import I16, I32, Array, Record
from decklab.model.card import Card
from decklab.model.pool import Deck
from decklab.players.learned.features import WHOLE, capped, scale_for

DECK_FACTS, DECK_LEVELS = 5, 16


class Promise(Record):
    """The Attack that a deck can field: from an average card, and at once from all of them."""

    per_card: float
    most: I32


class Traits(Record):
    """`scale` is for Attack, Defense and life, and `area_scale` for Cost and Area."""

    scale: I32
    area_scale: I32
    promises: Annotated[Array[Promise], MAX_PLAYERS]
    decks: Annotated[Array[I16], MAX_PLAYERS * DECK_FACTS]


def traits_of(decks: Sequence[Deck]) -> Traits:
    braves = [card for deck in decks for card in _copies(deck, BRAVE)]
    scale, area_scale = (scale_for(_mean(braves, stat)) for stat in ("attack", "cost"))
    facts = (fact for deck in decks for fact in _facts(deck, scale / WHOLE, area_scale / WHOLE))
    promises = tuple(map(_promise, decks))
    return Traits(scale=scale, area_scale=area_scale, promises=promises, decks=tuple(facts))


def _promise(deck: Deck) -> Promise:
    braves, grounds = _copies(deck, BRAVE), _copies(deck, GROUND)
    attack, cost = (sum(card.stat(stat) for card in braves) for stat in ("attack", "cost"))
    area = sum(card.stat("area") for card in grounds)
    area_at_once = sum(
        card.stat("area") * min(copies, card.stat("capacity")) for card, copies in deck.entries()
    )
    in_all, at_once = (attack * min(1, room / max(1, cost)) for room in (area, area_at_once))
    return Promise(per_card=in_all / max(1, len(braves) + len(grounds)), most=round(at_once))


def _facts(deck: Deck, scale: float, area_scale: float) -> list[int]:
    braves, grounds = _copies(deck, BRAVE), _copies(deck, GROUND)
    facts = [
        3 * _mean(braves, "attack") * scale,
        3 * _mean(braves, "defense") * scale - 5,
        3 * _mean(braves, "cost") * area_scale,
        2 * _mean(grounds, "area") * area_scale,
        DECK_LEVELS * len(grounds) / max(1, len(braves) + len(grounds)),
    ]
    return [capped(round(fact), DECK_LEVELS) for fact in facts]


def _copies(deck: Deck, type_: str) -> list[Card]:
    return [card for card, copies in deck.entries() if card.type == type_ for _ in range(copies)]


def _mean(cards: Sequence[Card], stat: str) -> float:
    return fmean(card.stat(stat) for card in cards) if cards else 0
