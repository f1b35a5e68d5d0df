"""Improves a deck a few cards at a time.

There are too many swaps to try each. So each card is tried going in and coming out alone, those
two gains suggest the swaps, and the suggested swaps race against the deck as it is.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from random import Random

from decklab.decks.generation import swapped
from decklab.model.limits import MAX_DECK_SIZE
from decklab.model.pool import Deck
from decklab.optimize.decks.constraints import Constraints
from decklab.optimize.decks.opponents import Opponents
from decklab.rulebook.limits import MAX_DECK_CARDS

_SCREEN_SHARE = 0.55
_MOST_SCREENED = 48
_SHORTLIST = 5
_BUNDLE_SIZES = (1, 2, 3, 4, 6, 9)
_PAST_WEIGHT = 0.5  # The weight that a card's past trials keep each time the deck changes.
_SEVERAL_COPIES = 3


@dataclass
class _MeanGain:
    """A card's gain for each copy, averaged over its trials."""

    value: float = 0.0
    weight: float = 0.0

    def add(self, gain: float, weight: float) -> None:
        self.value += (gain - self.value) * weight / (self.weight + weight)
        self.weight += weight


class HillClimb:
    """`deck` is always the best so far, and always within the constraints."""

    def __init__(self, opponents: Opponents, limits: Constraints, deck: Deck, rng: Random) -> None:
        self._opponents, self._limits, self._rng = opponents, limits, rng
        self.deck = deck
        self._adding: dict[str, _MeanGain] = {}
        self._cutting: dict[str, _MeanGain] = {}

    def step(self, stage: str, blocks: int, copies: int) -> None:
        """One improvement, if one is found. Trying more `copies` at once gives a louder signal."""
        self._screen(stage, round(blocks * _SCREEN_SHARE), copies)
        self._adopt(stage, list(self._suggestions()), round(blocks * (1 - _SCREEN_SHARE)))

    def _adopt(self, stage: str, candidates: Sequence[Deck], blocks: int) -> None:
        decks = [self.deck, *filter(self._limits.allow, candidates)]
        (best,) = self._opponents.best_of(stage, self.deck, decks, blocks)
        if best.counts != self.deck.counts:
            self.deck = best
            for gain in (*self._adding.values(), *self._cutting.values()):
                gain.weight *= _PAST_WEIGHT

    def _spare(self, card_id: str) -> int:
        """How many copies could come out."""
        return self.deck.counts.get(card_id, 0) - self._limits.least.get(card_id, 0)

    def _room(self, card_id: str) -> int:
        """How many copies could go in."""
        return self._limits.most[card_id] - self.deck.counts.get(card_id, 0)

    def _cards_to_add(self) -> list[str]:
        """Cards that could go in: the untried first, then the most promising."""
        cards = [card.id for card in self._limits.addable(self.deck)]
        self._rng.shuffle(cards)
        return sorted(
            cards, key=lambda card: -self._adding[card].value if card in self._adding else -1
        )

    def _cards_to_cut(self) -> list[str]:
        """Cards that could come out, the least missed first."""
        game = self._opponents.study.game
        cards = [
            card.id
            for card, _ in self.deck.entries()
            if game.is_shuffled(card) and self._spare(card.id) > 0
        ]
        return sorted(cards, key=lambda card: -self._cutting.get(card, _MeanGain()).value)

    def _screen(self, stage: str, blocks: int, copies: int) -> None:
        """Try each card going in or coming out alone, at any size that the engine can deal."""
        size, pool = self._opponents.study.game.deck_size(self.deck), self.deck.pool
        most_in = min(MAX_DECK_SIZE + 1 - size, MAX_DECK_CARDS - sum(self.deck.counts.values()))
        most_out = size - pool.deck_limits.hand
        trials = [
            (card, min(copies, self._room(card), most_in))
            for card in self._cards_to_add()[:_MOST_SCREENED]
            if most_in
        ]
        trials += [
            (card, -min(copies, self._spare(card), most_out))
            for card in self._cards_to_cut()
            if most_out
        ]
        decks = [changed(self.deck, {card: change}) for card, change in trials]
        each = blocks // (len(decks) + 1)
        base, *scores = self._opponents.rough_scores(stage, self.deck, [self.deck, *decks], each)
        for (card, change), score in zip(trials, scores, strict=True):
            gains = self._adding if change > 0 else self._cutting
            moved = abs(change)
            gains.setdefault(card, _MeanGain()).add((score - base) / moved, max(1, each) * moved)

    def _suggestions(self) -> Iterator[Deck]:
        ins = [card for card in self._cards_to_add() if card in self._adding][:_SHORTLIST]
        outs = self._cards_to_cut()
        # A deck the size of its hand cannot be tried a card short, so all are suspects.
        outs = outs[:_SHORTLIST] if self._cutting else outs
        for out, in_ in product(outs, ins):
            if out != in_:
                yield swapped(self.deck, out, in_)
                most = min(self._spare(out), self._room(in_))
                yield swapped(self.deck, out, in_, min(most, _SEVERAL_COPIES))
                yield swapped(self.deck, out, in_, most)
        yield from self._bundles(ins, outs)
        yield from self._unscreened_swaps()

    def _bundles(self, ins: list[str], outs: list[str]) -> Iterator[Deck]:
        """The few best cards in for the few worst. If size is free, either alone."""
        arriving, leaving = _several_of_each(ins, self._room), _several_of_each(outs, self._spare)
        for count in _BUNDLE_SIZES:
            added, cut = Counter(arriving[:count]), Counter(leaving[:count])
            changes = {card: added[card] - cut[card] for card in (*added, *cut)}
            yield changed(self.deck, changes)
            if self._limits.size is None:
                yield changed(self.deck, added)
                yield changed(self.deck, {card: -copies for card, copies in cut.items()})

    def _unscreened_swaps(self) -> Iterator[Deck]:
        """Changes that screening cannot suggest: another card to start with, or a swap undone."""
        game = self._opponents.study.game
        others = [card for card in self._limits.cards if not game.is_shuffled(card)]
        for card in (card for card in others if card.id in self.deck.counts):
            kin = [other for other in others if other.type == card.type]
            for other in self._rng.sample(kin, min(len(kin), _SHORTLIST)):
                has_other_stats = any(other.stat(at) != card.stat(at) for at in game.directions)
                if has_other_stats or game.rules_text(other) != game.rules_text(card):
                    yield swapped(self.deck, card.id, other.id)
        if self._limits.start and self._limits.swaps(self.deck) == self._limits.max_swaps:
            now, start = Counter(self.deck.counts), Counter(self._limits.start.counts)
            for out in now - start:
                yield from (swapped(self.deck, out, in_) for in_ in self._cards_to_add()[:2])
            for in_ in start - now:
                yield from (swapped(self.deck, out, in_) for out in self._cards_to_cut()[:2])


def _several_of_each(cards: Sequence[str], most: Callable[[str], int]) -> list[str]:
    return [card for card in cards for _ in range(min(_SEVERAL_COPIES, most(card)))]


def changed(deck: Deck, changes: Mapping[str, int]) -> Deck:
    """The deck with so many more copies of some cards, or fewer."""
    counts = Counter(deck.counts)
    counts.update(changes)
    return Deck(deck.name, deck.pool, counts)
