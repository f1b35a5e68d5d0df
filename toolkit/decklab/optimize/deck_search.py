"""The search for the best deck against a field: many starts, a few climbs, one polished."""

from collections.abc import Iterator, Sequence
from random import Random

from decklab.engine.contract import number_rule
from decklab.errors import InputError
from decklab.games.generation import generate_deck, usual_size
from decklab.model.deck import Deck
from decklab.optimize.arena import Arena
from decklab.optimize.climbing import Climber
from decklab.optimize.constraints import Constraints
from decklab.run.match import derive_seed

_GENERATED_STARTS = 60
_CLIMBS = 3
# Shares of the budget, and for each step the copies tried at once.
_STARTS_SHARE = 0.04
_SCOUTING = ((0.025, 3), (0.025, 3))
_CHOOSING_SHARE = 0.01
_CLIMBING = ((0.05, 3), (0.05, 3), (0.06, 3), (0.06, 2))
_LEAP_SHARE = 0.1
_POLISHING = ((0.07, 2), (0.08, 2), (0.1, 1), (0.11, 1), (0.12, 1))


class DeckSearch:
    """`best` is the best deck so far at any moment, so that an interrupted search keeps it."""

    def __init__(self, arena: Arena, limits: Constraints, name: str, known: Sequence[Deck]) -> None:
        self._arena, self._limits = arena, limits
        self._dice = Random(derive_seed(arena.study.seed, arena.purpose, "dice"))
        fitted = (
            limits.fitted(Deck(name, limits.pool, deck.counts), self._dice)
            for deck in self._seeds(known)
        )
        self._starts = [deck for deck in fitted if deck]
        if not self._starts:
            raise InputError(
                "No legal deck fits within these limits. "
                "Allow more cards, colours or swaps, or ask for another size."
            )
        self._leader = self._climber(self._starts[0])

    @property
    def best(self) -> Deck:
        return self._leader.deck

    def run(self, stage: str, blocks: int) -> Deck:
        starts = self._arena.race(stage, None, self._starts, round(blocks * _STARTS_SHARE), _CLIMBS)
        climbers = [self._climber(deck) for deck in starts]
        self._leader = climbers[0]
        for climber in climbers:
            _climb(climber, stage, blocks, _SCOUTING)
        decks = [climber.deck for climber in climbers]
        (chosen,) = self._arena.race(stage, None, decks, round(blocks * _CHOOSING_SHARE))
        self._leader = climbers[decks.index(chosen)]
        _climb(self._leader, stage, blocks, _CLIMBING)
        self._leader.leap(stage, round(blocks * _LEAP_SHARE))
        _climb(self._leader, stage, blocks, _POLISHING)
        return self.best

    def _climber(self, deck: Deck) -> Climber:
        return Climber(self._arena, self._limits, deck, self._dice)

    def _seeds(self, known: Sequence[Deck]) -> Iterator[Deck]:
        limits, pool = self._limits, self._limits.pool
        if limits.origin:
            yield limits.origin
            return
        yield from known
        cards = [card for card in limits.cards if self._arena.study.rules.is_shuffled(card)]
        kept = [card for card in cards if card.id in limits.least]
        hand = number_rule(pool.rules, "opening_hand")
        sizes = (
            [limits.size]
            if limits.size
            else [usual_size(pool)] * 3 + [hand + 1, hand + 3, 2 * hand + 2]
        )
        for _ in range(_GENERATED_STARTS if cards else 0):
            around, size = self._dice.choice(kept or cards), self._dice.choice(sizes)
            deck = generate_deck(
                pool,
                around,
                self._dice,
                size=size,
                cards=limits.cards,
                allowed=lambda card: limits.most[card.id],
            )
            yield from [deck] if deck else []
        for card in self._dice.sample(cards, min(len(cards), _GENERATED_STARTS)):
            size = limits.size or usual_size(pool)
            yield from [Deck("", pool, {card.id: size})] * (limits.most[card.id] >= size)


def _climb(climber: Climber, stage: str, blocks: int, steps: Sequence[tuple[float, int]]) -> None:
    for share, copies in steps:
        climber.step(stage, round(blocks * share), copies)
