"""The bots learn, round after round, what makes a deck strong."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from decklab.stats.regression import Prior, Trials, fit_logistic
from decklab.studies.efforts import EVENT_LESSONS, EVENT_LESSONS_BY_LEARNED
from decklab.studies.limited.bots import MILD, WILD
from decklab.studies.limited.card_set import CardSet
from decklab.studies.limited.events import Events, Format, hold_events
from decklab.studies.limited.strength import Opinions, open_mind
from decklab.studies.limited.synergy import Leanings
from decklab.studies.study import Study

# Until every card has been tried, the bots often pick at random, so no synergy is learned.
_WILD_ROUNDS = 2
# How far `learned`'s ratings may lie from `heuristic`'s, as a share of an open mind's spread.
_DOUBT_OF_HEURISTIC = 0.2


class Learned(NamedTuple):
    """`experiments` are the last round: the judge's games, with every card in some decks."""

    opinions: Opinions
    experiments: Events


def learn(study: Study, format_: Format, cards: CardSet) -> Learned:
    """Each round builds by what the games of the rounds before have shown."""
    pupil, rounds = _Pupil(cards), study.effort.lesson_rounds
    for number in range(1, rounds + 1):
        stage, whims = f"Learning, round {number}", WILD if number <= _WILD_ROUNDS else MILD
        pupil.study(
            hold_events(study.screening, stage, format_, pupil.opinions, EVENT_LESSONS, whims)
        )
    stage = f"Learning, round {rounds + 1}"
    judged = hold_events(study, stage, format_, pupil.opinions, EVENT_LESSONS_BY_LEARNED, WILD)
    if study.screens:
        pupil.adjust_to(judged)
    else:
        pupil.study(judged)
    return Learned(pupil.opinions, judged)


class _Pupil:
    def __init__(self, cards: CardSet) -> None:
        self._cards, self._lessons = cards, list[Events]()
        self._leanings = Leanings(np.zeros((len(cards.cards), 0)), cards.average_deck)
        self._weights = open_mind(cards).mean

    @property
    def opinions(self) -> Opinions:
        weights, responses = self._leanings.split(self._weights)
        return Opinions.of(self._cards, weights).with_synergy(self._leanings.axes, responses)

    def study(self, events: Events) -> None:
        """With all the lessons before."""
        self._lessons.append(events)
        if len(self._lessons) > _WILD_ROUNDS and len(
            decks := events.entries.decks[events.entries.has_deck]
        ):
            weights, responses = self._leanings.split(self._weights)
            self._leanings = (
                Leanings.along(responses, decks)
                if responses.size
                else Leanings.first(self._cards, weights[: len(responses)], decks)
            )
        self._fit(self._lessons, self._prior)

    def adjust_to(self, events: Events) -> None:
        """Games by another player, to whom the lessons before apply only roughly."""
        self._fit([events], Prior(self._weights, self._prior.spread * _DOUBT_OF_HEURISTIC))

    @property
    def _prior(self) -> Prior:
        return self._leanings.added_to(open_mind(self._cards))

    def _fit(self, lessons: Sequence[Events], prior: Prior) -> None:
        self._weights = fit_logistic(Trials.joined(list(map(self._trials, lessons))), prior).weights

    def _trials(self, events: Events) -> Trials:
        """What is learned of a card holds for its twins, so that chance favours neither."""
        cards, measures = self._cards, events.entries.measures
        measures[:, : len(cards.cards)] = measures[:, : len(cards.cards)] @ cards.twins
        company = self._leanings.measures(cards, events.entries.decks)
        return events.trials(np.hstack([measures, company]))
