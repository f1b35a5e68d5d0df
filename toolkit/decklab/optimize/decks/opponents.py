"""Plays candidate decks against a weighted field, all on the same deals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np

from decklab.model.pool import Deck
from decklab.optimize.race import race, rounds_by_thirds
from decklab.players.agents import Agent
from decklab.run.batches import Request
from decklab.run.match import Match, derive_seed
from decklab.stats.intervals import Estimate, mean_score
from decklab.stats.paired import pooled
from decklab.studies.efforts import FEWEST_IN_RACE, Budget
from decklab.studies.evaluate import Games, Variant, evaluate, evaluate_swaps
from decklab.studies.study import Study


@dataclass(frozen=True)
class Measurement:
    """One deck's games against each opponent, and how much each opponent counts."""

    games: Sequence[Games]
    weights: Sequence[float]

    def by_opponent(self) -> dict[str, Estimate]:
        return {games.request.match.decks[1].name: games.score() for games in self.games}

    def score(self) -> Estimate:
        return mean_score([games.score() for games in self.games], self.weights)

    def gain_over(self, baseline: "Measurement") -> Estimate:
        pairs = zip(self.games, baseline.games, strict=True)
        return pooled([new.score_change(old) for new, old in pairs], self.weights)


class Opponents:
    """A study's decks, met equally or as often as `weights` says.

    Candidates are played by `agent`, or else by the first deck's. Every call plays on a seed that
    no other has used, so a later figure is fresh to earlier picks.
    """

    def __init__(
        self,
        study: Study,
        purpose: str,
        weights: Sequence[float] | None = None,
        agent: Agent | None = None,
    ) -> None:
        self.study, self.purpose = study, purpose
        self._weights = weights or [1.0] * len(study.decks)
        self._agent = agent or study.agents[0]
        self._seeds = (derive_seed(study.seed, purpose, call) for call in count())

    @cached_property
    def screening(self) -> "Opponents":
        """The same field, for games that only find candidates."""
        if not self.study.screens:
            return self
        return Opponents(self.study.screening, f"{self.purpose} screening", self._weights)

    def blocks(self, budget: Budget) -> int:
        return self.study.blocks(budget, self._agent)

    def rough_scores(
        self, stage: str, baseline: Deck | None, decks: Sequence[Deck], blocks: int
    ) -> np.ndarray:
        """Scores for ranking only. The decks are dealt as like `baseline` as they can be."""
        seed = next(self._seeds)
        shares = self._drawn_shares(max(FEWEST_IN_RACE, blocks), seed)
        field, variants = self._field(baseline, decks[0], shares, seed), _variants(decks)
        played = (evaluate_swaps if baseline else evaluate)(
            variants, field, self.study.runner, stage
        )
        return np.array([_score_over_all_games(matches) for matches in played])

    def best_of(
        self, stage: str, baseline: Deck | None, decks: Sequence[Deck], blocks: int, keep: int = 1
    ) -> list[Deck]:
        """The best few distinct decks, from a race of about so many blocks in all."""
        decks = list({tuple(deck.counts.items()): deck for deck in decks}.values())
        if len(decks) <= 1:
            return decks

        def points(alive: list[Deck], budget: Budget) -> list[float]:
            each = int(budget.for_each_of(len(alive)))
            return list(each * self.rough_scores(stage, baseline, alive, each))

        rounds = rounds_by_thirds(len(decks), keep, blocks)
        best = race(decks, rounds, points, cost=lambda by_round: -sum(by_round))
        return [entrant.candidate for entrant in best]

    def measure(
        self, stage: str, decks: Sequence[Deck], budget: Budget, baseline: Deck | None = None
    ) -> list[Measurement]:
        """Figures fit to be shown. The decks are dealt like `baseline`, or else like the first."""
        weights = {opponent: weight for opponent, weight in enumerate(self._weights) if weight > 0}
        shares = {
            opponent: max(FEWEST_IN_RACE, round(self.blocks(budget) * weight / sum(self._weights)))
            for opponent, weight in weights.items()
        }
        field = self._field(baseline or decks[0], decks[0], shares, next(self._seeds))
        played = evaluate(_variants(decks), field, self.study.runner, stage)
        return [Measurement(games, list(weights.values())) for games in played]

    def score(self, stage: str, deck: Deck, budget: Budget) -> Estimate:
        return self.measure(stage, [deck], budget)[0].score()

    def _drawn_shares(self, blocks: int, seed: int) -> dict[int, int]:
        """Blocks for each opponent. With few blocks, only some are met, drawn by weight."""
        edges = np.cumsum(self._weights) / sum(self._weights)
        lots = max(1, blocks // self.study.effort.blocks_worth_a_match)
        offset = np.random.default_rng(seed).random()
        drawn = np.searchsorted(edges, (np.arange(lots) + offset) / lots)
        opponents, counts = np.unique(np.minimum(drawn, len(edges) - 1), return_counts=True)
        return {int(n): int(lot) * blocks // lots for n, lot in zip(opponents, counts, strict=True)}

    def _field(
        self, baseline: Deck | None, deck: Deck, shares: Mapping[int, int], seed: int
    ) -> list[Request]:
        field = []
        for opponent, blocks in shares.items():
            players = [deck, self.study.decks[opponent]]
            agents = [self._agent, self.study.agents[opponent]]
            match = Match(players, agents, derive_seed(seed, opponent), [baseline])
            field.append(Request(match, blocks))
        return field


def _variants(decks: Sequence[Deck]) -> list[Variant]:
    return [Variant([deck]) for deck in decks]


def _score_over_all_games(matches: Sequence[Games]) -> float:
    """An unfinished game earns nothing, or a search would learn to void its lost games."""
    points = sum(int(games.points()[0].sum()) for games in matches)
    return points / sum(games.seats * games.request.games for games in matches)
