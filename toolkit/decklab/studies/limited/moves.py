"""Which cards to move to another rarity.

The bots' own ratings pick the most promising move for each trouble. The events are then held
again with it, from the same dice, to see whether it helps.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from decklab.decks.pack_recipe import recipe_of
from decklab.errors import InputError
from decklab.model.card import Card
from decklab.model.rarities import RARE
from decklab.run.match import derive_seed
from decklab.stats import clusters
from decklab.stats.intervals import Estimate
from decklab.studies.efforts import EVENTS, RARITY_SCREEN
from decklab.studies.limited.archetypes import supply
from decklab.studies.limited.bounds import Intervals, intervals_of
from decklab.studies.limited.events import Entries, Events, Format, entrants, play
from decklab.studies.limited.luck import decided_by_packs, unworkable
from decklab.studies.limited.strength import Opinions, score_over_even
from decklab.studies.study import Study

LUCK, NO_DECK, SUPPLY = "luck", "no-deck", "supply"
MOST_MOVES = 2
_MOST_SCREENED = 4
_BETTER = {LUCK: -1, NO_DECK: -1, SUPPLY: 1}
_STAGE = "Trying other rarities"

ByEvent = Callable[[Entries], np.ndarray]
NewRarity = tuple[Card, str]


@dataclass(frozen=True)
class Move:
    """`was` and `becomes` are the figure that it aims at, and `change` is their difference.

    The `aim` is less luck, fewer players with no deck, or more supply of the theme `subject`. The
    figures are those of this move together with the moves of the cards named `alongside`.
    """

    id: str
    name: str
    before: str
    after: str
    aim: str
    subject: str
    was: float
    becomes: float
    change: Estimate
    helps: bool
    alongside: list[str]
    intervals: Intervals


class MoveTrials:
    """Every move is tried against the pool as it is, which gave the `events`."""

    def __init__(self, study: Study, opinions: Opinions, events: Events) -> None:
        self._study, self._opinions, self._events = study, opinions, events
        self._format = events.entries.format
        self._rarities = list(self._format.recipe.slots)

    def for_bombs(self, bombs: Sequence[Card]) -> list[Move]:
        """Rarer, so that few have one, or commoner, so that all do.

        They are tried together: that takes one replay, and a larger change is easier to see.
        """
        is_free_to_add = self._study.pool.rules["pack"] is None and len(self._rarities) == 1
        rarities, chosen = self._rarities + [RARE] * is_free_to_add, list[NewRarity]()
        for bomb in bombs:
            options = [(bomb, to) for to in rarities if self._format_with([*chosen, (bomb, to)])]
            chosen += self._most_promising(options, LUCK, _expected_luck)
        return self._tried(chosen, LUCK, "", self._measured_luck)

    def for_lack_of_decks(self) -> list[Move]:
        cards = self._opinions.cards
        needed_by = cards.helps @ (cards.average_deck @ cards.wants)
        chosen = self._most_promising(self._to_common(needed_by), NO_DECK, _no_deck)
        return self._tried(chosen, NO_DECK, "", _no_deck)

    def for_lack_of(self, theme: str) -> list[Move]:
        cards = self._opinions.cards
        index = cards.theme_names.index(theme)
        wanted = cards.themes[:, index] * (1 + cards.helps @ cards.vital)

        def supplied(entries: Entries) -> np.ndarray:
            return supply(entries)[:, index]

        chosen = self._most_promising(self._to_common(wanted), SUPPLY, supplied)
        return self._tried(chosen, SUPPLY, theme, supplied)

    def _to_common(self, wanted: np.ndarray) -> list[NewRarity]:
        cards = self._opinions.cards.cards
        order = np.argsort(-wanted, kind="stable")
        return [(cards[index], self._rarities[0]) for index in order if wanted[index]]

    def _most_promising(
        self, options: Sequence[NewRarity], aim: str, guess: ByEvent
    ) -> list[NewRarity]:
        """The one that looks best, if any looks better than none."""
        rarities = self._format.recipe.rarities
        options = [(card, to) for card, to in options if to != rarities[card.id]][:_MOST_SCREENED]
        formats = {option: at for option in options if (at := self._format_with([option]))}
        if not formats:
            return []
        seed = derive_seed(self._study.seed, "rarities")
        now, *guesses = (
            _BETTER[aim]
            * guess(entrants(self._study, at, self._opinions, RARITY_SCREEN, seed)).mean()
            for at in (self._format, *formats.values())
        )
        return [list(formats)[int(np.argmax(guesses))]] if max(guesses) > now else []

    def _tried(
        self, chosen: Sequence[NewRarity], aim: str, subject: str, measure: ByEvent
    ) -> list[Move]:
        if not (chosen and (format_ := self._format_with(chosen))):
            return []
        was = measure(self._events.entries)
        becomes = measure(entrants(self._study, format_, self._opinions, EVENTS, self._events.seed))
        change = clusters.mean(becomes - was, np.arange(len(was)))
        before, after = (clusters.mean(at, np.arange(len(at))) for at in (was, becomes))
        figures = before.value, after.value, change, change.side() == _BETTER[aim]
        intervals = intervals_of(was=before, becomes=after)
        moves, label = [], self._study.pool.label
        for card, to in chosen:
            names = card.id, label(card), self._format.recipe.rarities[card.id], to
            others = [label(other) for other, _ in chosen if other is not card]
            moves.append(Move(*names, aim, subject, *figures, others, intervals))
        return moves

    def _format_with(self, changes: Sequence[NewRarity]) -> Format | None:
        pool = self._study.pool.with_cards([replace(card, rarity=to) for card, to in changes])
        try:
            return replace(self._format, recipe=recipe_of(pool, self._format.kind))
        except InputError:  # It took the last card of a rarity that the packs need.
            return None

    def _measured_luck(self, entries: Entries) -> np.ndarray:
        events = self._events
        if entries is not events.entries:
            events = play(self._study, _STAGE, entries, events.seed, like=events.entries)
        return _luck_by_event(events)


def _luck_by_event(events: Events) -> np.ndarray:
    event_of, count = events.event_of_match, events.entries.count
    matches = np.bincount(event_of, minlength=count).clip(min=1)
    return np.asarray(np.bincount(event_of, decided_by_packs(events), count) / matches)


def _expected_luck(entries: Entries) -> np.ndarray:
    strengths = entries.bots.strength(entries.decks)[entries.meetings]
    return np.asarray(np.square(score_over_even(strengths[:, 0] - strengths[:, 1])))


def _no_deck(entries: Entries) -> np.ndarray:
    return np.asarray(unworkable(entries).reshape(entries.count, -1).mean(1))
