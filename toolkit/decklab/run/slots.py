"""Which slot each copy in a deck lies in. Shuffles order slots, not cards."""

from collections import Counter
from itertools import count

from decklab.games.registry import game_of
from decklab.model.pool import Deck


def slots_of(deck: Deck, baseline: Deck | None = None) -> dict[int, str]:
    """The card id in each slot.

    Alone, a deck fills its slots in order of id. Beside a baseline, the copies they share keep the
    baseline's slots and newcomers take the vacated ones, so the two are dealt the same games as
    far as they can be.
    """
    rules = game_of(deck.pool)
    waiting = Counter({card.id: n for card, n in deck.entries() if rules.is_shuffled(card)})
    slots = {}
    for slot, card_id in (slots_of(baseline) if baseline else {}).items():
        if waiting[card_id]:
            waiting[card_id] -= 1
            slots[slot] = card_id
    vacant = (slot for slot in count() if slot not in slots)
    for card_id in waiting.elements():
        slots[next(vacant)] = card_id
    return dict(sorted(slots.items()))
