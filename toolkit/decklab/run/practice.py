"""Practice: the learned player plays with a pool's own cards before it judges them.

It practises on decks that are generated from the cards, and never on the lists under test, so that
a list that is new to it is at no disadvantage. The result is cached by the pool and the code.
"""

from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import ceil
from random import Random

from joblib import cpu_count

from decklab.errors import InputError
from decklab.formats.drafts import draft_of
from decklab.games.generation import generate_field
from decklab.games.registry import game_of
from decklab.games.rulebook_game import RulebookGame
from decklab.jit.cache import cache_file
from decklab.model.pool import Pool
from decklab.players.agents import UNTAUGHT, Agent
from decklab.players.learned.weights import Weights, decode, encode, shipped_weights
from decklab.run.code_digest import code_digest
from decklab.run.lessons import weights_for
from decklab.run.match import Match, PackedMatch
from decklab.run.progress import Meter
from decklab.run.training import GAMES_IN_MATCH, Stage, Training, matches_within
from decklab.run.workers import Workers, local_workers

MOST_GAMES = 10**8
_DECKS, _MATCHES = 24, 150
_MATCHES_IN_ROUND = 50
_FIRST_RATE, _LAST_RATE = 0.002, 0.0005
_WORK_OF_GAME = 60  # With the fitting, as `batches` measures it.
# The same for every study, so that all of a pool's results come from one player.
_SEED = 0


@dataclass(frozen=True)
class Practice:
    """About so many games, shared between some pools. None is played until it is needed.

    A game that teaches itself is played by the `workers`, or else on `jobs` cores.
    """

    pools: Sequence[Pool]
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
        game = game_of(self.pools[0])
        if isinstance(game, RulebookGame):
            here = local_workers(self.jobs or cpu_count())
            with nullcontext(self.workers) if self.workers else here as workers:
                return weights_for(self.pools[0], game.book, self.games, workers, self.meter)
        shipped, matches = shipped_weights(game), self._matches()
        if not matches:
            return shipped
        inputs = repr([shipped, self.games, [match.digest for match in matches]])
        path = cache_file("practice", [], {"code": code_digest(), "inputs": inputs})
        with suppress(OSError):
            if cached := decode(path.read_bytes(), game):
                return cached
        weights = self._play(Training(matches, _SEED, shipped))
        with suppress(InputError), draft_of(path) as draft:
            draft.write_bytes(encode(weights, game))
        return weights

    @property
    def _distinct_pools(self) -> list[Pool]:
        return list({id(pool): pool for pool in self.pools}.values())

    def _matches(self) -> list[PackedMatch]:
        """In an order that does not depend on which pool is the first."""
        fields = [generate_field(pool, _DECKS, Random(_SEED)) for pool in self._distinct_pools]
        made = (matches_within([decks] * _MATCHES, _SEED) for decks in fields if decks)
        by_digest = {match.digest: match for matches in made for match in matches}
        return [by_digest[digest] for digest in sorted(by_digest)]

    def _play(self, learning: Training) -> Weights:
        rounds = ceil(self.games / (_MATCHES_IN_ROUND * GAMES_IN_MATCH))
        stage = Stage(rounds, _MATCHES_IN_ROUND, _FIRST_RATE, _LAST_RATE)
        work = stage.games * _WORK_OF_GAME
        self.meter.expect_also(work)
        self.meter.begin(work)
        for games in learning.run(stage, self.jobs or cpu_count()):
            if games:
                self.meter.count(work / rounds)
            self.meter.tell("Practising", games, stage.games)
        return learning.weights


NO_PRACTICE = Practice(())
