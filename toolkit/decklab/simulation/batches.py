"""Cuts requests for games into batches that are worth a worker's while, and plays one."""

import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from decklab.simulation.match import Match, Tables
from decklab.simulation.table import Played, Table

# Work is measured in scripted games. The largest batch takes about a tenth of a second.
_MOST_WORK = 4096
_LEAST_WORK = 256
_BATCHES_PER_WORKER = 16
_SEARCHES_PER_GAME = 15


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
        imagined = sum(agent.iterations for agent in self.match.agents) * _SEARCHES_PER_GAME
        return self.match.block * (1 + imagined)

    @property
    def first_game(self) -> int:
        return self.first_block * self.match.block

    @property
    def end_game(self) -> int:
        return self.first_game + self.games


@dataclass(frozen=True)
class Piece:
    """Consecutive whole blocks of one request, as `count` games from number `first`."""

    request: int
    tables: Tables
    first: int
    count: int
    detailed: bool


def batch_size(requests: Iterable[Request], workers: int) -> int:
    work = sum(request.blocks * request.work_per_block for request in requests)
    return min(_MOST_WORK, max(_LEAST_WORK, work // (workers * _BATCHES_PER_WORKER)))


def in_batches(requests: Iterable[tuple[int, Request]], size: int) -> Iterator[list[Piece]]:
    """Where the cuts fall changes no result: each game depends only on its own number."""
    batch: list[Piece] = []
    room = size
    for index, request in requests:
        block, end = request.first_block, request.first_block + request.blocks
        tables, games = request.match.tables(), request.match.block
        while block < end:
            blocks = min(end - block, max(1, room // request.work_per_block))
            batch.append(Piece(index, tables, block * games, blocks * games, request.detailed))
            block += blocks
            room -= blocks * request.work_per_block
            if room < request.work_per_block:
                yield batch
                batch, room = [], size
    if batch:
        yield batch


class Brake:
    """Stops the tables that this process's threads are playing at."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._tables: dict[int, Table] = {}
        self._pulled = False

    def attach(self, table: Table) -> None:
        with self._lock:
            self._tables[threading.get_ident()] = table
            if self._pulled:
                table.stop()

    def pull(self) -> None:
        with self._lock:
            self._pulled = True
            for table in self._tables.values():
                table.stop()


def play_batch(batch: list[Piece], brake: Brake | None = None) -> list[Played]:
    results = []
    for piece in batch:
        table = Table(piece.tables)
        if brake:
            brake.attach(table)
        results.append(table.play(piece.first, piece.count, piece.detailed))
    return results
