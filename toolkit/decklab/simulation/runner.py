"""Plays requests on every core, through joblib, and hands back their games in order."""

import time
import warnings
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import joblib

from decklab.engine.machine import machine_for
from decklab.errors import InputError
from decklab.simulation.batches import Brake, Piece, Request, batch_size, in_batches, play_batch
from decklab.simulation.table import Played, joined

if TYPE_CHECKING:
    from decklab.simulation.store import Store

Progress = Callable[[str, int, int], None]
"""Told the name of the stage, the games played in it so far, and the games it will play."""

MAX_JOBS = 1024


class Runner:
    """A pool of workers, open for the length of a `with` block."""

    def __init__(
        self, jobs: int | None = None, progress: Progress | None = None, cluster: str | None = None
    ) -> None:
        if jobs is not None and not 1 <= jobs <= MAX_JOBS:
            raise InputError(f"jobs must be from 1 to {MAX_JOBS}, not {jobs}.")
        self._workers: int = jobs or joblib.cpu_count()
        self._progress, self._cluster = progress, cluster
        self._resources = ExitStack()
        self._brake = Brake()
        self.store: Store | None = None
        self.games_by_stage: Counter[str] = Counter()
        self.seconds = 0.0

    def __enter__(self) -> Self:
        # joblib would run a single job in the main thread, where a kernel holds up Ctrl-C.
        self._only_worker = self._resources.enter_context(ThreadPoolExecutor(1))
        parallel = joblib.Parallel(self._workers, "threading", return_as="generator", batch_size=1)
        self._parallel = self._resources.enter_context(parallel)
        return self

    def __exit__(self, *_: object) -> None:
        self._brake.pull()
        self._resources.close()

    @contextmanager
    def storing(
        self, folder: Path, run: Mapping[str, object], parts: str = "games"
    ) -> Iterator[None]:
        """Within this, games already in the folder are read, and new ones are added to it."""
        from decklab.simulation.store import Store  # polars is slow to import.

        with Store(folder, run, parts) as self.store:
            try:
                yield
            finally:
                self.store = None

    def play(self, stage: str, requests: Sequence[Request]) -> list[Played]:
        """All the games of each request."""
        played = dict(self.each(stage, requests))
        return [played[index] for index in range(len(requests))]

    def each(self, stage: str, requests: Sequence[Request]) -> Iterator[tuple[int, Played]]:
        """Each request's index and games, as soon as they are all played."""
        parts: dict[int, list[Played]] = defaultdict(list)
        missing = [request.games for request in requests]
        for index, played in self.stream(stage, requests):
            parts[index].append(played)
            missing[index] -= len(played.outcomes)
            if not missing[index]:
                yield index, joined(parts.pop(index))

    def stream(self, stage: str, requests: Sequence[Request]) -> Iterator[tuple[int, Played]]:
        """The games a piece at a time, each with its request's index, so that memory stays flat."""
        if not requests:
            return
        machine_for(requests[0].match.rules)  # Compiling is neither timed nor left to the workers.
        done, total = 0, sum(request.games for request in requests)
        started = time.perf_counter()
        try:
            self._report(stage, done, total)
            for index, played in self._stored_then_played(requests):
                yield index, played
                done += len(played.outcomes)
                self._report(stage, done, total)
        finally:
            self.games_by_stage[stage] += done
            self.seconds += time.perf_counter() - started

    def _stored_then_played(self, requests: Sequence[Request]) -> Iterator[tuple[int, Played]]:
        store, unplayed = self.store, list(enumerate(requests))
        for index, request in enumerate(requests if store and store.games else []):
            assert store
            tables, first = request.match.tables(), request.first_block * request.match.block
            end = store.stored_until(tables, request.detailed, first, first + request.games)
            for played in store.read(tables, request.detailed, first, end):
                yield index, played
            unplayed[index] = index, request.without_first((end - first) // tables.block)
        for piece, played in self._play_pieces(unplayed):
            if store:
                store.add(piece, played)
            yield piece.request, played

    def _report(self, stage: str, done: int, total: int) -> None:
        if self._progress:
            self._progress(stage, done, total)

    def _play_pieces(self, requests: list[tuple[int, Request]]) -> Iterator[tuple[Piece, Played]]:
        size = batch_size((request for _, request in requests), self._workers)
        sent: deque[list[Piece]] = deque()

        def tasks() -> Iterator[Any]:
            for batch in in_batches(requests, size):
                sent.append(batch)
                yield self._task(batch)

        results = self._parallel(tasks())
        self._resources.callback(_abandon, results)
        for played in results:
            yield from zip(sent.popleft(), played, strict=True)

    def _task(self, batch: list[Piece]) -> Any:
        if self._workers == 1:
            return joblib.delayed(self._play_off_main_thread)(batch)
        return joblib.delayed(play_batch)(batch, self._brake)

    def _play_off_main_thread(self, batch: list[Piece]) -> list[Played]:
        return self._only_worker.submit(play_batch, batch, self._brake).result()


def _abandon(results: Any) -> None:
    """Drop unread results without joblib's warning about them: an interruption leaves some."""
    with warnings.catch_warnings(action="ignore"), closing(results):
        pass
