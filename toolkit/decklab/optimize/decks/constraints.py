"""The limits that a deck builder works within."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random

from decklab.decks.collection import copies_owned, free_copies, furnished, in_turn
from decklab.decks.generation import most_copies
from decklab.decks.legality import fewest_cards, is_legal
from decklab.errors import InputError
from decklab.games.registry import game_of
from decklab.model.card import Card
from decklab.model.escaping import quoted
from decklab.model.pool import Deck, Pool
from decklab.model.spelling import did_you_mean, fold, nearest
from decklab.optimize.decks.likeness import are_alike


@dataclass(frozen=True)
class Constraints:
    """`most` and `least` are copies by card id. With no `size`, any legal size will do.

    A deck shares under half its cards with each that it must be `unlike`.
    """

    pool: Pool
    size: int | None
    most: Mapping[str, int]
    least: Mapping[str, int] = field(default_factory=dict)
    start: Deck | None = None
    max_swaps: int | None = None
    unlike: Sequence[Deck] = ()

    def __post_init__(self) -> None:
        if self.max_swaps is not None and (self.start is None or self.max_swaps < 0):
            raise InputError("The most swaps must be 0 or more, and needs a deck to start from.")

    @classmethod
    def of(cls, pool: Pool, size: int | None) -> "Constraints":
        """None but the pool's own."""
        return cls(pool, size, copies_allowed(pool))

    @cached_property
    def cards(self) -> list[Card]:
        """The cards that may be used, in order of id."""
        return [self.pool.by_id[card_id] for card_id in sorted(self.most) if self.most[card_id]]

    def allow(self, deck: Deck) -> bool:
        counts = deck.counts
        return (
            all(0 <= count <= self.most[card_id] for card_id, count in counts.items())
            and all(counts.get(card_id, 0) >= count for card_id, count in self.least.items())
            and self.size in (None, game_of(self.pool).deck_size(deck))
            and (self.max_swaps is None or self.swaps(deck) <= self.max_swaps)
            and not any(are_alike(deck, at) or are_alike(at, deck) for at in self.unlike)
            and is_legal(deck)
        )

    def swaps(self, deck: Deck) -> int:
        """How many copies the deck has that the starting deck has not."""
        return (Counter(deck.counts) - Counter(self.start.counts if self.start else {})).total()

    def fitted(self, deck: Deck, rng: Random) -> Deck | None:
        """The deck with as few changes as bring it within the limits, if that is simple."""
        game = game_of(self.pool)
        counts = Counter(
            {card_id: min(count, self.most[card_id]) for card_id, count in deck.counts.items()}
        )
        counts |= Counter(self.least)
        fitted = furnished(Deck(deck.name, self.pool, counts), self._outside_first(counts))
        counts = Counter(fitted.counts)
        missing = self.size - game.deck_size(fitted) if self.size else 0
        for _ in range(abs(missing)):
            if options := self._to_add(fitted) if missing > 0 else self._to_cut(counts):
                counts[rng.choice(options)] += 1 if missing > 0 else -1
                fitted = replace(fitted, counts=counts)
        return fitted if self.allow(fitted) else None

    @cached_property
    def everything(self) -> Deck:
        """Every copy that may be used, but for cards that nothing else there lets do their job."""
        game, whole = game_of(self.pool), Deck("", self.pool, self.most)
        usable = [card.id for card in self.cards if game.can_use(whole, card)]
        return Deck("", self.pool, {card_id: self.most[card_id] for card_id in usable})

    def addable(self, deck: Deck) -> list[Card]:
        """The cards of which the deck may hold, and could use, another copy."""
        game = game_of(self.pool)
        spare = [card for card in self.cards if deck.counts.get(card.id, 0) < self.most[card.id]]
        return [card for card in spare if game.is_shuffled(card) and game.can_use(deck, card)]

    def _outside_first(self, own: Counter[str]) -> list[Card]:
        """Each copy that may start outside a deck: those to be kept, then its own, then others."""
        cards = [card for card in self.cards if not game_of(self.pool).is_shuffled(card)]
        kept = Counter(self.least)
        return [
            at
            for some in (kept, own - kept, Counter(self.most) - own)
            for at in in_turn(cards, some)
        ]

    def _to_add(self, deck: Deck) -> list[str]:
        cards = [card.id for card in self.addable(deck)]
        return [card_id for card_id in cards if card_id in deck.counts] or cards

    def _to_cut(self, counts: Counter[str]) -> list[str]:
        spare = (counts - Counter(self.least)).elements()
        return [
            card_id for card_id in spare if game_of(self.pool).is_shuffled(self.pool.by_id[card_id])
        ]


def checked_size(pool: Pool, size: int) -> int:
    least, most = fewest_cards(pool), pool.deck_limits.most
    if not least <= size <= most:
        raise InputError(f"size must be from {least} to {most} under these rules, not {size}.")
    return size


def copies_allowed(
    pool: Pool, colours: Sequence[str] = (), ban: Sequence[str] = (), owned: Deck | None = None
) -> dict[str, int]:
    banned = {pool.card(name).id for name in ban}
    in_colour = _of_colours(pool, colours) if colours else pool.by_id.keys()
    most = {
        card.id: most_copies(pool, card) * (card.id in in_colour and card.id not in banned)
        for card in pool.cards
    }
    if owned is None:
        return most
    counts, free = copies_owned(owned), free_copies(pool)
    if not free.keys() & counts.keys():
        counts = {**counts, **free}
    return {card_id: min(count, counts.get(card_id, 0)) for card_id, count in most.items()}


def copies_kept(
    pool: Pool, keep: Sequence[str], start: Deck | None, most: Mapping[str, int]
) -> dict[str, int]:
    """As many copies as the starting deck has, or else at least one."""
    cards, held = [pool.card(name) for name in keep], start.counts if start else {}
    if barred := [pool.label(card) for card in cards if not most[card.id]]:
        raise InputError(f"{', '.join(barred)} is to be kept, but the other limits rule it out.")
    return {card.id: min(most[card.id], held.get(card.id, 1)) for card in cards}


def _of_colours(pool: Pool, colours: Sequence[str]) -> set[str]:
    own = {card.id: game_of(pool).colours_of(card) for card in pool.cards}
    if not (known := sorted({colour for each in own.values() for colour in each})):
        raise InputError(f"{pool.schema.title} cards have no colours.")
    for colour in colours:
        if fold(colour) not in map(fold, known):
            hint = did_you_mean(nearest(colour, known)) or f" The pool has: {', '.join(known)}."
            raise InputError(f"No card is {quoted(colour)}.{hint}")
    return {key for key, each in own.items() if {*map(fold, each)} <= {*map(fold, colours)}}
