"""Gives the players their weights for a pool, which they may first have to learn or practise."""

from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from functools import cached_property

from joblib import cpu_count

from decklab.errors import InputError
from decklab.games.registry import game_of
from decklab.model.pool import Pool
from decklab.players.agents import UNTAUGHT, Agent
from decklab.players.weights import Weights
from decklab.run.lessons import weights_for
from decklab.run.match import Match
from decklab.run.progress import Meter
from decklab.run.workers import Workers, local_workers

MOST_GAMES = 10**8


@dataclass(frozen=True)
class Practice:
    """About so many more games than the pool needs. None is played until it is needed.

    They are played by the `workers`, or else on `jobs` cores.
    """

    pool: Pool | None
    games: int = 0
    jobs: int | None = None
    meter: Meter = field(default_factory=Meter)
    workers: Workers | None = None

    def __post_init__(self) -> None:
        if not 0 <= self.games <= MOST_GAMES:
            raise InputError(
                f"practice must be from 0 to {MOST_GAMES:,} games, not {self.games:,}."
            )

    def given_to(self, agent: Agent) -> Agent:
        """Only a player with weights practises."""
        if not (agent.weights and (self.games or agent.weights == UNTAUGHT)):
            return agent
        return replace(agent, weights=self._weights, practice=self.games)

    def given_to_all(self, match: Match) -> Match:
        return replace(match, agents=list(map(self.given_to, match.agents)))

    @cached_property
    def _weights(self) -> Weights:
        assert self.pool
        book, here = game_of(self.pool).book, local_workers(self.jobs or cpu_count())
        with nullcontext(self.workers) if self.workers else here as workers:
            return weights_for(self.pool, book, self.games, workers, self.meter)


NO_PRACTICE = Practice(None)
