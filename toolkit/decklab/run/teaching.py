"""Teaches a network by self-play: to judge positions, and to weigh the moves that lead to them.

Each round plays some games with the weights so far, while the network is fitted to those of the
round before. A game depends only on its number, so a seed gives the same weights on any workers.
"""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, cast

import numpy as np

from decklab.jit.spans import blank, packed, unpack_into
from decklab.players.examples import MOST_EXAMPLES, Examples
from decklab.players.fitting import Trainee
from decklab.players.guide import count_features
from decklab.players.network import HIDDEN, ONE, OUTPUTS, PARTS
from decklab.players.smoothing import Smoothing
from decklab.players.weights import Weights, points_in
from decklab.run.machine import machine_for
from decklab.run.match import PackedMatch
from decklab.run.simulator import Simulator
from decklab.run.workers import Workers

_MATCHES_IN_ROUND, _GAMES_IN_MATCH = 16, 32
_DRILLS_IN_ROUND = 4  # Of those matches, that are the quick player's.
_FEWEST_IN_ROUND, _TRIED_FOR_POSITION = 5_000, 25
_PASSES = 2
# A row that is seldom visited takes longer strides, up to so many times the usual.
_LONGEST_STRIDE = 6
_SMOOTHING = 0.0003  # For each position, and in proportion to the size of the steps.
_FIRST_ROWS, _FIRST_OUTPUTS = 0.03, 0.25  # The spread of an untrained network's weights.
_per_thread = threading.local()


@dataclass(frozen=True)
class Course:
    """Games by a beam of some width, until so many positions have been learned from.

    Over them, the size of the steps falls evenly. In a hasty one, a later win is worth less.
    """

    positions: int
    width: int
    first_rate: float
    last_rate: float
    is_hasty: bool = False


@dataclass(frozen=True)
class _Lesson:
    """Some games of a match from number `first`, for a worker to write down."""

    match: PackedMatch
    first: int
    course: Course
    is_drill: bool

    def play_on(self, simulator: Simulator) -> bytes:
        if not hasattr(_per_thread, "examples"):
            _per_thread.examples = blank(Examples)
        examples = _per_thread.examples
        if self.is_drill:
            simulator.call("record_drills", self.first, _GAMES_IN_MATCH, examples)
            return packed(examples)
        learners = [agent.learner for agent in simulator.session.agents[:]]
        for learner in learners:
            learner.width = self.course.width
        simulator.call("record_games", self.first, _GAMES_IN_MATCH, self.course.is_hasty, examples)
        for learner in learners:
            learner.width = 0
        return packed(examples)


def played_by(match: PackedMatch, *networks: Weights) -> PackedMatch:
    """The last network takes all the seats that are left."""
    seated = (networks[min(place, len(networks) - 1)] for place in range(match.seats))
    agents = (
        replace(at, weights=network) for at, network in zip(match.agents, seated, strict=True)
    )
    return replace(match, agents=tuple(agents))


