"""Rates cards, and the numbers on them, by how varied copies of the built decks do.

A rating is in log-odds for a whole deck of such cards, so it means the same at any deck size. The
quick player's many games do most of the rating, and the judge's few correct it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from itertools import count
from typing import NamedTuple

from decklab.model.pool import Deck
from decklab.optimize.metagame.beliefs import Belief, Beliefs, Evidence
from decklab.optimize.patches.space import CardParameter
from decklab.run.batches import Request
from decklab.run.match import Match, derive_seed
from decklab.studies.efforts import Budget
from decklab.studies.evaluate import Variant, evaluate
from decklab.studies.study import Study


class Part(Enum):
    """Of a deck's strength. The judge's parts are how it differs from the quick player."""

    DECK = auto()
    CARD = auto()
    CARD_IN_DECK = auto()
    NUMBER = auto()
    JUDGED_DECK = auto()
    JUDGED_CARD = auto()


_SPREADS = {
    Part.DECK: 2.0,
    Part.CARD: 2.5,
    Part.CARD_IN_DECK: 0.7,
    Part.NUMBER: 1.1,
    Part.JUDGED_DECK: 0.7,
    Part.JUDGED_CARD: 1.0,
}
_USUAL_STEP = 1.5  # What one step on a number is expected to add.
_FADING = 0.1
# What no rating accounts for, such as two cards' working together, makes a match tell no more than
# so many games would.
_MOST_TELLING = 100
_UNSETTLED = (
    0.5  # How far a built deck may move, from one batch to the next, beyond what is foreseen.
)


class _Key(NamedTuple):
    """`place` is the index of a built deck, or of a number."""

    part: Part
    place: int = 0
    card: str = ""


class Trial(NamedTuple):
    """A copy of the built deck of index `built`, with other cards, and `steps` on some numbers."""

    built: int
    deck: Deck
    steps: Mapping[int, int]


class Ratings:
    """Numbers are known by their indices among the `parameters`."""

    def __init__(self, parameters: Sequence[CardParameter], size: int, games: Budget) -> None:
        self._parameters, self._size, self._games = parameters, size, games
        self._beliefs = Beliefs(self._at_first)
        self._batches = count()

    def of_deck(self, built: int) -> float:
        return self._sum(_Key(Part.DECK, built), _Key(Part.JUDGED_DECK, built))

    def of_card(self, card_id: str, built: int) -> float:
        in_deck = _Key(Part.CARD_IN_DECK, built, card_id)
        return self._sum(
            _Key(Part.CARD, card=card_id), _Key(Part.JUDGED_CARD, card=card_id), in_deck
        )

    def of_step(self, number: int) -> Belief:
        """What one step up on a number adds to its card. Luck never turns a plain way round."""
        found, way = (
            self._beliefs[_Key(Part.NUMBER, number)],
            self._parameters[number].parameter.way,
        )
        return found._replace(mean=0) if found.mean * way < 0 else found

    def note_edit(self, number: int, steps: int) -> None:
        each, card = self.of_step(number), self._parameters[number].card
        self._beliefs.shift(
            _Key(Part.CARD, card=card.id), Belief(steps * each.mean, steps * each.spread)
        )

    def note_swaps(self, built: int, was: Deck, now: Deck) -> None:
        gain = sum(self.of_card(at, built) * more for at, more in self._more(now, was).items())
        self._beliefs.shift(_Key(Part.DECK, built), Belief(gain, _UNSETTLED))

    def learn(
        self, study: Study, built: Sequence[Deck], pairs: Sequence[tuple[Trial, Trial]], stage: str
    ) -> None:
        self._beliefs.fade(_FADING)
        evidence = list(self._played(study.screening, built, pairs, stage, by_judge=False))
        if study.screens:
            evidence += self._played(study, built, pairs, stage, by_judge=True)
        self._beliefs.learn(evidence)

    def _played(
        self,
        study: Study,
        built: Sequence[Deck],
        pairs: Sequence[tuple[Trial, Trial]],
        stage: str,
        by_judge: bool,
    ) -> Iterator[Evidence[_Key]]:
        seed, agents = (
            derive_seed(study.seed, "ratings", next(self._batches)),
            [study.agents[0]] * 2,
        )
        blocks = study.blocks(self._games, parts=len(pairs))
        field = [
            Request(Match([one.deck, other.deck], agents, derive_seed(seed, number)), blocks)
            for number, (one, other) in enumerate(pairs)
        ]
        (played,) = evaluate([Variant()], field, study.runner, stage)
        for pair, games in zip(pairs, played, strict=True):
            leads: dict[_Key, float] = defaultdict(float)
            for trial, sign in zip(pair, (1, -1), strict=True):
                for key, amount in self._parts(trial, built[trial.built], by_judge):
                    leads[key] += sign * amount
            points, at_stake = (int(column.sum()) / games.seats for column in games.points())
            weight = 1 / (1 + at_stake / _MOST_TELLING)
            yield Evidence(leads, weight * points, weight * at_stake)

    def _parts(self, trial: Trial, built: Deck, by_judge: bool) -> Iterator[tuple[_Key, float]]:
        counts = trial.deck.counts
        yield _Key(Part.DECK, trial.built), 1
        yield _Key(Part.JUDGED_DECK, trial.built), by_judge
        for card_id, more in self._more(trial.deck, built).items():
            yield _Key(Part.CARD, card=card_id), more
            yield _Key(Part.CARD_IN_DECK, trial.built, card_id), more
            yield _Key(Part.JUDGED_CARD, card=card_id), more * by_judge
        for number, steps in trial.steps.items():
            yield (
                _Key(Part.NUMBER, number),
                steps * counts[self._parameters[number].card.id] / self._size,
            )

    def _more(self, deck: Deck, other: Deck) -> dict[str, float]:
        """Of each card that two decks differ in, as a share of a deck."""
        more = Counter(deck.counts)
        more.subtract(other.counts)
        return {card_id: copies / self._size for card_id, copies in more.items() if copies}

    def _sum(self, *keys: _Key) -> float:
        return sum(self._beliefs[key].mean for key in keys)

    def _at_first(self, key: _Key) -> Belief:
        way = self._parameters[key.place].parameter.way if key.part is Part.NUMBER else 0
        return Belief(way * _USUAL_STEP, _SPREADS[key.part])
