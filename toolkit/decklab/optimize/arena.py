"""Where candidate decks meet a field: all on the same deals, with the weak dropped early."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count
from math import ceil, log

import numpy as np

from decklab.engine.tabletop import TIE
from decklab.model.deck import Deck
from decklab.players.agents import Agent
from decklab.run.batches import Request
from decklab.run.match import Match, derive_seed
from decklab.stats.intervals import Estimate, mean_score
from decklab.studies.paired import pooled, score_difference
from decklab.studies.study import Study
from decklab.studies.tally import Tally

_KEPT_EACH_ROUND = 1 / 3
_FEWEST_BLOCKS = 6
# A match costs as much to set up as this many blocks cost to play.
_BLOCKS_WORTH_A_MATCH = 40


@dataclass
class Arena:
    """The study's decks are the field, met as often as `weights` says. `agent` plays candidates.

    Every call plays on a seed that no other has used, so a later figure is fresh to earlier picks.
    """

    study: Study
    weights: Sequence[float]
    agent: Agent
    purpose: str
    _calls: "count[int]" = field(default_factory=count)

    def scores(
        self, stage: str, anchor: Deck | None, decks: Sequence[Deck], blocks: int
    ) -> np.ndarray:
        """Rough scores, for ranking. The decks are dealt as like `anchor` as they can be."""
        seed = self._fresh_seed()
        shares = self._shares(max(_FEWEST_BLOCKS, blocks), seed)
        requests = [
            self._request(deck, anchor, *share, seed) for deck in decks for share in shares.items()
        ]
        points = np.zeros(len(decks))
        for index, played in self.study.runner.stream(stage, requests):
            # An unfinished game earns nothing, or a search would learn to void its lost games.
            winners = played.outcomes["winner"]
            points[index // len(shares)] += (winners == 0).sum() + (winners == TIE).sum() / 2
        return points / (2 * sum(shares.values()))

    def race(
        self, stage: str, anchor: Deck | None, decks: Sequence[Deck], blocks: int, keep: int = 1
    ) -> list[Deck]:
        """The best few, from about so many blocks in all. Of equals, the earlier wins."""
        decks = distinct(decks)
        if len(decks) <= 1:
            return decks
        rounds = max(1, ceil(log(keep / len(decks), _KEPT_EACH_ROUND)))
        totals = np.zeros(len(decks))
        alive = np.arange(len(decks))
        for _ in range(rounds):
            each = max(_FEWEST_BLOCKS, blocks // (rounds * len(alive)))
            totals[alive] += each * self.scores(
                stage, anchor, [decks[index] for index in alive], each
            )
            survivors = max(keep, ceil(len(alive) * _KEPT_EACH_ROUND))
            alive = alive[np.argsort(-totals[alive], kind="stable")[:survivors]]
        return [decks[index] for index in alive[:keep]]

    def measure(self, stage: str, decks: Sequence[Deck], blocks: int) -> "Measurement":
        """Figures fit to be shown, for decks that are all dealt as like the first as can be."""
        seed, opponents = (
            self._fresh_seed(),
            [n for n, weight in enumerate(self.weights) if weight > 0],
        )
        counts = {
            n: max(_FEWEST_BLOCKS, round(blocks * self.weights[n] / sum(self.weights)))
            for n in opponents
        }
        requests = [
            self._request(deck, decks[0], *share, seed)
            for deck in decks
            for share in counts.items()
        ]
        played = self.study.runner.play(stage, requests)
        runs = [
            (request.match, games.outcomes) for request, games in zip(requests, played, strict=True)
        ]
        by_deck = [runs[start : start + len(counts)] for start in range(0, len(runs), len(counts))]
        return Measurement(by_deck, [self.weights[n] for n in opponents])

    def _fresh_seed(self) -> int:
        return derive_seed(self.study.seed, self.purpose, next(self._calls))

    def _shares(self, blocks: int, seed: int) -> dict[int, int]:
        """Blocks for each opponent. With few blocks, only some are met, drawn by weight."""
        edges = np.cumsum(self.weights) / sum(self.weights)
        lots = max(1, blocks // _BLOCKS_WORTH_A_MATCH)
        drawn = np.searchsorted(
            edges, (np.arange(lots) + np.random.default_rng(seed).random()) / lots
        )
        opponents, counts = np.unique(np.minimum(drawn, len(edges) - 1), return_counts=True)
        return {int(n): int(lot) * blocks // lots for n, lot in zip(opponents, counts, strict=True)}

    def _request(
        self, deck: Deck, anchor: Deck | None, opponent: int, blocks: int, seed: int
    ) -> Request:
        decks, agents = (
            [deck, self.study.decks[opponent]],
            [self.agent, self.study.agents[opponent]],
        )
        return Request(Match(decks, agents, derive_seed(seed, opponent), [anchor]), blocks)


@dataclass(frozen=True)
class Measurement:
    """For each deck, its match and games against each opponent."""

    runs: Sequence[Sequence[tuple[Match, np.ndarray]]]
    weights: Sequence[float]

    def by_opponent(self, deck: int) -> dict[str, Estimate]:
        return {
            match.decks[1].name: Tally(match, games).score() for match, games in self.runs[deck]
        }

    def score(self, deck: int) -> Estimate:
        return mean_score(list(self.by_opponent(deck).values()), self.weights)

    def gain(self, before: int, after: int) -> Estimate:
        pairs = zip(self.runs[before], self.runs[after], strict=True)
        return pooled([score_difference(old, new) for (_, old), (_, new) in pairs], self.weights)


def distinct(decks: Sequence[Deck]) -> list[Deck]:
    return list({tuple(deck.counts.items()): deck for deck in decks}.values())