class Teaching:
    """`start` is a trained network, or only the points of a new one. It has had some `games`."""

    def __init__(
        self, matches: Sequence[PackedMatch], seed: int, start: Weights, games: int = 0
    ) -> None:
        game = matches[0].game
        self._matches, self._rng = matches, Random(seed)
        self._fit, self._trainee, self._games = machine_for(game)["fit"], blank(Trainee), games
        self._lessons = blank(cast(Any, Examples) * _MATCHES_IN_ROUND)
        rows, self._points = PARTS * count_features(game.book), points_in(start)
        layers = np.frombuffer(cast(Any, self._trainee), np.float32, (OUTPUTS + rows) * HIDDEN)
        self._layers = layers.reshape(-1, HIDDEN)
        self._visits = np.ctypeslib.as_array(self._trainee.visits)[:rows]
        self._strides = np.ctypeslib.as_array(self._trainee.strides)[:rows].reshape(-1, PARTS)
        self._smoothing = Smoothing(game.book, self._layers[OUTPUTS:], self._visits)
        # Bytes, since no core can play until these are drawn, and floats take four times as long.
        noise = np.random.RandomState(seed).bytes(self._layers.size)
        layers[:] = np.frombuffer(noise, np.int8)
        self._layers[:OUTPUTS] *= _FIRST_OUTPUTS / 128
        self._layers[OUTPUTS:] *= _FIRST_ROWS / 128
        if trained := start.content[len(self._points) :]:
            known = np.frombuffer(trained, "<i2").reshape(-1, HIDDEN)
            met = np.flatnonzero(known.any(axis=1))
            self._layers[met] = known[met] / ONE
            self._visits[met[met >= OUTPUTS] - OUTPUTS] = 1

    @property
    def weights(self) -> Weights:
        """Amounts aside, a feature that it has never met counts for nothing."""
        whole = np.zeros(self._layers.shape, "<i2")
        met = np.flatnonzero(np.concatenate([[True] * OUTPUTS, self._smoothing.fill_in()]))
        whole[met] = np.rint(self._layers[met] * ONE)
        return Weights.of(self._points + whole.tobytes())

    def run(self, course: Course, workers: Workers) -> Iterator[tuple[int, int]]:
        """After each round, yields how many games it played, and what that counts for."""
        order, done = np.zeros(0, np.int32), 0
        futures = self._next_round(course, workers)
        try:
            while done < course.positions:
                fall = (course.first_rate - course.last_rate) * done / course.positions
                self._learn(order, course.first_rate - fall)
                # The next round is queued already, so that no core waits for this one's last game.
                futures += self._next_round(course, workers)
                order = self._take_in([at for (at,) in workers.gather(futures[:_MATCHES_IN_ROUND])])
                del futures[:_MATCHES_IN_ROUND]
                positions = min(self._worth_of_round(order), course.positions - done)
                done += positions
                yield _MATCHES_IN_ROUND * _GAMES_IN_MATCH, positions
        finally:
            workers.cancel(futures)
        self._learn(order, course.last_rate)

    def _worth_of_round(self, order: np.ndarray) -> int:
        """Games that are too long or too slow to learn from must not keep it going for ever."""
        tried = sum(lesson.tried for lesson in self._lessons)
        return int(max(len(order), tried // _TRIED_FOR_POSITION, _FEWEST_IN_ROUND))

    def _next_round(self, course: Course, workers: Workers) -> list[Any]:
        """Queues its lessons, and gives their futures."""
        player, futures = self.weights, []
        for number, match in enumerate(self._rng.choices(self._matches, k=_MATCHES_IN_ROUND)):
            is_drill = number < _DRILLS_IN_ROUND
            lesson = _Lesson(played_by(match, player), self._games, course, is_drill)
            futures.append(workers.submit([lesson]))
            self._games += _GAMES_IN_MATCH
        return futures

    def _take_in(self, lessons: Sequence[bytes]) -> np.ndarray:
        """Gives the order in which to learn their positions."""
        indices = []
        for number, (room, written) in enumerate(zip(self._lessons, lessons, strict=True)):
            unpack_into(room, written)
            positions = np.ctypeslib.as_array(room.positions.items)[: room.positions.count]
            indices.append(number * MOST_EXAMPLES + positions)
        return np.random.RandomState(self._rng.getrandbits(32)).permutation(np.concatenate(indices))

    def _learn(self, order: np.ndarray, rate: float) -> None:
        if len(order):
            self._trainee.rate, visits = rate, self._visits.reshape(-1, PARTS) + 1
            self._strides[:] = np.sqrt(visits.max(axis=0) / visits).clip(max=_LONGEST_STRIDE)
            for _ in range(_PASSES):
                self._fit(self._trainee, self._lessons, np.ctypeslib.as_ctypes(order), len(order))
            self._smoothing.smooth(_SMOOTHING * rate * len(order))
