"""A few unlike decks that keep improving against each other, as the pool changes under them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from math import exp
from random import Random
from statistics import fmean

from decklab.decks.generation import generate_deck, swapped
from decklab.games.registry import game_of
from decklab.model.pool import Deck
from decklab.optimize.decks.constraints import Constraints
from decklab.optimize.decks.likeness import are_alike, shared_copies
from decklab.optimize.metagame.ratings import Ratings

_ATTEMPTS = 40
_VARIED, _IMPROVED = 0.3, 0.25  # The shares of a deck that a trial, and an improvement, replace.
_AT_ONCE = 0.08  # The share of a deck that goes in or out as copies of one card.
_MOST_NEWCOMERS = 50
# How fast a card's rating is supposed to fall as it fills a deck, and the least gain worth a swap.
_CROWDING, _WORTH_A_SWAP = 2.0, 0.1
_SHORTLIST = 8


class Rivals:
    """The `decks` begin as the first of the `starts` that are unlike. Each keeps its place."""

    def __init__(self, starts: Iterable[Deck], limits: Constraints, most: int, rng: Random) -> None:
        assert limits.size
        self._limits, self._size, self._rng = limits, limits.size, rng
        self._game = game_of(limits.pool)
        self.decks: list[Deck] = []
        for deck in (*starts, *self._generated()):
            fitted = limits.fitted(replace(deck, pool=limits.pool), rng)
            if fitted and len(self.decks) < most and not self._is_like_any(fitted, self.decks):
                self.decks.append(replace(fitted, name=f"rival-{len(self.decks) + 1}"))

    def keep_to(self, limits: Constraints) -> bool:
        """Unless one of the decks cannot."""
        fitted = [deck for at in self.decks if (deck := limits.fitted(at, self._rng))]
        if can := len(fitted) == len(self.decks):
            self._limits, self.decks = limits, fitted
        return can

    def strongest(self, ratings: Ratings) -> Deck:
        return self.decks[max(range(len(self.decks)), key=ratings.of_deck)]

    def most_held(self, card_id: str) -> int:
        return max(deck.counts.get(card_id, 0) for deck in self.decks)

    def varied(self, built: int, count: int) -> Iterator[Deck]:
        """Copies of one deck, each with some cards replaced at random. Some may be illegal."""
        deck, rng = self.decks[built], self._rng
        own, others = self._shuffled(deck), [card.id for card in self._limits.addable(deck)]
        others = rng.sample(others, min(len(others), _MOST_NEWCOMERS))
        at_once = max(1, round(_AT_ONCE * self._size))
        for _ in range(count):
            counts = Counter(deck.counts)
            for _ in range(round(_VARIED / _AT_ONCE) if others else 0):
                out, in_ = rng.choice(own), rng.choice(others)
                copies = min(at_once, counts[out], self._limits.most[in_] - counts[in_])
                counts[out] -= copies
                counts[in_] += copies
            yield Deck(deck.name, deck.pool, counts)

    def improve(self, ratings: Ratings) -> None:
        """The strongest goes where it likes. No other may become like a stronger one."""
        stronger: list[Deck] = []
        for built in sorted(range(len(self.decks)), key=lambda at: -ratings.of_deck(at)):
            worth, was = self.worth(built, ratings), self.decks[built]
            for _ in range(max(1, round(_IMPROVED * self._size))):
                self.decks[built] = self._with_best_swap(self.decks[built], worth, stronger)
            stronger.append(self.decks[built])
            ratings.note_swaps(built, was, self.decks[built])

    def strengths(self, ratings: Ratings) -> dict[str, float]:
        """Each card's rating, mostly in the strong decks that hold it.

        A card shares in its deck's lead, so that a whole strong colour shows.
        """
        found, weights = defaultdict(list), defaultdict(list)
        for built, deck in enumerate(self.decks):
            worth, own = self.worth(built, ratings), self._shuffled(deck)
            usual = fmean([worth[at] for at in own], [deck.counts[at] for at in own])
            for card_id, rating in worth.items():
                found[card_id].append(ratings.of_deck(built) + rating - usual)
                weights[card_id].append(exp(ratings.of_deck(built)) * (3 if card_id in own else 1))
        return {card_id: fmean(found[card_id], weights[card_id]) for card_id in found}

    def margins(self, deck: Deck, ratings: Ratings) -> dict[str, float]:
        """How far each card in any deck is ahead of its worst, as rated in the likest of these."""
        built = max(range(len(self.decks)), key=lambda at: shared_copies(deck, self.decks[at]))
        held = {at: ratings.of_card(at, built) for at in self._shuffled(deck)}
        worst = min(held.values())
        return {card_id: rating - worst for card_id, rating in held.items()}

    def worth(self, built: int, ratings: Ratings) -> dict[str, float]:
        """The rating of each card that one deck holds, or could use."""
        deck = self.decks[built]
        usable = [*self._shuffled(deck), *(card.id for card in self._limits.addable(deck))]
        return {card_id: ratings.of_card(card_id, built) for card_id in usable}

    def _with_best_swap(
        self, deck: Deck, worth: dict[str, float], stronger: Sequence[Deck]
    ) -> Deck:
        """It keeps `worth` up to date."""
        ranked = sorted(worth, key=worth.__getitem__)
        outs = [at for at in ranked if at in deck.counts][:_SHORTLIST]
        ins = [at for at in ranked if deck.counts.get(at, 0) < self._limits.most[at]]
        for out, in_ in sorted(product(outs, ins), key=lambda at: worth[at[0]] - worth[at[1]]):
            if worth[in_] - worth[out] < _WORTH_A_SWAP:
                break
            new = swapped(deck, out, in_)
            nearer = [at for at in stronger if shared_copies(new, at) > shared_copies(deck, at)]
            if not self._is_like_any(new, nearer) and self._limits.allow(new):
                worth[in_] -= _CROWDING / self._size
                worth[out] += _CROWDING / self._size
                return new
        return deck

    def _generated(self) -> Iterator[Deck]:
        limits = self._limits
        cards = list(filter(self._game.is_shuffled, limits.cards))
        for card in self._rng.sample(cards, min(len(cards), _ATTEMPTS)):
            yield from filter(None, [generate_deck(limits.pool, card, self._rng, size=self._size)])

    def _shuffled(self, deck: Deck) -> list[str]:
        return [card.id for card, _ in deck.entries() if self._game.is_shuffled(card)]

    @staticmethod
    def _is_like_any(deck: Deck, others: Iterable[Deck]) -> bool:
        return any(are_alike(deck, other) for other in others)
