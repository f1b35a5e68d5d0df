"""Cards whose stats alone win a list its games.

Impact can miss them: where a list holds many copies and nearly always wins, one more adds little.
And one copy of a card that no list holds may be lost in a large deck. So a list that is full of the
card meets itself, with the card's stats made ordinary on the other side.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import median_low

from decklab.decks.copies import filled_with, full_copies
from decklab.decks.legality import is_legal
from decklab.model.card import Card
from decklab.model.pool import Deck
from decklab.run.batches import Request
from decklab.run.match import Match, derive_seed
from decklab.stats.intervals import Estimate
from decklab.studies import efforts
from decklab.studies.evaluate import Variant, evaluate
from decklab.studies.study import Study

OVERSIZED, FAIR = 0.75, 0.6
"""The score at which a card stands out, and the one that it must surely be above."""

_SUSPECT, _MOST_SUSPECTS = 0.65, 3
_FEWEST_PEERS = 3


@dataclass(frozen=True)
class Duel:
    """A list that holds `card`, against the same list with `ordinary` in its place."""

    deck: int
    card: Card
    ordinary: Card

    def lists(self, study: Study) -> list[Deck]:
        deck = self._list(study)
        return [deck._detached(edits=[card]) for card in (self.card, self.ordinary)]

    def copies(self, study: Study) -> int:
        return self._list(study).counts.get(self.card.id, 0)

    def _list(self, study: Study) -> Deck:
        """As it is written, unless it has too few copies to show what they do."""
        deck = study.decks[self.deck]
        has_few = 2 * deck.counts.get(self.card.id, 0) < full_copies(deck, self.card)
        return filled_with(deck, self.card) if has_few else deck

    def per_copy(self, study: Study, score: Estimate) -> Estimate:
        """The lead, shared among the copies."""
        copies = self.copies(study)
        return Estimate.normal((score.value - 0.5) / copies, score.error / copies)

    def told(self, study: Study, score: Estimate) -> str:
        stats = ", ".join(
            f"{stat.title()} {self.ordinary.stat(stat)}"
            for stat in study.game.directions
            if self.ordinary.stat(stat) != self.card.stat(stat)
        )
        deck, copies = study.decks[self.deck], self.copies(study)
        added = f", given {copies} {'copy' if copies == 1 else 'copies'},"
        return (
            f"{deck.name}{added * (copies != deck.counts.get(self.card.id))} "
            f"scores {score.as_percent()} against its own list "
            f"with this card at an ordinary {stats}"
        )


def _duels(study: Study, among: Collection[str] | None) -> Iterator[Duel]:
    """For each card that a list can use, and that has a stat better than is usual in its type."""
    by_type = defaultdict(list)
    for card in study.cards:
        by_type[card.type].append(card)
    for peers in (cards for cards in by_type.values() if len(cards) > _FEWEST_PEERS):
        usual = {at: median_low(card.stat(at) for card in peers) for at in study.game.directions}
        cards = (card for card in peers if among is None or card.id in among)
        yield from filter(None, (_duel(study, card, usual) for card in cards))


def _duel(study: Study, card: Card, usual: Mapping[str, int]) -> Duel | None:
    ordinary, is_better = card, False
    for stat, way in study.game.directions.items():
        if card.values.get(stat) is not None:
            ordinary = ordinary.with_value(stat, usual[stat])
            is_better |= (card.stat(stat) - usual[stat]) * way > 0
    if not is_better or (home := _home_of(study, card)) is None:
        return None
    duel = Duel(home, card, ordinary)
    return duel if duel.copies(study) and all(map(is_legal, duel.lists(study))) else None


def _home_of(study: Study, card: Card) -> int | None:
    """The list that holds most, or else the first that can use it."""
    copies = [deck.counts.get(card.id, 0) for deck in study.decks]
    if any(copies):
        return copies.index(max(copies))
    return next((n for n, deck in enumerate(study.decks) if study.game.can_use(deck, card)), None)


def play_duels(
    study: Study, stage: str, duels: Sequence[Duel], budget: efforts.Budget
) -> list[Estimate]:
    blocks, seed = study.blocks(budget, parts=len(duels)), derive_seed(study.seed, stage)
    matches = [Match(duel.lists(study), [study.agents[duel.deck]] * 2, seed) for duel in duels]
    field = [Request(match, blocks) for match in matches]
    return [games.score() for games in evaluate([Variant()], field, study.runner, stage)[0]]


def oversized_cards(
    study: Study, stage: str, among: Collection[str] | None = None
) -> list[tuple[Duel, Estimate]]:
    """The quick player finds a few suspects, and the judge plays those anew. The worst is first."""
    duels = list(_duels(study, among))
    rough = play_duels(study.screening, "Ordinary stats", duels, efforts.DUEL_SCREEN)
    suspects = [duel for duel, score in _best_first(duels, rough) if score.value >= _SUSPECT]
    del suspects[_MOST_SUSPECTS:]
    judged = _best_first(suspects, play_duels(study, stage, suspects, efforts.DUEL))
    return [(duel, score) for duel, score in judged if _is_oversized(score)]


def _best_first(duels: Sequence[Duel], scores: Sequence[Estimate]) -> list[tuple[Duel, Estimate]]:
    return sorted(zip(duels, scores, strict=True), key=lambda pair: -pair[1].value)


def _is_oversized(score: Estimate) -> bool:
    return score.value >= OVERSIZED and score.low > FAIR
