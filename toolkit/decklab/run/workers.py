"""Where batches are played: what `Runner` asks of its workers, and this machine's threads."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Protocol

import joblib

from decklab.engine.contract import GameDefinition
from decklab.engine.machine import machine_for
from decklab.run.batches import Piece, StopSignal, play_batch
from decklab.run.simulator import Played


class Workers(Protocol):
    @property
    def parallel(self) -> Any:
        """An open `joblib.Parallel` that yields results in order."""

    def prepare(self, rules: GameDefinition) -> int:
        """Get ready to play a game, and say how many threads will play it."""

    def task(self, batch: list[Piece]) -> Any:
        """A joblib task that plays the batch."""

    def games_of(self, result: Any) -> list[Played]:
        """The games in a task's result."""


@dataclass(frozen=True)
class _Threads:
    parallel: Any
    count: int
    stop_signal: StopSignal
    only_worker: ThreadPoolExecutor

    def prepare(self, rules: GameDefinition) -> int:
        machine_for(rules)  # Compiling is neither timed nor left to the threads.
        return self.count

    def task(self, batch: list[Piece]) -> Any:
        # joblib would run a single job in the main thread, where a kernel holds up Ctrl-C.
        if self.count == 1:
            return joblib.delayed(self._play_off_main_thread)(batch)
        return joblib.delayed(play_batch)(batch, self.stop_signal)

    def games_of(self, result: list[Played]) -> list[Played]:
        return result

    def _play_off_main_thread(self, batch: list[Piece]) -> list[Played]:
        return self.only_worker.submit(play_batch, batch, self.stop_signal).result()


@contextmanager
def local_workers(count: int) -> Iterator[Workers]:
    stop_signal = StopSignal()
    with (
        ThreadPoolExecutor(1) as only_worker,
        joblib.Parallel(count, "threading", return_as="generator", batch_size=1) as parallel,
    ):
        try:
            yield _Threads(parallel, count, stop_signal, only_worker)
        finally:
            stop_signal.send()
