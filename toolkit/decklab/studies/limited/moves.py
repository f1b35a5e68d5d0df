"""Which cards to move to another rarity.

The bots' own ratings pick the most promising move for each trouble. Fresh events, with and without
it and from the same dice, then say whether it helps.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from decklab.errors import InputError
from decklab.games.pack_recipe import RARE, recipe_of
from decklab.model.card import Card
from decklab.run.match import derive_seed
from decklab.stats import clusters
from decklab.stats.intervals import Estimate
from decklab.studies.efforts import RARITY_REPLAY, RARITY_SCREEN, Budget
from decklab.studies.limited.archetypes import supply
from decklab.studies.limited.events import Entries, Events, Format, entrants, play
from decklab.studies.limited.luck import decided_by_packs, unworkable
from decklab.studies.limited.strength import Opinions, score_over_even
from decklab.studies.study import Study

LUCK, NO_DECK, SUPPLY = "luck", "no-deck", "supply"
MOST_MOVES = 2
_MOST_SCREENED = 4

ByEvent = Callable[[Entries], np.ndarray]


@dataclass(frozen=True)
class Move:
    """`was` and `becomes` are the figure that it aims at, and `change` is their difference.

    The `aim` is less luck, fewer players with no deck, or more supply of the theme `subject`.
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


class MoveTrials:
    """Every move is tried alone, against the pool as it is."""

    def __init__(self, study: Study, format_: Format, opinions: Opinions) -> None:
        self._study, self._format, self._opinions = study, format_, opinions
        self._rarities = list(format_.recipe.slots)
        self._seed = derive_seed(study.seed, "rarities")

    def for_bomb(self, card: Card) -> Move | None:
        """Rarer, so that few have it, or commoner, so that all do."""
        is_free_to_add = self._study.pool.rules["pack"] is None and len(self._rarities) == 1
        options = [(card, rarity) for rarity in self._rarities + [RARE] * is_free_to_add]
        return self._best(options, LUCK, "", _expected_luck, self._measured_luck)

    def for_lack_of_decks(self) -> Move | None:
        cards = self._opinions.cards
        needed_by = cards.helps @ (cards.average_deck @ cards.wants)
        return self._best(self._to_common(needed_by), NO_DECK, "", _no_deck, _no_deck)

    def for_lack_of(self, theme: str) -> Move | None:
        cards = self._opinions.cards
        index = cards.theme_names.index(theme)
        wanted = cards.themes[:, index] * (1 + cards.helps @ cards.vital)

        def supplied(entries: Entries) -> np.ndarray:
            return supply(entries)[:, index]

        return self._best(self._to_common(wanted), SUPPLY, theme, supplied, supplied)

    def _to_common(self, wanted: np.ndarray) -> list[tuple[Card, str]]:
        cards = self._opinions.cards.cards
        order = np.argsort(-wanted, kind="stable")
        return [(cards[index], self._rarities[0]) for index in order if wanted[index]]

    def _best(
        self,
        options: Sequence[tuple[Card, str]],
        aim: str,
        subject: str,
        guess: ByEvent,
        measure: ByEvent,
    ) -> Move | None:
        """The one move that looks best, if any looks better than none."""
        rarities, better = self._format.recipe.rarities, 1 if aim == SUPPLY else -1
        options = [(card, to) for card, to in options if to != rarities[card.id]][:_MOST_SCREENED]
        formats = dict(self._formats(options))
        if not formats:
            return None
        seed = derive_seed(self._seed, "screen")
        now, *guesses = (
            better * guess(self._entries(at, RARITY_SCREEN, seed)).mean()
            for at in (self._format, *formats.values())
        )
        if max(guesses) <= now:
            return None
        card, to = list(formats)[int(np.argmax(guesses))]
        was = measure(self._baseline)
        becomes = measure(self._entries(formats[card, to], RARITY_REPLAY, self._seed))
        change = clusters.mean(becomes - was, np.arange(len(was)))
        names = card.id, self._study.pool.label(card), rarities[card.id], to
        means = float(was.mean()), float(becomes.mean())
        return Move(*names, aim, subject, *means, change, change.side() == better)

    def _formats(
        self, options: Sequence[tuple[Card, str]]
    ) -> Iterator[tuple[tuple[Card, str], Format]]:
        for card, rarity in options:
            pool = self._study.pool.with_cards([replace(card, rarity=rarity)])
            with suppress(InputError):  # It was the last card of a rarity that the packs need.
                recipe = recipe_of(pool, self._format.kind)
                yield (card, rarity), replace(self._format, recipe=recipe)

    def _entries(self, format_: Format, budget: Budget, seed: int) -> Entries:
        return entrants(self._study, format_, self._opinions, budget, seed)

    @cached_property
    def _baseline(self) -> Entries:
        return self._entries(self._format, RARITY_REPLAY, self._seed)

    @cached_property
    def _baseline_luck(self) -> np.ndarray:
        return _luck_by_event(self._replayed(self._baseline))

    def _replayed(self, entries: Entries) -> Events:
        return play(self._study, "Trying other rarities", entries, self._seed, like=self._baseline)

    def _measured_luck(self, entries: Entries) -> np.ndarray:
        if entries is self._baseline:
            return self._baseline_luck
        return _luck_by_event(self._replayed(entries))


def _luck_by_event(events: Events) -> np.ndarray:
    event_of, count = events.event_of_match, events.entries.count
    matches = np.bincount(event_of, minlength=count).clip(min=1)
    return np.asarray(np.bincount(event_of, decided_by_packs(events), count) / matches)


def _expected_luck(entries: Entries) -> np.ndarray:
    strengths = entries.bots.strength(entries.decks)[entries.meetings]
    return np.asarray(np.square(score_over_even(strengths[:, 0] - strengths[:, 1])))


def _no_deck(entries: Entries) -> np.ndarray:
    return np.asarray(unworkable(entries).reshape(entries.count, -1).mean(1))
