"""Makes sensible legal decks at random, from the proportions that each game suggests."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random

from decklab.decks.legality import copy_limit, is_legal
from decklab.games.registry import game_of
from decklab.model.card import Card
from decklab.model.design import Portion
from decklab.model.pool import Deck, Pool

_ATTEMPTS = 12
_USUAL_COPIES = 3


def usual_size(pool: Pool) -> int:
    limits = pool.deck_limits
    return min(limits.most, max(game_of(pool).usual_deck_size, 2 * limits.hand, limits.least))


def most_copies(pool: Pool, card: Card) -> int:
    limit = copy_limit(pool, card)
    return pool.deck_limits.most if limit is None else limit


def swapped(deck: Deck, out: str, in_: str, copies: int = 1) -> Deck:
    """The deck with copies of one card, by id, in place of another's."""
    counts = Counter(deck.counts)
    counts[out] -= copies
    counts[in_] += copies
    return Deck(deck.name, deck.pool, counts)


def generate_deck(
    pool: Pool,
    around: Card,
    rng: Random,
    name: str = "generated",
    size: int | None = None,
    cards: Sequence[Card] | None = None,
    allowed: Callable[[Card], int] | None = None,
) -> Deck | None:
    """A legal deck that holds `around` and can use it, or None if none turns up.

    It is made of `cards`, with at most `allowed(card)` of each, and is smaller if they run out.
    """
    limit = allowed or (lambda card: most_copies(pool, card))
    cards = sorted((c for c in cards or pool.cards if limit(c)), key=lambda card: card.id)
    for _ in range(_ATTEMPTS * (limit(around) > 0)):
        deck = Deck(name, pool, _fill(pool, cards, around, size or usual_size(pool), limit, rng))
        if is_legal(deck) and game_of(pool).can_use(deck, around):
            return deck
    return None


def _fill(
    pool: Pool,
    cards: Sequence[Card],
    around: Card,
    size: int,
    limit: Callable[[Card], int],
    rng: Random,
) -> Counter[str]:
    game = game_of(pool)
    plan = game.plan_deck(cards, around, rng)
    counted = [portion for portion in plan if not portion.share and portion.cards]
    inside = [portion for portion in counted if game.is_shuffled(portion.cards[0])]
    counts, size = Counter({around.id: 1}), size + (not game.is_shuffled(around))
    _add_counted(counts, inside, limit, rng)
    chosen = [] if any(around in portion.cards for portion in counted) else [around]
    copies = min(_USUAL_COPIES, pool.deck_limits.copies or _USUAL_COPIES)
    for portion in (portion for portion in plan if portion.share):
        wanted = min(round(portion.share * size) - (around in portion.cards), size - counts.total())
        count = min(len(portion.cards), -(-max(0, wanted) // copies))
        picks = rng.sample(list(portion.cards), count)
        chosen += picks
        _add_in_turn(counts, picks, counts.total() + wanted, limit)
    _add_in_turn(counts, chosen, size, limit)
    spare = [card for portion in plan if portion.share for card in portion.cards]
    _add_in_turn(counts, rng.sample(spare, len(spare)), size, limit)
    _add_counted(counts, [portion for portion in counted if portion not in inside], limit, rng)
    return counts


def _add_counted(
    counts: Counter[str], portions: Sequence[Portion], limit: Callable[[Card], int], rng: Random
) -> None:
    for portion in portions:
        for _ in range(portion.count - sum(counts[card.id] for card in portion.cards)):
            if cards := [card for card in portion.cards if counts[card.id] < limit(card)]:
                counts[rng.choice(cards).id] += 1


def _add_in_turn(
    counts: Counter[str], cards: Sequence[Card], size: int, limit: Callable[[Card], int]
) -> None:
    missing = size - counts.total()
    while missing > 0 and (cards := [card for card in cards if counts[card.id] < limit(card)]):
        for card in list(dict.fromkeys(cards))[:missing]:
            counts[card.id] += 1
            missing -= 1


def generate_field(pool: Pool, count: int, rng: Random) -> list[Deck]:
    """Up to `count` different decks, each built around a card that the earlier ones cannot use.

    Once every card has a home, they are built around cards that the earlier ones do not hold.
    """
    rules = game_of(pool)
    cards = sorted(filter(rules.is_shuffled, pool.cards), key=lambda card: card.id)
    rng.shuffle(cards)
    decks: list[Deck] = []
    for is_served in (rules.can_use, lambda deck, card: card.id in deck.counts):
        for card in cards:
            if len(decks) < count and not any(is_served(deck, card) for deck in decks):
                deck = generate_deck(pool, card, rng, f"generated-{len(decks) + 1}")
                if deck and all(deck.counts != other.counts for other in decks):
                    decks.append(deck)
    return decks
