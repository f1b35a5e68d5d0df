"""Holds the open pool, if there is one, and remembers those that were open before."""

import os
import threading
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from decklab.errors import InputError
from decklab.formats.cache_folder import state_folder
from decklab.formats.outputs import PathLike
from decklab.games.bundled import locate_pool
from decklab.studies.study import Options
from decklab.web.sheet_upload import SheetUpload
from decklab.web.store import PrivateFolder
from decklab.web.studio import Studio

_MOST_RECENT = 8


@dataclass(frozen=True)
class _LastPort:
    port: int = 0


@dataclass(frozen=True)
class _Recent:
    """The latest comes first."""

    pools: tuple[str, ...] = ()


class Desk:
    """`own` is for what belongs to no pool."""

    def __init__(self, options: Options) -> None:
        self.own, self.upload = PrivateFolder(state_folder() / "start-page"), SheetUpload()
        self._options, self._lock, self._port = options, threading.Lock(), 0
        self._studio: Studio | None = None
        self._rules: dict[Path, Mapping[str, object] | None] = {}

    @property
    def is_empty(self) -> bool:
        return self._studio is None

    @property
    def studio(self) -> Studio:
        if self._studio is None:
            raise InputError("No pool is open. Choose one on the start page.")
        return self._studio

    def open(self, source: PathLike, rules: Mapping[str, object] | None = None) -> None:
        """The pool that was open stays so if this one cannot be read. Its edits are kept anyway."""
        path = locate_pool(source)
        whole = Path(os.path.realpath(path))  # Unlike `resolve`, it bears a link to itself.
        with self._lock:
            if (earlier := self._studio) and self._source() == whole:
                return
            rules = self._rules.setdefault(whole, rules)  # For when it is opened again.
            self._studio = Studio(path, rules, self._options)
            if earlier:
                earlier.close()
            if self._port:
                self.listens_on(self._port)
            pools = dict.fromkeys(map(str, [whole, *self.recent]))
            self.own.write("recent", _Recent(tuple(pools)[:_MOST_RECENT]))

    @property
    def recent(self) -> list[Path]:
        return list(map(Path, (self.own.read("recent", _Recent) or _Recent()).pools))

    @property
    def last_port(self) -> int:
        return (self._folder().read("port", _LastPort) or _LastPort()).port

    @property
    def door(self) -> Path:
        """Where the way to the page may be kept. Several start pages may be open at once."""
        return self._folder().folder / (f"open-{self._port}.html" if self.is_empty else "open.html")

    def listens_on(self, port: int) -> None:
        self._port = port
        self._folder().write("port", _LastPort(port))

    def close(self) -> None:
        if self._studio:
            self._studio.close()

    def _source(self) -> Path:
        with self.studio.workspace() as workspace:
            return workspace.source.resolve()

    def _folder(self) -> PrivateFolder:
        if self._studio is None:
            return self.own
        with self._studio.workspace() as workspace:
            return workspace.store
