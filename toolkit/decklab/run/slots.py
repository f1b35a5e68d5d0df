"""Which slot each copy in a deck lies in. Shuffles order slots, not cards."""

from collections import Counter
from collections.abc import Mapping
from itertools import count, filterfalse

from decklab.games.registry import game_of
from decklab.model.memo import kept_for_recent_decks
from decklab.model.pool import Deck


def slots_of(deck: Deck, baseline: Deck | None = None) -> Mapping[int, str]:
    """The card id in each slot.

    Alone, a deck fills its slots in order of id. Beside a baseline, the copies they share keep the
    baseline's slots and newcomers take the vacated ones, so the two are dealt the same games as
    far as they can be.
    """
    if baseline is None or baseline is deck:
        return _own_slots(deck)
    waiting, slots = _shuffled(deck), {}
    for slot, card_id in _own_slots(baseline).items():
        if waiting.get(card_id):
            waiting[card_id] -= 1
            slots[slot] = card_id
    vacant = filterfalse(slots.__contains__, count())
    slots |= dict(zip(vacant, Counter(waiting).elements(), strict=False))
    return dict(sorted(slots.items()))


@kept_for_recent_decks
def _own_slots(deck: Deck) -> Mapping[int, str]:
    return dict(enumerate(Counter(_shuffled(deck)).elements()))


def _shuffled(deck: Deck) -> dict[str, int]:
    is_shuffled = game_of(deck.pool).is_shuffled
    return {card.id: copies for card, copies in deck.entries() if is_shuffled(card)}
