"""What to expect of each deck's unseen cards."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from decklab.engine.state import MAX_PLAYERS
from decklab.games.hallowed_grounds.schema import BRAVE, GROUND
from decklab.jit.records import I16, I32, Array, Record
from decklab.model.memo import kept_for_recent_decks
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


class _Totals(NamedTuple):
    """Over all of a deck's copies."""

    braves: int
    attack: int
    defense: int
    cost: int
    grounds: int
    area: int
    area_at_once: int


def traits_of(decks: Sequence[Deck]) -> Traits:
    totals = list(map(_totals, decks))
    whole = _Totals(*map(sum, zip(*totals, strict=True)))
    scale, area_scale = (scale_for(at / max(1, whole.braves)) for at in (whole.attack, whole.cost))
    facts = (fact for deck in totals for fact in _facts(deck, scale / WHOLE, area_scale / WHOLE))
    promises = tuple(map(_promise, totals))
    return Traits(scale=scale, area_scale=area_scale, promises=promises, decks=tuple(facts))


@kept_for_recent_decks
def _totals(deck: Deck) -> _Totals:
    entries = deck.entries()
    braves, grounds = ([at for at in entries if at[0].type == type_] for type_ in (BRAVE, GROUND))
    attack, defense, cost = (
        sum(card.stat(stat) * n for card, n in braves) for stat in ("attack", "defense", "cost")
    )
    return _Totals(
        braves=sum(n for _, n in braves),
        attack=attack,
        defense=defense,
        cost=cost,
        grounds=sum(n for _, n in grounds),
        area=sum(card.stat("area") * n for card, n in grounds),
        area_at_once=sum(card.stat("area") * min(n, card.stat("capacity")) for card, n in entries),
    )


def _promise(deck: _Totals) -> Promise:
    in_all, at_once = (
        deck.attack * min(1, room / max(1, deck.cost)) for room in (deck.area, deck.area_at_once)
    )
    return Promise(per_card=in_all / max(1, deck.braves + deck.grounds), most=round(at_once))


def _facts(deck: _Totals, scale: float, area_scale: float) -> list[int]:
    braves = max(1, deck.braves)
    facts = [
        3 * (deck.attack / braves) * scale,
        3 * (deck.defense / braves) * scale - 5,
        3 * (deck.cost / braves) * area_scale,
        2 * (deck.area / max(1, deck.grounds)) * area_scale,
        DECK_LEVELS * deck.grounds / max(1, deck.braves + deck.grounds),
    ]
    return [capped(round(fact), DECK_LEVELS) for fact in facts]
