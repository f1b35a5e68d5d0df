"""joblib's Dask backend, mended where it would hang or play on the client."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from typing import Any

from joblib._dask import DaskDistributedBackend

from decklab.errors import InputError


class Backend(DaskDistributedBackend):  # type: ignore[misc]
    threads = 0

    def effective_n_jobs(self, n_jobs: int) -> int:
        # Told of a single thread, joblib would run the tasks itself.
        return max(2, self.threads)

    def submit(self, func: Any, callback: Callable[[object], None]) -> Any:
        def report_failure(done: Future[Any]) -> None:
            # joblib never hears of a task that Dask gave up on, and would wait for it for ever.
            if error := done.exception():
                callback(error)

        future = super().submit(func, callback)
        future.add_done_callback(report_failure)
        return future

    def retrieve_result_callback(self, out: object) -> Any:
        if isinstance(out, BaseException):
            raise cluster_failed(out)
        return super().retrieve_result_callback(out)


def cluster_failed(error: BaseException) -> InputError:
    reason = str(error).strip().partition("\n")[0] or type(error).__name__
    if isinstance(error, CancelledError):
        reason = "its scheduler went away, or cancelled the games."
    return InputError(f"The cluster failed during the run: {reason}")
