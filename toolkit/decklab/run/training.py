"""Teaches a network by self-play: from nothing, or onwards from weights that it already has.

Each round plays some games with the weights so far, and then fits the network to their positions.
A game depends only on its number, so a seed gives the same weights on any number of cores.
"""

import ctypes
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import Any, cast

import numpy as np

from decklab.games.registry import game_of
from decklab.model.pool import Deck
from decklab.players.agents import JUDGE, SCRIPT, Agent
from decklab.players.dispatch import LEARNED
from decklab.players.learned import game_interface
from decklab.players.learned.fitting import Example, Trainee
from decklab.players.learned.network import HIDDEN, ONE, OUTPUTS
from decklab.players.learned.weights import Weights
from decklab.run.machine import machine_for, modules_of
from decklab.run.match import Match, PackedMatch, derive_seed
from decklab.run.simulator import Simulator, result_of

GAMES_IN_MATCH = 12
# Once a match's games have given this many examples, the rest of them are not played.
_EXAMPLES_IN_MATCH = 1_000
_CROWDED_SHARE = 0.1  # Of matches, that have as many players as the game allows.
_STRAYING = 10  # Random moves in a thousand.
_FIRST_ROWS, _FIRST_OUTPUTS = 0.03, 0.25  # The spread of an untrained network's weights.


@dataclass(frozen=True)
class Stage:
    """Rounds of so many matches, over which the size of the steps falls evenly."""

    rounds: int
    matches: int
    first_rate: float
    last_rate: float
    player: int = LEARNED

    @property
    def games(self) -> int:
        return self.rounds * self.matches * GAMES_IN_MATCH


def matches_within(fields: Sequence[Sequence[Deck]], seed: int) -> list[PackedMatch]:
    """A match to learn from for each field, between some of its decks."""
    game, rng = game_of(fields[0][0].pool), Random(seed)
    learner = Agent(JUDGE, game.styles[SCRIPT], weights=Weights.of(b""))
    matches = []
    for number, field in enumerate(fields):
        decks = rng.choices(field, k=game.max_players if rng.random() < _CROWDED_SHARE else 2)
        matches.append(Match(decks, [learner] * len(decks), derive_seed(seed, "training", number)))
    return [match.pack() for match in matches]


class Training:
    """Its games are drawn from some `matches_within`."""

    def __init__(self, matches: Sequence[PackedMatch], seed: int, start: Weights | None) -> None:
        self._matches, self._rng, self._games = matches, Random(seed), 0
        self._fit = machine_for(matches[0].game)["fit"]
        self._trainee = cast(Any, Trainee())
        rows = OUTPUTS + modules_of(matches[0].game)[game_interface].FEATURES.count
        offset = type(self._trainee).outputs.offset
        self._layers = np.frombuffer(self._trainee, np.float32, rows * HIDDEN, offset)
        if start:
            self._layers[:] = np.frombuffer(start.content, "<i2") / ONE
        else:
            spreads = np.repeat(
                [_FIRST_OUTPUTS] * OUTPUTS + [_FIRST_ROWS] * (rows - OUTPUTS), HIDDEN
            )
            self._layers[:] = np.random.RandomState(seed).uniform(-spreads, spreads)

    @property
    def weights(self) -> Weights:
        return Weights.of(np.rint(self._layers * ONE).astype("<i2").tobytes())

    def run(self, stage: Stage, jobs: int) -> Iterator[int]:
        """Yields how many games have been played in all: at first, and after each round."""
        yield self._games
        examples = (cast(Any, Example) * (stage.matches * _EXAMPLES_IN_MATCH))()
        threads = ThreadPoolExecutor(jobs)
        try:
            for rate in np.linspace(stage.first_rate, stage.last_rate, stage.rounds):
                record = partial(self._record, stage.player, self.weights, examples)
                drawn = self._rng.choices(self._matches, k=stage.matches)
                futures = [threads.submit(record, *placed) for placed in enumerate(drawn)]
                order = np.concatenate([result_of(future) for future in futures])
                np.random.RandomState(self._rng.getrandbits(32)).shuffle(order)
                self._trainee.rate = rate
                self._fit(self._trainee, examples, np.ctypeslib.as_ctypes(order), len(order))
                self._games += stage.matches * GAMES_IN_MATCH
                yield self._games
        finally:
            threads.shutdown(cancel_futures=True)

    def _record(
        self, player: int, weights: Weights, examples: Any, place: int, match: PackedMatch
    ) -> np.ndarray:
        """Play a match into its own part of the examples. Returns the indices that it filled."""
        agents = tuple(replace(agent, type=player, weights=weights) for agent in match.agents)
        first, games = place * _EXAMPLES_IN_MATCH, self._games + place * GAMES_IN_MATCH
        part = ctypes.pointer(examples[first]), _EXAMPLES_IN_MATCH
        simulator = Simulator(replace(match, agents=agents))
        count = simulator.record(games, GAMES_IN_MATCH, _STRAYING, *part)
        return np.arange(first, first + count, dtype=np.int32)
