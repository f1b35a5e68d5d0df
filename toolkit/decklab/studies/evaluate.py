"""Plays variants of decks, cards or rules on shared deals. Every study and search asks this."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from decklab.model.pool import Deck, Pool
from decklab.run.batches import Request
from decklab.run.runner import Runner
from decklab.stats.intervals import Estimate, ScoreSums
from decklab.stats.paired import Difference, mean_difference, ratio_difference
from decklab.studies.scoring import block_points


@dataclass(frozen=True)
class Variant:
    """What to change in each match of the field. `Variant()` changes nothing.

    `decks` take the first places, and are dealt as like the match's `baselines` as they can be.
    `pool` gives every deck its cards and rules. With a `field` of its own, a variant plays that.
    """

    decks: Sequence[Deck] = ()
    pool: Pool | None = None
    field: Sequence[Request] | None = None

    def applied_to(self, request: Request) -> Request:
        if not (self.decks or self.pool):
            return request
        decks = [*self.decks, *request.match.decks[len(self.decks) :]]
        if self.pool:
            decks = [replace(deck, pool=self.pool) for deck in decks]
        return replace(request, match=replace(request.match, decks=decks))


@dataclass(frozen=True, eq=False)
class Games:
    """One variant's games in one match. `turns` and `decisions` are empty unless asked for."""

    request: Request
    winners: np.ndarray
    turns: np.ndarray
    decisions: np.ndarray

    def points(self, place: int = 0) -> tuple[np.ndarray, np.ndarray]:
        """For each block, the points that a deck or FIRST_PLAYER scored, and those at stake."""
        return block_points(self.winners, self.seats, place)

    def score(self, place: int = 0) -> Estimate:
        """The score over finished games."""
        return ScoreSums.of(*self.points(place)).score(even=1 / self.seats)

    def score_change(self, baseline: "Games", place: int = 0) -> Difference:
        """How much higher the score is than in the same blocks of a baseline."""
        before = block_points(baseline.winners[self._within(baseline)], self.seats, place)
        return ratio_difference(before, self.points(place))

    def length_change(self, baseline: "Games") -> Difference:
        """How many more turns a game lasts than in the same blocks of a baseline."""
        turns = self.turns.astype(np.float64) - baseline.turns[self._within(baseline)]
        return mean_difference(turns.reshape(self.request.blocks, -1).mean(axis=1))

    @property
    def seats(self) -> int:
        return len(self.request.match.decks)

    def _within(self, baseline: "Games") -> slice:
        start = self.request.first_game - baseline.request.first_game
        return slice(start, start + self.request.games)


def evaluate(
    variants: Sequence[Variant],
    field: Sequence[Request],
    runner: Runner,
    stage: str,
    *,
    lengths: bool = False,
) -> list[list[Games]]:
    """Play each variant in each match of the field, which names the players, seed and blocks.

    The result has a list of matches for each variant. Pools that give a match the same cards and
    rules share its games. One byte is kept of each game, and its length too if `lengths` is set.
    """
    requests: dict[Hashable, Request] = {}
    keys: list[list[Hashable]] = []
    for number, variant in enumerate(variants):
        keys.append([])
        for original in field if variant.field is None else variant.field:
            request = variant.applied_to(original)
            key = id(original), _contents(request) if variant.pool else number
            requests.setdefault(key, request)
            keys[-1].append(key)
    distinct = list(requests)
    games = {
        distinct[index]: _kept(requests[distinct[index]], played.outcomes, lengths)
        for index, played in runner.each(stage, list(requests.values()))
    }
    return [[games[key] for key in row] for row in keys]


def _contents(request: Request) -> str:
    """The cards and rules of a match. Its digest would do, but costs as much as dozens of games."""
    match = request.match
    cards = [[(card.type, card.values) for card, _ in deck.entries()] for deck in match.decks]
    return repr([match.decks[0].pool.rules, [deck.counts for deck in match.decks], cards])


def _kept(request: Request, outcomes: np.ndarray, lengths: bool) -> Games:
    # Copies, since a view of one column would keep all the others in memory.
    timed = outcomes if lengths else outcomes[:0]
    columns = outcomes["winner"], timed["turns"], timed["decisions"]
    return Games(request, *(column.copy() for column in columns))
