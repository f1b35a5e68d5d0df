"""Holds many events at once: opens the packs, has the bots pick and build, and plays the rounds."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from decklab.decks.pack_recipe import DRAFT, Recipe
from decklab.errors import InputError
from decklab.model.pool import Deck, Pool
from decklab.players.agents import parse_agents
from decklab.run.batches import Request
from decklab.run.match import Match, derive_seed
from decklab.stats.regression import Trials
from decklab.studies.efforts import EVENT_MATCH, USUAL_EVENT_PLAYERS, Budget
from decklab.studies.evaluate import Variant, evaluate
from decklab.studies.limited.bots import Whims, with_tastes, with_whims
from decklab.studies.limited.builder import build_decks, legal_lists
from decklab.studies.limited.drafting import Appraiser, pick_values, run_drafts
from decklab.studies.limited.packs import generator, open_packs
from decklab.studies.limited.strength import Opinions, measures
from decklab.studies.roster import Roster
from decklab.studies.study import Options, Study, open_study

ROUNDS = 3
_POINTS_IN_GAME = 2


@dataclass(frozen=True)
class Format:
    """`kind` is sealed or draft."""

    kind: str
    recipe: Recipe
    players: int = USUAL_EVENT_PLAYERS

    def events(self, study: Study, budget: Budget) -> int:
        """Fewer if they are large, so that as many decks are built."""
        return max(budget.floor, study.blocks(budget) * USUAL_EVENT_PLAYERS // self.players)

    @property
    def pairings(self) -> list[tuple[int, int]]:
        """The seats that meet: the first rounds of a round robin, by the circle method."""
        turning = self.players - 1 + self.players % 2
        pairs = [
            ((round_ + away) % turning, (round_ - away) % turning if away else turning)
            for round_ in range(min(ROUNDS, turning))
            for away in range((turning + 1) // 2)
        ]
        return [pair for pair in pairs if max(pair) < self.players]


@dataclass(frozen=True)
class Entries:
    """The players of some events, by event and then by seat. One with no legal deck has no list."""

    format: Format
    bots: Opinions
    opened: np.ndarray
    held: np.ndarray
    decks: np.ndarray
    picks: np.ndarray | None

    @property
    def count(self) -> int:
        """Of events."""
        return len(self.held) // self.format.players

    @property
    def event_of(self) -> np.ndarray:
        return np.arange(len(self.held)) // self.format.players

    @cached_property
    def _registered(self) -> tuple[list[Deck | None], np.ndarray]:
        return legal_lists(self.bots, self.decks)

    @property
    def lists(self) -> list[Deck | None]:
        return self._registered[0]

    @cached_property
    def has_deck(self) -> np.ndarray:
        return np.array([deck is not None for deck in self.lists])

    @property
    def measures(self) -> np.ndarray:
        return measures(self.bots.cards, self.decks, self._registered[1])

    @property
    def meetings(self) -> np.ndarray:
        """The two players of each match, whether or not they have decks."""
        firsts = np.arange(self.count) * self.format.players
        return np.reshape(firsts[:, None, None] + np.array(self.format.pairings), (-1, 2))


@dataclass(frozen=True)
class Events:
    """For each match played: its players, and by block the first's points and the stakes."""

    entries: Entries
    players: np.ndarray
    points: np.ndarray
    stakes: np.ndarray
    seed: int

    @property
    def event_of_match(self) -> np.ndarray:
        return np.asarray(self.entries.event_of[self.players[:, 0]])

    def trials(self, measures: np.ndarray) -> Trials:
        """A row for each match: how the first deck's measures differ, and how it did."""
        wins, tries = (points.sum(1) / _POINTS_IN_GAME for points in (self.points, self.stakes))
        differences = measures[self.players[:, 0]] - measures[self.players[:, 1]]
        return Trials(differences, wins, tries, self.event_of_match)

    @cached_property
    def records(self) -> tuple[np.ndarray, np.ndarray]:
        """For each player, the points that they scored and the points at stake."""
        first, stakes = self.points.sum(1), self.stakes.sum(1)
        scored, at_stake = np.zeros((2, len(self.entries.held)))
        np.add.at(scored, self.players, np.column_stack([first, stakes - first]))
        np.add.at(at_stake, self.players, stakes[:, None])
        return scored, at_stake


def open_events(
    pool: Pool, options: Options, forecast: Callable[[Study], float] | None = None
) -> AbstractContextManager[Study]:
    """A study with no decks of its own, and an agent for each side of a match."""
    agents = parse_agents(options.agent, 2)
    if agents[0] != agents[1]:
        raise InputError("Every player of an event plays alike, so name one agent.")
    return open_study(pool, Roster([], agents, [], [], False), options, forecast=forecast)


def enter(format_: Format, bots: Opinions, seed: int, appraise: Appraiser | None = None) -> Entries:
    """Gives each bot its cards, and has it build. It drafts by its opinions, or by `appraise`."""
    recipe, players = format_.recipe, len(bots.worth)
    packs = np.array(
        [open_packs(recipe, players, generator(seed, "packs", at)) for at in range(recipe.packs)]
    )
    held = opened = packs.sum(0, dtype=np.int16)
    picks = None
    if format_.kind == DRAFT:
        by_table = packs.reshape(recipe.packs, -1, format_.players, held.shape[1])
        draft = run_drafts(by_table, appraise or partial(pick_values, bots))
        held, picks = draft.held, draft.picks
    return Entries(format_, bots, opened, held, build_decks(bots, held), picks)


def entrants(
    study: Study,
    format_: Format,
    shared: Opinions,
    budget: Budget,
    seed: int,
    whims: Whims | None = None,
) -> Entries:
    count, rng = format_.events(study, budget) * format_.players, generator(seed, "bots")
    bots = with_whims(shared, count, rng, whims) if whims else with_tastes(shared, count, rng)
    return enter(format_, bots, seed)


def hold_events(
    study: Study,
    stage: str,
    format_: Format,
    shared: Opinions,
    budget: Budget,
    whims: Whims | None = None,
) -> Events:
    """On packs and deals of their own, which the stage's name sets apart."""
    seed = derive_seed(study.seed, stage)
    return play(study, stage, entrants(study, format_, shared, budget, seed, whims), seed)


def blocks_in_match(study: Study) -> int:
    """At least two, since `luck` compares one with another."""
    return max(
        EVENT_MATCH.floor, round(EVENT_MATCH.each / EVENT_MATCH.divisor_for(study.agents[0]))
    )


def play(
    study: Study, stage: str, entries: Entries, seed: int, like: Entries | None = None
) -> Events:
    """With `like`, each deck is dealt as like the one in its seat there as it can be."""
    numbers = np.flatnonzero(entries.has_deck[entries.meetings].all(1))
    players, blocks = entries.meetings[numbers], blocks_in_match(study)
    requests = []
    for number, pair in zip(numbers.tolist(), players.tolist(), strict=True):
        decks = [deck for player in pair if (deck := entries.lists[player])]
        baselines = [like.lists[player] for player in pair] if like else []
        match = Match(decks, study.agents, derive_seed(seed, "match", number), baselines)
        requests.append(Request(match, blocks))
    (matches,) = evaluate([Variant()], requests, study.runner, stage)
    scored = np.array([games.points() for games in matches]).reshape(-1, 2, blocks)
    return Events(entries, players, scored[:, 0], scored[:, 1], seed)
