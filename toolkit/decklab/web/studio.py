"""All that one running studio holds."""

import threading
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from decklab.studies.shifts import KnownGames
from decklab.studies.study import Options
from decklab.web.jobs import Jobs
from decklab.web.table import Table
from decklab.web.workspace import Workspace

ABOUT_THE_POOL = "matchups", "field", "advice", "swaps", "completion"
"""The kinds of job that an edit makes pointless."""


class Studio:
    """Requests come in many threads. The pool and the game each take one at a time."""

    def __init__(self, source: Path, rules: Mapping[str, object] | None, options: Options) -> None:
        self.options, self.jobs = options, Jobs()
        self.known: dict[str, KnownGames] = defaultdict(KnownGames)
        self._workspace = Workspace(source, rules)
        self._pool_lock, self._table_lock = threading.Lock(), threading.Lock()
        try:
            self._table = Table(self._workspace, options.seed)
        except BaseException:
            self.close()
            raise

    @contextmanager
    def workspace(self) -> Iterator[Workspace]:
        with self._pool_lock:
            workspace = self._workspace
            revision, store = workspace.revision, workspace.store
            try:
                yield workspace
            finally:
                if workspace.revision != revision:
                    self.jobs.cancel(*ABOUT_THE_POOL)
                if workspace.store is not store and (game := store.read("game")):
                    workspace.store.write("game", game)  # The game goes along to a copy.

    @contextmanager
    def table(self) -> Iterator[Table]:
        with self._table_lock:
            yield self._table

    def close(self) -> None:
        self.jobs.close()
        self._workspace.store.close()
