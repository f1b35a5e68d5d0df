"""Cuts requests for games into batches that are worth a worker's while, and plays one."""

import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from decklab.players.agents import Agent
from decklab.run.match import Match, PackedMatch
from decklab.run.simulator import Played, Simulator

# Work is measured in scripted games. The largest batch takes about a tenth of a second.
_MOST_WORK = 4096
_LEAST_WORK = 256
_BATCHES_PER_WORKER = 16
_SEARCHES_PER_GAME = 15
_WORK_OF_LEARNED = 6  # For each seat that it takes.


@dataclass(frozen=True)
class Request:
    """Some blocks of a match. A detailed one also records what happened to each card."""

    match: Match
    blocks: int
    first_block: int = 0
    detailed: bool = False

    @property
    def games(self) -> int:
        return self.blocks * self.match.block

    @property
    def work_per_block(self) -> int:
        return self.match.block * (1 + sum(map(_thinking, self.match.agents)))

    @property
    def first_game(self) -> int:
        return self.first_block * self.match.block

    @property
    def end_game(self) -> int:
        return self.first_game + self.games


def _thinking(agent: Agent) -> int:
    if agent.weights:
        return max(1, agent.iterations) * _WORK_OF_LEARNED
    return agent.iterations * _SEARCHES_PER_GAME


@dataclass(frozen=True)
class Piece:
    """Consecutive whole blocks of one request, as `count` games from number `first`."""

    request: int
    match: PackedMatch
    first: int
    count: int
    detailed: bool


def batch_size(requests: Iterable[Request], workers: int) -> int:
    """Small enough that workers finish together. One alone has nobody to wait for."""
    if workers == 1:
        return _MOST_WORK
    work = sum(request.blocks * request.work_per_block for request in requests)
    return min(_MOST_WORK, max(_LEAST_WORK, work // (workers * _BATCHES_PER_WORKER)))


def in_batches(requests: Iterable[tuple[int, Request]], size: int) -> Iterator[list[Piece]]:
    """Where the cuts fall changes no result: each game depends only on its own number."""
    batch: list[Piece] = []
    room = size
    for index, request in requests:
        block, end = request.first_block, request.first_block + request.blocks
        match, games = request.match.packed, request.match.block
        while block < end:
            blocks = min(end - block, max(1, room // request.work_per_block))
            batch.append(Piece(index, match, block * games, blocks * games, request.detailed))
            block += blocks
            room -= blocks * request.work_per_block
            if room < request.work_per_block:
                yield batch
                batch, room = [], size
    if batch:
        yield batch


class StopSignal:
    """Stops the games that the threads of this process are playing."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._simulators: dict[int, Simulator] = {}
        self._sent = False

    def attach(self, simulator: Simulator) -> None:
        with self._lock:
            self._simulators[threading.get_ident()] = simulator
            if self._sent:
                simulator.stop()

    def send(self) -> None:
        with self._lock:
            self._sent = True
            for simulator in self._simulators.values():
                simulator.stop()


def play_batch(batch: list[Piece], stop_signal: StopSignal | None = None) -> list[Played]:
    results = []
    for piece in batch:
        simulator = Simulator(piece.match)
        if stop_signal:
            stop_signal.attach(simulator)
        results.append(simulator.play(piece.first, piece.count, piece.detailed))
    return results
