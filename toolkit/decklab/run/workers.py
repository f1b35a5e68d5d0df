"""Where batches are played: what `Runner` asks of its workers, and this machine's threads."""

from collections.abc import Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, closing
from typing import Any, Protocol

from decklab.games.definition import GameDefinition
from decklab.run.batches import Job, Simulators, play_batch
from decklab.run.machine import machine_for
from decklab.run.simulator import result_of


class Workers(Protocol):
    def prepare(self, game: GameDefinition) -> int:
        """Get ready to play a game, and say how many threads will play it."""

    def submit(self, batch: Sequence[Job]) -> Any:
        """Queue a batch. The future that this gives has `done()`."""

    def gather(self, futures: list[Any]) -> list[list[Any]]:
        """Wait for what each future's jobs give."""

    def cancel(self, futures: Iterable[Any]) -> None:
        """Take off the queue the batches that have not begun."""


class _Threads:
    """The compiled engine runs without the GIL, so threads use every core."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._executor, self._simulators = ThreadPoolExecutor(count), Simulators()

    def prepare(self, game: GameDefinition) -> int:
        machine_for(game)  # Compiling is neither timed nor left to the threads.
        return self._count

    def submit(self, batch: Sequence[Job]) -> Future[list[Any]]:
        return self._executor.submit(play_batch, batch, self._simulators)

    def gather(self, futures: list[Future[list[Any]]]) -> list[list[Any]]:
        return list(map(result_of, futures))

    def cancel(self, futures: Iterable[Future[list[Any]]]) -> None:
        for future in futures:
            future.cancel()

    def close(self) -> None:
        self._simulators.stop()
        self._executor.shutdown(cancel_futures=True)


def local_workers(count: int) -> AbstractContextManager[Workers]:
    return closing(_Threads(count))
