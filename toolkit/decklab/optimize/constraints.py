"""The limits that a deck builder works within."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random

from decklab.engine.contract import number_rule
from decklab.errors import InputError
from decklab.games.generation import most_copies
from decklab.games.legality import is_legal
from decklab.games.registry import game_of
from decklab.model.card import Card
from decklab.model.deck import Deck
from decklab.model.pool import Pool
from decklab.model.text import did_you_mean, fold, nearest, quoted


@dataclass(frozen=True)
class Constraints:
    """`most` and `least` are copies by card id. With no `size`, any legal size will do."""

    pool: Pool
    size: int | None
    most: Mapping[str, int]
    least: Mapping[str, int] = field(default_factory=dict)
    origin: Deck | None = None
    most_swaps: int | None = None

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
            and (self.most_swaps is None or self.swaps(deck) <= self.most_swaps)
            and is_legal(deck)
        )

    def swaps(self, deck: Deck) -> int:
        return (Counter(deck.counts) - Counter(self.origin.counts if self.origin else {})).total()

    def fitted(self, deck: Deck, dice: Random) -> Deck | None:
        """The deck with as few changes as bring it within the limits, if that is simple."""
        rules = game_of(self.pool)
        counts = Counter(
            {card_id: min(count, self.most[card_id]) for card_id, count in deck.counts.items()}
        )
        counts |= Counter(self.least)
        fixed = [card for card in self.cards if not rules.is_shuffled(card)]
        if fixed:
            # One card starts in play: one that must be kept, or else the deck's own.
            chosen = max(fixed, key=lambda card: (card.id in self.least, counts[card.id]))
            for card in fixed:
                counts[card.id] = int(card is chosen)
        missing = self.size - rules.deck_size(self._deck(deck, counts)) if self.size else 0
        for _ in range(abs(missing)):
            options = (
                self._to_add(self._deck(deck, counts)) if missing > 0 else self._to_cut(counts)
            )
            if options:
                counts[dice.choice(options)] += 1 if missing > 0 else -1
        result = self._deck(deck, counts)
        return result if self.allow(result) else None

    def _deck(self, like: Deck, counts: Mapping[str, int]) -> Deck:
        return Deck(like.name, self.pool, counts)

    def addable(self, deck: Deck) -> list[Card]:
        rules = game_of(self.pool)
        spare = [card for card in self.cards if deck.counts.get(card.id, 0) < self.most[card.id]]
        return [card for card in spare if rules.is_shuffled(card) and rules.can_use(deck, card)]

    def _to_add(self, deck: Deck) -> list[str]:
        cards = [card.id for card in self.addable(deck)]
        return [card_id for card_id in cards if card_id in deck.counts] or cards

    def _to_cut(self, counts: Counter[str]) -> list[str]:
        spare = (counts - Counter(self.least)).elements()
        return [
            card_id for card_id in spare if game_of(self.pool).is_shuffled(self.pool.by_id[card_id])
        ]


def checked_size(pool: Pool, size: int) -> int:
    least, most = (number_rule(pool.rules, name) for name in ("opening_hand", "max_deck_size"))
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
    if faults := [problem for problem in owned.problems if problem.severity == "error"]:
        raise InputError(*faults)
    return {card_id: min(count, owned.counts.get(card_id, 0)) for card_id, count in most.items()}


def _of_colours(pool: Pool, colours: Sequence[str]) -> set[str]:
    column = next((column.name for column in pool.schema.columns if column.kind == "label"), None)
    if column is None:
        raise InputError(f"{pool.schema.title} cards have no colours.")
    known = sorted({card.text(column) for card in pool.cards})
    for colour in colours:
        if fold(colour) not in map(fold, known):
            hint = did_you_mean(nearest(colour, known)) or f" The pool has: {', '.join(known)}."
            raise InputError(f"No card is {quoted(colour)}.{hint}")
    return {card.id for card in pool.cards if fold(card.text(column)) in map(fold, colours)}
