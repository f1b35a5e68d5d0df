"""Improves a deck a few cards at a time.

There are too many swaps to try each. So each card is tried going in and coming out alone, those
two gains suggest the swaps, and the suggested swaps race against the deck as it is.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from random import Random

from decklab.engine.contract import number_rule
from decklab.games.generation import swapped
from decklab.model.deck import Deck
from decklab.model.limits import MAX_DECK_SIZE
from decklab.optimize.arena import Arena
from decklab.optimize.constraints import Constraints

_SCREEN_SHARE = 0.55
_MOST_SCREENED = 48
_SHORTLIST = 5
_BUNDLES = (2, 3, 4, 6, 9)
_MEMORY = 0.5  # The weight that a card's past trials keep each time the deck changes.
_LEAP_COPIES = 3
_MOST_LEAPS = 500
_BLOCKS_PER_LEAP = 18
_LEAPS_TAKEN_APART = 6


@dataclass
class _Record:
    """A card's gain for each copy, averaged over its trials."""

    gain: float = 0.0
    weight: float = 0.0

    def add(self, gain: float, weight: float) -> None:
        self.gain += (gain - self.gain) * weight / (self.weight + weight)
        self.weight += weight


class Climber:
    """`deck` is always the best so far, and always within the constraints."""

    def __init__(self, arena: Arena, limits: Constraints, deck: Deck, dice: Random) -> None:
        self._arena, self._limits, self._dice = arena, limits, dice
        self.deck = deck
        self._adding: dict[str, _Record] = {}
        self._cutting: dict[str, _Record] = {}

    def step(self, stage: str, blocks: int, copies: int) -> None:
        """One improvement, if one is found. Trying more `copies` at once gives a louder signal."""
        self._screen(stage, round(blocks * _SCREEN_SHARE), copies)
        self._adopt(stage, list(self._suggestions()), round(blocks * (1 - _SCREEN_SHARE)))

    def leap(self, stage: str, blocks: int) -> None:
        """Look for two cards that are good only together, by trying new cards four at a time."""
        new = [
            card.id for card in self._limits.addable(self.deck) if card.id not in self.deck.counts
        ]
        self._dice.shuffle(new)
        couples = [new[start : start + 2] for start in range(0, len(new), 2)][: 2 * _MOST_LEAPS]
        fours = [one + other for one, other in combinations(couples, 2)] or couples
        affordable = max(_LEAPS_TAKEN_APART, blocks // _BLOCKS_PER_LEAP)
        fours = self._dice.sample(fours, min(len(fours), _MOST_LEAPS, affordable))
        decks = list(filter(self._limits.allow, map(self._with_cards, fours)))
        best = self._arena.race(stage, self.deck, decks, blocks * 3 // 4, _LEAPS_TAKEN_APART)
        newcomers = [
            [card for card in deck.counts if card not in self.deck.counts] for deck in best
        ]
        pairs = [self._with_cards(pair) for cards in newcomers for pair in combinations(cards, 2)]
        self._adopt(stage, best + pairs, blocks // 4)

    def _adopt(self, stage: str, candidates: Sequence[Deck], blocks: int) -> None:
        decks = [self.deck, *filter(self._limits.allow, candidates)]
        (best,) = self._arena.race(stage, self.deck, decks, blocks)
        if best.counts != self.deck.counts:
            self.deck = best
            for record in (*self._adding.values(), *self._cutting.values()):
                record.weight *= _MEMORY

    def _spare(self, card_id: str) -> int:
        return self.deck.counts.get(card_id, 0) - self._limits.least.get(card_id, 0)

    def _room(self, card_id: str) -> int:
        return self._limits.most[card_id] - self.deck.counts.get(card_id, 0)

    def _ins(self) -> list[str]:
        """Cards that could go in: the untried first, then the most promising."""
        cards = [card.id for card in self._limits.addable(self.deck)]
        self._dice.shuffle(cards)
        return sorted(
            cards, key=lambda card: -self._adding[card].gain if card in self._adding else -1
        )

    def _outs(self) -> list[str]:
        rules = self._arena.study.rules
        cards = [
            card.id
            for card, _ in self.deck.entries()
            if rules.is_shuffled(card) and self._spare(card.id) > 0
        ]
        return sorted(cards, key=lambda card: -self._cutting.get(card, _Record()).gain)

    def _screen(self, stage: str, blocks: int, copies: int) -> None:
        """The deck grows or shrinks for these trials, as far as the engine can deal it."""
        size, pool = self._arena.study.rules.deck_size(self.deck), self.deck.pool
        most_in, most_out = MAX_DECK_SIZE + 1 - size, size - number_rule(pool.rules, "opening_hand")
        trials = [
            (card, min(copies, self._room(card), most_in)) for card in self._ins()[:_MOST_SCREENED]
        ]
        trials += [
            (card, -min(copies, self._spare(card), most_out)) for card in self._outs() if most_out
        ]
        decks = [self._changed({card: change}) for card, change in trials]
        each = blocks // (len(decks) + 1)
        base, *scores = self._arena.scores(stage, self.deck, [self.deck, *decks], each)
        for (card, change), score in zip(trials, scores, strict=True):
            records = self._adding if change > 0 else self._cutting
            records.setdefault(card, _Record()).add(
                (score - base) / abs(change), max(1, each) * abs(change)
            )

    def _changed(self, changes: dict[str, int] | Counter[str]) -> Deck:
        counts = Counter(self.deck.counts)
        counts.update(changes)
        return Deck(self.deck.name, self.deck.pool, counts)

    def _suggestions(self) -> Iterator[Deck]:
        ins = [card for card in self._ins() if card in self._adding][:_SHORTLIST]
        outs = self._outs()
        # A deck the size of its hand cannot be tried a card short, so all are suspects.
        outs = outs[:_SHORTLIST] if self._cutting else outs
        for out, in_ in product(outs, ins):
            if out != in_:
                yield swapped(self.deck, out, in_)
                yield swapped(
                    self.deck, out, in_, min(self._spare(out), self._room(in_), _LEAP_COPIES)
                )
        yield from self._bundles(ins, outs)
        yield from self._sideways()

    def _bundles(self, ins: list[str], outs: list[str]) -> Iterator[Deck]:
        """The few best cards in for the few worst. If size is free, either alone."""
        arriving = [card for card in ins for _ in range(min(_LEAP_COPIES, self._room(card)))]
        leaving = [card for card in outs for _ in range(min(_LEAP_COPIES, self._spare(card)))]
        for count in (1, *_BUNDLES):
            added, cut = Counter(arriving[:count]), Counter(leaving[:count])
            changes = {card: added[card] - cut[card] for card in (*added, *cut)}
            yield self._changed(changes)
            if self._limits.size is None:
                yield self._changed(added)
                yield self._changed({card: -copies for card, copies in cut.items()})

    def _sideways(self) -> Iterator[Deck]:
        """Changes that screening cannot suggest: another card to start with, or a swap undone."""
        rules = self._arena.study.rules
        others = [card for card in self._limits.cards if not rules.is_shuffled(card)]
        for card in (card for card in others if card.id in self.deck.counts):
            for other in self._dice.sample(others, min(len(others), _SHORTLIST)):
                if any(other.stat(stat) != card.stat(stat) for stat in rules.directions):
                    yield swapped(self.deck, card.id, other.id)
        if self._limits.origin and self._limits.swaps(self.deck) == self._limits.most_swaps:
            now, origin = Counter(self.deck.counts), Counter(self._limits.origin.counts)
            yield from (
                swapped(self.deck, card, in_) for card in now - origin for in_ in self._ins()[:2]
            )
            yield from (
                swapped(self.deck, out, card) for card in origin - now for out in self._outs()[:2]
            )

    def _with_cards(self, cards: Sequence[str]) -> Deck:
        """The deck with several copies of some new cards, in place of its weakest."""
        changes = Counter({card: min(_LEAP_COPIES, self._room(card)) for card in cards})
        outs = self._outs()
        leaving = [card for card in outs for _ in range(min(_LEAP_COPIES, self._spare(card)))]
        leaving += [card for card in outs for _ in range(self._spare(card) - _LEAP_COPIES)]
        changes.subtract(leaving[: changes.total()])
        return self._changed(changes)
