"""Plays requests on every core or on a cluster, and hands back their games in order."""

import time
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from joblib import cpu_count

from decklab.errors import InputError
from decklab.run.batches import (
    WORK_OF_MATCH,
    Pace,
    Piece,
    Request,
    batch_size,
    in_batches,
)
from decklab.run.cluster import cluster_workers
from decklab.run.match import Match
from decklab.run.progress import Meter
from decklab.run.simulator import Played, joined
from decklab.run.workers import local_workers

if TYPE_CHECKING:
    from decklab.run.store import Store

MAX_JOBS = 1024
# Enough that no thread waits for the reader, and few enough that memory stays flat.
_QUEUED_PER_THREAD = 16


class _Submitted(NamedTuple):
    batch: list[Piece]
    future: Any


class Runner:
    """A pool of workers, open for the length of a `with` block."""

    def __init__(
        self, jobs: int | None = None, meter: Meter | None = None, cluster: str | None = None
    ) -> None:
        if jobs is not None and not 1 <= jobs <= MAX_JOBS:
            raise InputError(f"jobs must be from 1 to {MAX_JOBS}, not {jobs}.")
        self._jobs: int = jobs or cpu_count()
        self.meter, self._cluster, self._pace = meter or Meter(), cluster, Pace()
        self._resources = ExitStack()
        self._store: Store | None = None
        self._least_stored = 0
        self.games_by_stage: Counter[str] = Counter()
        self.seconds = 0.0

    def __enter__(self) -> Self:
        self.workers = self._resources.enter_context(
            local_workers(self._jobs) if self._cluster is None else cluster_workers(self._cluster)
        )
        return self

    def __exit__(self, *_: object) -> None:
        self._resources.close()

    @contextmanager
    def storing(
        self, folder: Path, run: Mapping[str, object], parts: str = "games", least_work: int = 0
    ) -> Iterator[None]:
        """Within this, games already in the folder are read, and new ones are added to it.

        A request of less than `least_work` is always played, and never stored.
        """
        from decklab.run.store import Store  # polars is slow to import.

        self._least_stored = least_work
        with Store(folder, run, parts) as self._store:
            try:
                yield
            finally:
                self._store = None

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
                yield index, _trimmed(joined(parts.pop(index)), requests[index].match)

    def stream(self, stage: str, requests: Sequence[Request]) -> Iterator[tuple[int, Played]]:
        """The games a piece at a time, each with its request's index, so that memory stays flat."""
        if not requests:
            return
        threads = self.workers.prepare(requests[0].match.game)
        done, total = 0, sum(request.games for request in requests)
        self.meter.begin(sum(request.work + WORK_OF_MATCH for request in requests))
        try:
            self.meter.tell(stage, done, total)
            for index, played, new in self._stored_or_played(requests, threads):
                yield index, played
                # Only now, so that Ctrl-C during a write finds these games already counted.
                if new and (store := self._store_for(requests[index])):
                    store.add(requests[index], new, played)
                done += len(played.outcomes)
                self.meter.tell(stage, done, total)
        finally:
            self.games_by_stage[stage] += done

    def _stored_or_played(
        self, requests: Sequence[Request], threads: int
    ) -> Iterator[tuple[int, Played, Piece | None]]:
        """Games that were played just now come with their piece."""
        unplayed: list[tuple[int, Request]] = []
        for index, request in enumerate(requests):
            store = self._store_for(request)
            unplayed += [(index, gap) for gap in (store.missing(request) if store else [request])]
            for played in self._stored(request, request.first_game):
                yield index, played, None
        resumed = time.perf_counter()
        for piece, played in self._play_in_order(unplayed, threads):
            request = requests[piece.request]
            self._pace.note(request.match, played)
            self.meter.count(_work_of(request, piece.count))
            self.seconds += time.perf_counter() - resumed
            resumed = time.perf_counter()
            yield piece.request, played, piece
            for stored in self._stored(request, piece.first + piece.count):
                yield piece.request, stored, None
                resumed = time.perf_counter()  # Reading is no part of the time played.

    def _store_for(self, request: Request) -> "Store | None":
        return self._store if self._store and request.work >= self._least_stored else None

    def _stored(self, request: Request, first: int) -> Iterator[Played]:
        store = self._store_for(request)
        for played in store.read(request, first) if store else []:
            self.meter.count(_work_of(request, len(played.outcomes)), played=False)
            yield played

    def _play_in_order(
        self, requests: list[tuple[int, Request]], threads: int
    ) -> Iterator[tuple[Piece, Played]]:
        size = batch_size((request for _, request in requests), threads)
        batches = in_batches(requests, size, self._pace)
        queue: deque[_Submitted] = deque()

        def submit(count: int) -> None:
            for batch in islice(batches, count):
                queue.append(_Submitted(batch, self.workers.submit(batch)))

        try:
            # The queue starts short, since batches are tiny until the first have been timed.
            submit(threads * min(2, _QUEUED_PER_THREAD))
            while queue:
                # All that is ready is fetched at once, since a cluster is slow to ask.
                ready = [queue.popleft()]
                while queue and queue[0].future.done():
                    ready.append(queue.popleft())
                results = self.workers.gather([future for _, future in ready])
                submit(min(2 * len(ready), threads * _QUEUED_PER_THREAD - len(queue)))
                for (batch, _), games in zip(ready, results, strict=True):
                    yield from zip(batch, games, strict=True)
        finally:
            self.workers.cancel(future for _, future in queue)


def _work_of(request: Request, games: int) -> float:
    """Some games of a request, with their share of setting it up."""
    return (request.work + WORK_OF_MATCH) * games / request.games


def _trimmed(played: Played, match: Match) -> Played:
    """Card facts come with room for the largest decks, which is more than a short run's games."""
    if played.facts is None:
        return played
    cards = max(len(deck.counts) for deck in match.decks)
    return replace(played, facts=played.facts[: len(match.decks), :cards].copy())
