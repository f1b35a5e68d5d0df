"""Plays batches on a Dask cluster."""

import inspect
import logging
import pickle
import threading
import time
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from importlib.util import find_spec
from itertools import count
from typing import Any
from uuid import uuid4

from decklab.errors import InputError
from decklab.games.definition import GameDefinition
from decklab.players.weights import Weights
from decklab.run import remote, worker_call
from decklab.run.batches import Job
from decklab.run.workers import Workers

CONNECT_SECONDS = 4.0
FIRST_WORKER_SECONDS = 4.0
_POLL_SECONDS = 0.1
_LEAVING_SECONDS = 0.4
_WEIGHTS_KEPT = 8
_DASK_LOGGERS = ("distributed", "tornado", "asyncio")
_source_of = cache(inspect.getsource)


def _calling(*arguments: object) -> tuple[Any, ...]:
    """A function and its arguments, for Dask to run `worker_call.call` with.

    Dask would send a function of ours as bytecode, which crashes any other version of Python.
    """
    names = {"source": _source_of(worker_call), "arguments": [remote.build(), *arguments]}
    return eval, "exec(source, globals()) or call(*arguments)", names


class _Cluster:
    def __init__(self, client: Any) -> None:
        self._client, self._run = client, uuid4().hex
        self._priorities = count(0, -1)  # Games are read in order, so the earliest go first.
        self._sent: dict[Weights, Any] = {}

    def check_workers(self) -> None:
        deadline = time.monotonic() + FIRST_WORKER_SECONDS
        while not self._threads():
            if time.monotonic() > deadline:
                address = self._client.scheduler.address
                raise InputError(
                    f"The cluster at {address} has no workers. Start some: dask worker {address}"
                )
            time.sleep(_POLL_SECONDS)
        # A worker that dies just now is no reason to stop. Every batch is checked as well.
        with _reporting_failure():
            replies = self._client.run(*_calling(), on_error="ignore")
        for address, (build, _) in replies.items():
            _require_our_build(f"The worker at {address}", build)

    def prepare(self, game: GameDefinition) -> int:
        return max(1, self._threads())

    def submit(self, batch: Sequence[Job]) -> Any:
        (packed, weights), priority = remote.pack(batch), next(self._priorities)
        with _reporting_failure():
            task = _calling("play", self._run, packed, *map(self._send, weights))
            return self._client.submit(*task, pure=False, priority=priority)

    def gather(self, futures: list[Any]) -> list[list[Any]]:
        with _reporting_failure():
            replies = self._client.gather(futures)
        for build, _ in replies:
            _require_our_build("A worker that joined the cluster", build)
        return [pickle.loads(games) for _, games in replies]

    def cancel(self, futures: Iterable[Any]) -> None:
        for future in futures:
            future.release()  # Unlike `cancel`, this waits for no answer.

    def stop(self) -> None:
        self._client.run(*_calling("stop", self._run), on_error="ignore")

    def _send(self, weights: Weights) -> Any:
        """Once. As a task, and not as scattered data, they outlive the worker that holds them."""
        if weights not in self._sent:
            if len(self._sent) == _WEIGHTS_KEPT:  # Teaching makes new ones every round.
                del self._sent[next(iter(self._sent))]
            self._sent[weights] = self._client.submit(bytes, weights.content)
        return self._sent[weights]

    def _threads(self) -> int:
        with _reporting_failure():
            return int(sum(self._client.nthreads().values()))


@contextmanager
def cluster_workers(address: str) -> Iterator[Workers]:
    if find_spec("distributed") is None:
        raise InputError(
            "Running on a cluster needs Dask. In a clone of decklab, install it with: "
            'pip install ".[cluster]"'
        )
    with _dask_silenced(), ExitStack() as stack:
        client = _connect(address)
        stack.callback(_briefly, client.close)
        cluster = _Cluster(client)
        cluster.check_workers()
        stack.callback(_briefly, cluster.stop)
        yield cluster


def _connect(address: str) -> Any:
    from distributed import Client
    from distributed.comm.addressing import get_address_host_port

    connect: Any = Client  # Dask leaves it unannotated.

    try:
        # Given no address, Dask would start a cluster of its own.
        host, port = get_address_host_port(address, strict=False)
        if not host or not 0 < port < 1 << 16:
            raise ValueError(address)
    except (ValueError, TypeError, NotImplementedError):
        raise InputError(
            f'"{address}" is not the address of a Dask scheduler, such as tcp://HOST:8786.'
        ) from None
    try:
        # Dask's warning lists every library that differs. Only decklab's own build matters.
        with warnings.catch_warnings(action="ignore"):
            return connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except Exception:  # Which one depends on the transport, and on what answers there.
        raise InputError(
            f"Cannot reach a Dask scheduler at {address}. Check the address, and that it runs."
        ) from None


def _require_our_build(worker: str, build: str) -> None:
    if build != remote.build():
        raise InputError(
            f"{worker} has {build}, and this is {remote.build()}. "
            "Install the same decklab and Python on every worker, and restart them."
        )


@contextmanager
def _reporting_failure() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Dask raises whatever a worker, or a closed connection, did.
        reason = str(error).strip().partition("\n")[0] or type(error).__name__
        if isinstance(error, CancelledError):
            reason = "its scheduler went away, or cancelled the games."
        raise InputError(f"The cluster failed during the run: {reason}") from None


def _briefly(action: Callable[[], object]) -> None:
    """Take leave of the cluster, without letting a silent one hold up the exit."""

    def attempt() -> None:
        with suppress(Exception):
            action()

    thread = threading.Thread(target=attempt, daemon=True)
    thread.start()
    thread.join(_LEAVING_SECONDS)


@contextmanager
def _dask_silenced() -> Iterator[None]:
    """Dask logs tracebacks for what we report in a line, and for what it recovers from."""
    import distributed  # noqa: F401 (Importing it makes its loggers, and sets their levels.)

    # Dask gives some loggers below these a level of their own.
    names = [
        name for name in list(logging.root.manager.loggerDict) if name.startswith(_DASK_LOGGERS)
    ]
    levels = {logger: logger.level for logger in map(logging.getLogger, names)}
    for logger in levels:
        logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for logger, level in levels.items():
            logger.setLevel(level)
