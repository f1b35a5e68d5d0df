"""A list with all the copies of a card that a keen player would take, and the list with none."""

from collections import Counter
from collections.abc import Sequence

from decklab.decks.generation import most_copies
from decklab.decks.legality import errors_in
from decklab.games.registry import game_of
from decklab.model.card import Card
from decklab.model.pool import Deck

MIDDLE = 0.5

# Where the rules allow any number of copies: the share of a deck that one card is given.
_LEAST_SHARE, _MOST_SHARE = 0.1, 0.2


def full_copies(deck: Deck, card: Card) -> int:
    """As many as the list has of its commonest card of that type, or any more that it holds."""
    game, held = game_of(deck.pool), deck.counts.get(card.id, 0)
    if not game.is_shuffled(card):
        return held
    size, slots = game.deck_size(deck), _slots(deck, card)
    usual = max([1, round(size * _LEAST_SHARE), *Counter(slots).values()])
    limits = most_copies(deck.pool, card), game.useful_copies(card, deck.pool.rules)
    return max(held, min(usual, max(1, round(size * _MOST_SHARE)), held + len(slots), *limits))


def filled_with(deck: Deck, card: Card, turn: float = MIDDLE) -> Deck:
    """With `full_copies`. As `turn` goes from 0 to 1, each slot gives way equally often."""
    added = full_copies(deck, card) - deck.counts.get(card.id, 0)
    counts = Counter(deck.counts) - _spread(_slots(deck, card), added, turn)
    return Deck(deck.name, deck.pool, counts + Counter({card.id: added}))


def emptied_of(deck: Deck, card: Card, turn: float = MIDDLE) -> Deck | None:
    """With more of its other cards in that one's place, or None if it cannot do without it.

    They only stand for the deck's average card, so the copy limit does not bind them.
    """
    held, slots = deck.counts.get(card.id, 0), _slots(deck, card)
    if not game_of(deck.pool).is_shuffled(card) or (held and not slots):
        return None
    counts = Counter({**deck.counts, card.id: 0}) + _spread(slots, held, turn)
    emptied = Deck(deck.name, deck.pool, counts)
    return None if any(at.code != "too-many-copies" for at in errors_in(emptied)) else emptied


def has_kin(deck: Deck, card: Card) -> bool:
    """Whether the cards that give way to it, or stand in for it, are of its own type."""
    return any(deck.pool.by_id[at].type == card.type for at in _slots(deck, card))


def _slots(deck: Deck, card: Card) -> list[str]:
    """The ids of the copies that it competes with: those of its type, if there are any."""
    is_shuffled = game_of(deck.pool).is_shuffled
    others = [(at, n) for at, n in deck.entries() if is_shuffled(at) and at.id != card.id]
    kin = [(at, n) for at, n in others if at.type == card.type]
    return [at.id for at, copies in kin or others for _ in range(copies)]


def _spread(slots: Sequence[str], count: int, turn: float) -> Counter[str]:
    return Counter(slots[int((n + turn) * len(slots) / count)] for n in range(count))
