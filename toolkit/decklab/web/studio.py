"""All that one running studio holds."""

import threading
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from decklab.errors import InputError
from decklab.studies.shifts import KnownGames
from decklab.studies.study import Options
from decklab.web.answers import Basis
from decklab.web.jobs import CancelledError, Jobs
from decklab.web.lessons import Lessons
from decklab.web.table import Table
from decklab.web.workspace import StaleError, Workspace

MATCHUPS = "matchups", "field", "rules", "trial"
ANSWERS = "advice", "swaps", "completion"
_SLOW = *ANSWERS, "cost"


class Studio:
    """Requests come in many threads. The pool and the game each take one at a time."""

    def __init__(self, source: Path, rules: Mapping[str, object] | None, options: Options) -> None:
        self.options, self.jobs = options, Jobs()
        self.lessons = Lessons(self.jobs, options)
        self.known: dict[str, KnownGames] = defaultdict(KnownGames)
        self._workspace = Workspace(source, rules)
        self._pool_lock, self._table_lock = threading.Lock(), threading.Lock()
        try:
            self._table = Table(self._workspace, options, self.jobs, self.lessons)
        except BaseException:
            self.close()
            raise

    @contextmanager
    def workspace(self, revision: str | None = None) -> Iterator[Workspace]:
        """Refuses a request that was made for another revision. Only reading needs none."""
        with self._pool_lock:
            workspace = self._workspace
            if revision not in (None, workspace.revision):
                raise StaleError(
                    "The pool had changed meanwhile, so that was not done. "
                    "The page now shows it as it is."
                )
            before, store = workspace.now, workspace.store
            try:
                yield workspace
            finally:
                if workspace.now is not before:
                    self.jobs.cancel(*MATCHUPS)
                    if any(self.jobs.state(kind)["state"] == "running" for kind in _SLOW) and (
                        workspace.store is not store
                        or Basis(before).digest() != Basis(workspace.now).digest()
                    ):
                        self.jobs.cancel(*_SLOW)

    @contextmanager
    def table(self) -> Iterator[Table]:
        with self._table_lock:
            try:
                yield self._table
            except CancelledError:
                raise InputError("Stopped before the players were ready.") from None

    def close(self) -> None:
        self.jobs.close()
        with self._pool_lock:
            self._workspace.store.close()
