"""Teaches a network a rulebook's game by self-play: from nothing, or onwards from some weights.

Each round plays some games with the weights so far, while the network is fitted to the positions of
the round before. A game depends only on its number, so a seed gives the same weights on any cores.
"""

import ctypes
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from random import Random
from typing import Any, cast

import numpy as np

from decklab.games.registry import game_of
from decklab.games.rulebook_game import RulebookGame
from decklab.model.pool import Deck
from decklab.players.agents import JUDGE, Agent
from decklab.players.general.fitting import Example, Trainee
from decklab.players.general.guide import count_features
from decklab.players.general.network import HALVES, HIDDEN, ONE
from decklab.players.general.points import Points
from decklab.players.learned.weights import Weights
from decklab.run.machine import machine_for
from decklab.run.match import Match, PackedMatch, derive_seed
from decklab.run.simulator import Simulator, result_of

_MATCHES_IN_ROUND, _GAMES_IN_MATCH = 16, 32
# Once a match's games have given this many examples, the rest of them are not played.
_EXAMPLES_IN_MATCH = 6_000
_FEWEST_IN_ROUND = 5_000
_STRAYING = 30  # Random moves in a thousand.
_FIRST_ROWS, _FIRST_OUTPUTS = 0.03, 0.25  # The spread of an untrained network's weights.
_CROWDED_SHARE = 0.25  # Of matches, that have more players than the game needs.


@dataclass(frozen=True)
class Course:
    """Games by a beam of some width, until so many positions have been learned from.

    Over them, the size of the steps falls evenly.
    """

    positions: int
    width: int
    first_rate: float
    last_rate: float


def matches_among(
    decks: Sequence[Deck], count: int, points: Points, seed: int
) -> list[PackedMatch]:
    game, rng = game_of(decks[0].pool), Random(seed)
    learner, matches = Agent(JUDGE, weights=Weights.of(bytes(points))), []
    for number in range(count):
        is_crowded = rng.random() < _CROWDED_SHARE
        seats = rng.randint(game.min_players, game.max_players) if is_crowded else game.min_players
        seated = rng.choices(decks, k=seats)
        matches.append(
            Match(seated, [learner] * seats, derive_seed(seed, "teaching", number)).pack()
        )
    return matches


class Teaching:
    """`start` is a trained network, or only the points of a new one."""

    def __init__(self, matches: Sequence[PackedMatch], seed: int, start: Weights) -> None:
        game = cast(RulebookGame, matches[0].game)
        self._matches, self._rng, self._games = matches, Random(seed), 0
        self._fit, self._trainee = machine_for(game)["fit"], cast(Any, Trainee())
        rows, size = HALVES * count_features(game.book), ctypes.sizeof(cast(Any, Points))
        self._points, trained = start.content[:size], start.content[size:]
        layers = np.frombuffer(self._trainee, np.float32, (HALVES + rows) * HIDDEN)
        self._layers = layers.reshape(-1, HIDDEN)
        self._has_met = np.ctypeslib.as_array(self._trainee.has_met)[:rows]
        spreads = np.array([[_FIRST_OUTPUTS]] * HALVES + [[_FIRST_ROWS]] * rows)
        self._layers[:] = np.random.RandomState(seed).uniform(-1, 1, self._layers.shape) * spreads
        if trained:
            known = np.frombuffer(trained, "<i2").reshape(-1, HIDDEN)
            met = np.flatnonzero(known.any(axis=1))
            self._layers[met] = known[met] / ONE
            self._has_met[met[met >= HALVES] - HALVES] = True

    @property
    def weights(self) -> Weights:
        """A feature that it has never met counts for nothing."""
        whole = np.rint(self._layers * ONE).astype("<i2")
        whole[HALVES:][~self._has_met] = 0
        return Weights.of(self._points + whole.tobytes())

    def run(self, course: Course, jobs: int) -> Iterator[tuple[int, float]]:
        """After each round, yields how many games have been played, and what share that is."""
        room = cast(Any, Example) * (_MATCHES_IN_ROUND * _EXAMPLES_IN_MATCH)
        filling, filled, order = room(), room(), np.zeros(0, np.int32)
        share = 0.0
        threads = ThreadPoolExecutor(jobs)
        try:
            while share < 1:
                rate = course.first_rate + share * (course.last_rate - course.first_rate)
                weights, drawn = self.weights, self._rng.choices(self._matches, k=_MATCHES_IN_ROUND)
                fitting = threads.submit(self._learn, filled, order, rate)
                games = [
                    threads.submit(self._record, course.width, weights, filling, *placed)
                    for placed in enumerate(drawn)
                ]
                order = np.concatenate([result_of(future) for future in games])
                np.random.RandomState(self._rng.getrandbits(32)).shuffle(order)
                result_of(fitting)
                filling, filled = filled, filling
                self._games += _MATCHES_IN_ROUND * _GAMES_IN_MATCH
                # Games too long to learn from must not keep it going for ever.
                share = min(1.0, share + max(len(order), _FEWEST_IN_ROUND) / course.positions)
                yield self._games, share
            self._learn(filled, order, course.last_rate)
        finally:
            threads.shutdown(cancel_futures=True)

    def _learn(self, examples: Any, order: np.ndarray, rate: float) -> None:
        if len(order):
            self._trainee.rate = rate
            self._fit(self._trainee, examples, np.ctypeslib.as_ctypes(order), len(order))

    def _record(
        self, width: int, weights: Weights, examples: Any, place: int, match: PackedMatch
    ) -> np.ndarray:
        """Play a match into its own part of the examples. Returns the indices that it filled."""
        simulator = Simulator(
            replace(match, agents=tuple(replace(at, weights=weights) for at in match.agents))
        )
        for agent in simulator.session.agents:
            agent.learner.width = width
        first, games = place * _EXAMPLES_IN_MATCH, self._games + place * _GAMES_IN_MATCH
        part = ctypes.pointer(examples[first]), _EXAMPLES_IN_MATCH
        count = simulator.record(games, _GAMES_IN_MATCH, _STRAYING, *part)
        return np.arange(first, first + count, dtype=np.int32)
