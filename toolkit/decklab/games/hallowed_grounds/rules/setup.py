"""Writes a match's checked cards and rule options as a `Setup`."""

from collections.abc import Sequence
from functools import lru_cache

from decklab.games.hallowed_grounds import schema
from decklab.games.hallowed_grounds.rules import state
from decklab.jit.records import fields_of
from decklab.model.card import Card
from decklab.model.pool import Deck

_TYPES = {
    schema.CASTLE: state.Type.CASTLE,
    schema.GROUND: state.Type.GROUND,
    schema.BRAVE: state.Type.BRAVE,
}
_STATS = ("attack", "defense", "cost", "area", "capacity")


def set_up(decks: Sequence[Deck]) -> state.Setup:
    options = decks[0].pool.rules
    same = {name: options[name] for name in fields_of(state.Rules) if name in options}
    counts_all = options["capacity_scope"] == "all"
    setup = state.Setup(rules=state.Rules(**same, seats=len(decks), capacity_counts_all=counts_all))
    colours, records = dict[str, int](), list[bytes]()
    for place, deck in enumerate(decks):
        for card, _ in deck.entries():
            if card.type == schema.CASTLE:
                setup.castles[place] = len(records)
            records.append(_record_of(card, colours.setdefault(card.text("colour"), len(colours))))
    setup.cards.extend_by_bytes(b"".join(records))
    return setup


@lru_cache(maxsize=4096)
def _record_of(card: Card, colour: int) -> bytes:
    stats = {name: card.stat(name) for name in _STATS}
    return bytes(state.Card(type=_TYPES[card.type], colour=colour, **stats))
