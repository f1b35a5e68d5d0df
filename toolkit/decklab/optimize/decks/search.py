"""The search for the best deck against a field: many starts, a few climbs, one polished.

Where a quicker player searches, the judging one picks among the climbs, and again at the end.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from random import Random

from decklab.decks.generation import generate_deck, usual_size
from decklab.decks.legality import fewest_cards
from decklab.errors import InputError
from decklab.model.card import Card
from decklab.model.pool import Deck
from decklab.optimize.decks.constraints import Constraints
from decklab.optimize.decks.hill_climb import HillClimb
from decklab.optimize.decks.likeness import are_akin, are_alike
from decklab.optimize.decks.opponents import Opponents
from decklab.run.match import derive_seed
from decklab.studies.efforts import Budget

_GENERATED_STARTS = 60
_SMALL_COLLECTION = 4  # In decks.
JUDGING_SHARE = 0.04  # For each of the two choices that the judging player makes.

_Steps = Sequence[tuple[float, int]]
"""For each step, its share of the budget and the copies that it tries at once."""
_SCOUTING: _Steps = [(0.06, 3)]
_CLIMBING: _Steps = [(0.12, 3), (0.14, 3), (0.14, 3)]
_POLISHING: _Steps = [(0.16, 2), (0.2, 2)]
_STARTS_SHARE, _CLIMBS = 0.06, 3


class DeckSearch:
    """`best` is the best deck so far at any moment, so that an interrupted search keeps it.

    If it can, it starts from no deck that has the colours of one that was `tried`, or is like it.
    """

    def __init__(
        self, opponents: Opponents, limits: Constraints, name: str, tried: Sequence[Deck] = ()
    ) -> None:
        self._judge, self._opponents, self._limits = opponents, opponents.screening, limits
        self._rng = Random(derive_seed(opponents.study.seed, opponents.purpose, "dice"))
        self._starts = self._fitted(self._starting_decks(), name) or self._fitted(
            self._blends(), name
        )
        if not self._starts:
            raise InputError(
                "No legal deck fits within these limits. "
                "Allow more cards, colours or swaps, or ask for another size."
            )
        untried = [at for at in self._starts if not any(are_akin(at, other) for other in tried)]
        self._starts = untried or self._starts
        self._leader = self._climb_from(self._starts[0])

    @property
    def best(self) -> Deck:
        return self._leader.deck

    def run(self, stage: str, budget: Budget) -> Deck:
        blocks = self._opponents.blocks(budget)
        judging = round(self._judge.blocks(budget) * JUDGING_SHARE)
        starts = self._best_starts(stage, round(blocks * _STARTS_SHARE))[:_CLIMBS]
        climbs = [self._climb_from(deck) for deck in starts]
        self._leader = climbs[0]
        for climb in climbs:
            _take_steps(climb, stage, blocks, _SCOUTING)
        decks = [climb.deck for climb in climbs]
        (chosen,) = self._judge.best_of(stage, None, decks, judging)
        self._leader = climbs[decks.index(chosen)]
        _take_steps(self._leader, stage, blocks, _CLIMBING)
        unpolished = self.best
        _take_steps(self._leader, stage, blocks, _POLISHING)
        if self._judge is not self._opponents:
            met = [self.best, unpolished, chosen, starts[0]]
            self._leader = self._climb_from(self._judge.best_of(stage, self.best, met, judging)[0])
        return self.best

    def _best_starts(self, stage: str, blocks: int) -> list[Deck]:
        """The best of each kind. A climb seldom leaves its kind, and a weak one may go far."""
        starts = list({tuple(deck.counts.items()): deck for deck in self._starts}.values())
        if len(starts) == 1:
            return starts
        scores = self._opponents.rough_scores(stage, None, starts, blocks // len(starts))
        chosen: list[Deck] = []
        for index in (-scores).argsort(kind="stable"):
            if not any(are_alike(starts[index], other) for other in chosen):
                chosen.append(starts[index])
        return chosen

    def _climb_from(self, deck: Deck) -> HillClimb:
        return HillClimb(self._opponents, self._limits, deck, self._rng)

    def _fitted(self, decks: Iterable[Deck], name: str) -> list[Deck]:
        limits = self._limits
        fitted = (limits.fitted(Deck(name, limits.pool, at.counts), self._rng) for at in decks)
        return list(filter(None, fitted))

    def _blends(self) -> Iterator[Deck]:
        """Kept cards may be at home in no one deck, as those of two colours are."""
        limits, rules = self._limits, self._opponents.study.game
        kept = [
            card for card in limits.cards if card.id in limits.least and rules.is_shuffled(card)
        ]
        for _ in range(_GENERATED_STARTS if kept and not limits.start else 0):
            blend = Deck("", limits.pool, {})
            for card in self._rng.sample(kept, len(kept)):
                is_at_home = blend.counts and rules.can_use(blend, card)
                if not is_at_home and (home := self._generated([card])):
                    blend = replace(blend, counts=Counter(blend.counts) | Counter(home.counts))
            yield blend

    def _starting_decks(self) -> Iterator[Deck]:
        if self._limits.start:
            yield self._limits.start
            return
        study = self._opponents.study
        cards = [card for card in self._limits.cards if study.game.is_shuffled(card)]
        yield from study.decks
        yield from filter(None, (self._generated(cards) for _ in range(_GENERATED_STARTS) if cards))
        yield from self._one_card_decks(cards)
        # A small collection may fill a deck only with all its colours. Each start is cut anew.
        everything, size = self._limits.everything, self._limits.size
        if size and study.game.deck_size(everything) <= _SMALL_COLLECTION * size:
            yield from [everything] * _GENERATED_STARTS

    def _generated(self, cards: Sequence[Card]) -> Deck | None:
        """A deck around one of the cards. If its size is free, half the time it is small."""
        limits, pool = self._limits, self._limits.pool
        least = fewest_cards(pool)
        free_sizes = [usual_size(pool)] * 3 + [
            min(size, pool.deck_limits.most) for size in (least + 1, least + 3, 2 * least + 2)
        ]
        around = self._rng.choice([card for card in cards if card.id in limits.least] or cards)
        size = self._rng.choice([limits.size] if limits.size else free_sizes)
        return self._around(around, size, limits.cards)

    def _around(self, card: Card, size: int, cards: Sequence[Card]) -> Deck | None:
        limits = self._limits
        return generate_deck(
            limits.pool,
            card,
            self._rng,
            size=size,
            cards=cards,
            allowed=lambda at: limits.most[at.id],
        )

    def _one_card_decks(self, cards: Sequence[Card]) -> Iterator[Deck]:
        """With no other card than those that it cannot do without."""
        limits, game = self._limits, self._opponents.study.game
        size = limits.size or usual_size(limits.pool)
        for card in self._rng.sample(cards, min(len(cards), _GENERATED_STARTS)):
            need = game.need_of(card, cards)
            if not (need and need.vital):
                if limits.most[card.id] >= size:
                    yield Deck("", limits.pool, {card.id: size})
            elif 2 * limits.most[card.id] >= size:
                outside = (at for at in limits.cards if not game.is_shuffled(at))
                yield from filter(None, [self._around(card, size, [card, *need.helpers, *outside])])


def _take_steps(climb: HillClimb, stage: str, blocks: int, steps: _Steps) -> None:
    for share, copies in steps:
        climb.step(stage, round(blocks * share), copies)
