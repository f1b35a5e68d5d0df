"""Plays variants of decks, cards or rules on shared deals. Every study and search asks this."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from decklab.model.pool import Deck, Pool
from decklab.model.tokens import tokens_of
from decklab.players.agents import LEARNED
from decklab.run.batches import Request
from decklab.run.runner import Runner
from decklab.run.simulator import Precedent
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


class _Versions:
    """Decks as some pools have them. Pools that make no difference to a deck give the same one."""

    def __init__(self) -> None:
        self._by_contents: dict[Hashable, Deck] = {}

    def under(self, pool: Pool) -> Callable[[Deck], Deck]:
        known: dict[int, Deck] = {}
        rules = pool.schema.declarations, *pool.rules.items()

        def version(deck: Deck) -> Deck:
            if id(deck) not in known:
                own = deck._detached(pool)
                contents = deck.name, rules, *own.entries(), *tokens_of(own)
                known[id(deck)] = self._by_contents.setdefault(contents, own)
            return known[id(deck)]

        return version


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
    variants: Iterable[Variant],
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
    requests, keys = _distinct(variants, field)
    distinct = list(requests)
    games = {
        distinct[index]: _kept(requests[distinct[index]], played.outcomes, lengths)
        for index, played in runner.each(stage, list(requests.values()))
    }
    return [[games[key] for key in row] for row in keys]


def evaluate_swaps(
    variants: Sequence[Variant], field: Sequence[Request], runner: Runner, stage: str
) -> list[list[Games]]:
    """The same, for variants that differ only in some cards of the first deck.

    The first variant plays all its games. Another plays only those in which a card that differs
    comes up. The rest go as the first's did, as if the players had not been told of the change.
    The learned player has the last word on any figure, so it plays them all.
    """
    if any(agent.kind == LEARNED for request in field for agent in request.match.agents):
        return evaluate(variants, field, runner, stage)
    leading = [replace(_as_in(variants[0], request), detailed=True) for request in field]
    outcomes = [played.outcomes for played in runner.play(stage, leading)]
    leaders = list(zip(leading, outcomes, strict=True))
    by_match = {id(request.match): leader for request, leader in zip(field, leaders, strict=True)}

    def following(variant: Variant) -> Variant:
        own = field if variant.field is None else variant.field
        return Variant(field=[_after(*by_match[id(at.match)], _as_in(variant, at)) for at in own])

    first = [_kept(*leader, lengths=False) for leader in leaders]
    return [first, *evaluate(map(following, variants[1:]), [], runner, stage)]


def _after(leader: Request, outcomes: np.ndarray, request: Request) -> Request:
    if (slots := request.match.slots_changed_from(leader.match)) is None:
        return request
    same_games = outcomes[request.first_game - leader.first_game :][: request.games]
    return replace(request, precedent=Precedent(same_games, slots))


def _as_in(variant: Variant, request: Request) -> Request:
    return _with_decks(request, [*variant.decks, *request.match.decks[len(variant.decks) :]])


def _distinct(
    variants: Iterable[Variant], field: Sequence[Request]
) -> tuple[dict[Hashable, Request], list[list[Hashable]]]:
    """What must be played, each under a key, and the keys of each variant's matches."""
    requests: dict[Hashable, Request] = {}
    keys: list[list[Hashable]] = []
    versions = _Versions()
    for number, variant in enumerate(variants):
        keys.append([])
        version = versions.under(variant.pool) if variant.pool else None
        for place, request in enumerate(field if variant.field is None else variant.field):
            decks = [*variant.decks, *request.match.decks[len(variant.decks) :]]
            key: Hashable = number, place
            if version:
                decks = list(map(version, decks))
                key = id(request), *map(id, decks)
            if key not in requests:
                requests[key] = _with_decks(request, decks) if version or variant.decks else request
            keys[-1].append(key)
    return requests, keys


def _with_decks(request: Request, decks: Sequence[Deck]) -> Request:
    return replace(request, match=replace(request.match, decks=decks))


def _kept(request: Request, outcomes: np.ndarray, lengths: bool) -> Games:
    # Copies, since a view of one column would keep all the others in memory.
    timed = outcomes if lengths else outcomes[:0]
    columns = outcomes["winner"], timed["turns"], timed["decisions"]
    return Games(request, *(column.copy() for column in columns))
