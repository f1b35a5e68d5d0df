"""Cuts requests for games into batches that are worth a worker's while, and plays one."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

from decklab.players.agents import LEARNED, Agent
from decklab.run.match import Match, PackedMatch
from decklab.run.simulator import Played, Precedent, Simulator

# A game of `random` is 1 of work. The largest batch takes about a tenth of a second.
_MOST_WORK, _MOST_SECONDS = 16_384, 0.1
_LEAST_WORK = 256
_UNTRIED_WORK = 128
_BATCHES_PER_WORKER = 16
_SEARCHES_PER_GAME = 15
_WORK_OF_QUICK, _WORK_OF_LEARNED = 4, 24  # For each seat that it takes.
WORK_OF_MATCH = 150  # Making it and packing it, which no other core can share.


@dataclass(frozen=True)
class Request:
    """Some blocks of a match. A detailed one also records what happened to each card."""

    match: Match
    blocks: int
    first_block: int = 0
    detailed: bool = False
    precedent: Precedent | None = None

    @property
    def games(self) -> int:
        return self.blocks * self.match.block

    @cached_property
    def work_per_block(self) -> int:
        return self.match.block * work_per_game(self.match.agents)

    @property
    def work(self) -> int:
        return self.blocks * self.work_per_block

    @property
    def first_game(self) -> int:
        return self.first_block * self.match.block

    @property
    def end_game(self) -> int:
        return self.first_game + self.games

    def part(self, first_block: int, blocks: int) -> "Request":
        precedent = self.precedent_of(first_block, blocks)
        return Request(self.match, blocks, first_block, self.detailed, precedent)

    def precedent_of(self, first_block: int, blocks: int) -> Precedent | None:
        start, games = first_block - self.first_block, self.match.block
        return self.precedent and self.precedent.part(start * games, blocks * games)


def work_per_game(agents: Iterable[Agent]) -> int:
    return 1 + sum(map(_thinking, agents))


def _thinking(agent: Agent) -> int:
    if agent.kind == LEARNED:
        return max(1, agent.iterations) * _WORK_OF_LEARNED
    quick = _WORK_OF_QUICK if agent.weights else 0
    return quick + agent.iterations * _SEARCHES_PER_GAME * (1 + 2 * quick)


class Job(Protocol):
    """Something for a worker to do with a match."""

    @property
    def match(self) -> PackedMatch: ...

    def play_on(self, simulator: Simulator) -> Any: ...


@dataclass(frozen=True)
class Piece:
    """Consecutive whole blocks of one request, as `count` games from number `first`."""

    request: int
    match: PackedMatch
    first: int
    count: int
    detailed: bool
    precedent: Precedent | None = None

    def play_on(self, simulator: Simulator) -> Played:
        if self.precedent:
            return simulator.play_after(self.first, self.precedent)
        return simulator.play(self.first, self.count, self.detailed)


def batch_size(requests: Iterable[Request], workers: int) -> int:
    """Small enough that workers finish together. One alone has nobody to wait for."""
    if workers == 1:
        return _MOST_WORK
    work = sum(request.work for request in requests)
    return min(_MOST_WORK, max(_LEAST_WORK, work // (workers * _BATCHES_PER_WORKER)))


class Pace:
    """How long work has taken, by the names at the table. Some cards make a game last for ages."""

    def __init__(self) -> None:
        self._most_work: dict[tuple[str, ...], float] = {}

    def most_work(self, match: Match) -> float:
        """For one batch. It is small until some of the match's games have been timed."""
        return self._most_work.get(_names_in(match), _UNTRIED_WORK)

    def note(self, match: Match, played: Played) -> None:
        if played.seconds:
            work = len(played.outcomes) * work_per_game(match.agents)
            self._most_work[_names_in(match)] = work * _MOST_SECONDS / played.seconds


def _names_in(match: Match) -> tuple[str, ...]:
    return *(deck.name for deck in match.decks), *(agent.name for agent in match.agents)


def in_batches(
    requests: Iterable[tuple[int, Request]], size: int, pace: Pace
) -> Iterator[list[Piece]]:
    """Where the cuts fall changes no result: each game depends only on its own number."""
    batch: list[Piece] = []
    room = 1.0
    for index, request in requests:
        block, end = request.first_block, request.first_block + request.blocks
        match, games = request.match.pack(), request.match.block
        while block < end:
            share = request.work_per_block / min(size, pace.most_work(request.match))
            blocks = min(end - block, max(1, int(room / share)))
            span, precedent = (block * games, blocks * games), request.precedent_of(block, blocks)
            batch.append(Piece(index, match, *span, request.detailed, precedent))
            block += blocks
            room -= blocks * share
            if room < share:
                yield batch
                batch, room = [], 1.0
    if batch:
        yield batch


class Simulators:
    """One for each thread of this process, kept from batch to batch."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._by_thread: dict[int, Simulator] = {}
        self._stopped = False

    def ready_for(self, match: PackedMatch) -> Simulator:
        last = self._by_thread.get(threading.get_ident())
        simulator = last.turned_to(match) if last else Simulator(match)
        with self._lock:
            self._by_thread[threading.get_ident()] = simulator
            if self._stopped:
                simulator.stop()
        return simulator

    def stop(self) -> None:
        """The games being played, and all later ones."""
        with self._lock:
            self._stopped = True
            for simulator in self._by_thread.values():
                simulator.stop()


def play_batch(batch: Sequence[Job], simulators: Simulators) -> list[Any]:
    return [job.play_on(simulators.ready_for(job.match)) for job in batch]
