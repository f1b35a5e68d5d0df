"""Work that goes on behind the page. A newer job of one kind cancels the older."""

import threading
import traceback
from collections.abc import Callable, Iterable
from concurrent.futures import Future, wait
from itertools import count
from typing import TypeVar

from decklab.errors import DecklabError
from decklab.formats import Json

T = TypeVar("T")
_SECONDS_TO_STOP, _SECONDS_BETWEEN_LOOKS = 5, 0.1


class CancelledError(Exception):
    pass


class Job:
    """It is the work's `Progress`, which is how a cancelled job is stopped."""

    def __init__(self, number: int, work: "Work", earlier: "Job | None") -> None:
        self._number, self._cancelled = number, threading.Event()
        self._state, self.stage, self._share = "running", "Getting ready", 0.0
        self._result: Json | None = None
        self._awaited: Job | None = None
        self._problems: list[str] = []
        self.thread = threading.Thread(target=self._run, args=[work, earlier], daemon=True)

    def __call__(self, stage: str, done: int, total: int) -> None:
        self.stage = stage
        if self._cancelled.is_set():
            raise CancelledError

    def foresee(self, share_done: float, seconds_left: float | None) -> None:
        self._share = share_done

    def cancel(self) -> None:
        self._cancelled.set()

    def wait_for(self, other: "Job") -> None:
        """Meanwhile it shows how far the other is. Cancelling it leaves the other running."""
        self._awaited = other
        try:
            while other.thread.is_alive():
                self(self.stage, 0, 0)
                other.thread.join(_SECONDS_BETWEEN_LOOKS)
        finally:
            self._awaited = None

    def to_json(self) -> Json:
        is_stopping = self._state == "running" and self._cancelled.is_set()
        shown = self._awaited or self
        return {
            "number": self._number,
            "state": "cancelled" if is_stopping else self._state,
            "stage": shown.stage,
            "share": shown._share,
            "result": self._result,
            "problems": self._problems,
        }

    def _run(self, work: "Work", earlier: "Job | None") -> None:
        if earlier:
            earlier.thread.join()  # The two may share files and games.
        try:
            self(self.stage, 0, 0)
            for result in work(self):
                self._result = result
                self(self.stage, 0, 0)
            self._state = "done"
        except CancelledError:
            self._state = "cancelled"
        except DecklabError as error:
            self._problems, self._state = [at.message for at in error.problems], "failed"
        except Exception:
            traceback.print_exc()
            self._problems = ["This is a fault in decklab. The terminal has the details."]
            self._state = "failed"


Work = Callable[[Job], Iterable[Json]]
"""Gives its result, or ever better ones."""


class Jobs:
    def __init__(self) -> None:
        self._latest: dict[str, Job] = {}
        self._numbers, self._lock = count(1), threading.Lock()
        self._is_closing = False

    def start(self, kind: str, work: Work) -> Json:
        return self.begin(kind, work).to_json()

    def begin(self, kind: str, work: Work) -> Job:
        with self._lock:
            self.cancel(kind)
            job = self._latest[kind] = Job(next(self._numbers), work, self._latest.get(kind))
            if self._is_closing:
                job.cancel()
            job.thread.start()
        return job

    def wait_for(self, kind: str, work: Callable[[Job], T]) -> T:
        """For a request that may take long, which the page can then follow and stop."""
        outcome: Future[T] = Future()

        def once(job: Job) -> Iterable[Json]:
            try:
                outcome.set_result(work(job))
            except Exception as error:
                outcome.set_exception(error)
            return ()

        self.start(kind, once)
        # A cancelled one may take a while to end, and is not waited for.
        while self.state(kind)["state"] == "running" and not outcome.done():
            wait([outcome], _SECONDS_BETWEEN_LOOKS)
        if not outcome.done():
            raise CancelledError
        return outcome.result()

    def cancel(self, *kinds: str) -> None:
        for job in filter(None, map(self._latest.get, kinds)):
            job.cancel()

    def state(self, kind: str) -> Json:
        return self._latest[kind].to_json() if kind in self._latest else {"state": "none"}

    def cancel_for_good(self) -> None:
        with self._lock:
            self._is_closing = True
            self.cancel(*self._latest)

    def close(self) -> None:
        self.cancel_for_good()
        for job in self._latest.values():
            job.thread.join(_SECONDS_TO_STOP)
