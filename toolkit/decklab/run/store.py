"""Keeps finished games on disk, so that a run that is killed can go on from where it was.

A store is a manifest and some Parquet parts. Each part appears whole or not at all, and says in its
own metadata which games it holds, so there is no index to fall out of step with the files.
"""

import logging
import shutil
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Self

import filelock
import numpy as np
import polars as pl

from decklab.formats.drafts import DRAFT_PREFIX, check_writable, draft_of, refuse, writing_to
from decklab.games.definition import GameDefinition
from decklab.run.batches import Piece, Request
from decklab.run.code_digest import code_digest
from decklab.run.game_rows import outcomes_of
from decklab.run.manifest import MANIFEST, differences, manifest_of, refuse_another_run, run_in
from decklab.run.parts import GAMES, Entry, Span, encode, parts_in, spans_in, suffix_of
from decklab.run.simulator import Played

_LOCK = ".lock"
_ANY_DRAFT = f"{DRAFT_PREFIX}*"
_MOST_ROWS, _MOST_PIECES = 1 << 19, 2_000
# Parts are written every second at first, and ever more rarely, so that a night makes few files.
_SECONDS_BETWEEN_PARTS = (1.0, 60.0)
_SHARE_AT_RISK = 0.05

_log = logging.getLogger("decklab")


class Store:
    """Open for a `with` block. `run` is what the games depend on: any other is refused."""

    def __init__(self, folder: Path, run: Mapping[str, object], parts: str = GAMES) -> None:
        self._folder, self._run = folder, run
        self._manifest, self._parts = folder / MANIFEST, folder / parts
        self._spans: dict[tuple[str, bool], dict[int, Span]] = defaultdict(dict)
        self._waiting: list[Entry] = []
        self._waiting_rows = 0
        self._opened = self._written = time.monotonic()
        self._last_read: tuple[Path, np.ndarray] | None = None
        self._lock = filelock.FileLock(folder / _LOCK, timeout=0)

    def __enter__(self) -> Self:
        check_writable(self._folder)
        with writing_to(self._folder), ExitStack() as on_failure:
            self._refuse_another_run()  # Before the lock, so that a refused run leaves no trace.
            self._folder.mkdir(parents=True, exist_ok=True)
            try:
                self._lock.acquire()
            except filelock.Timeout:
                raise refuse(self._folder, "Another decklab is running in this folder.") from None
            on_failure.callback(self._lock.release)
            self._refuse_another_run()  # Another run may have come and gone meanwhile.
            self._remove_drafts()
            if not self._manifest.exists():
                self._write(self._manifest, manifest_of(self._run))
            self._index()
            on_failure.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self.flush()
        finally:
            self._lock.release()

    def missing(self, request: Request) -> list[Request]:
        """The stretches of a request that must still be played, in order."""
        first, gaps = request.first_game, []
        for start in sorted(self._spans_of(request)):
            if start >= first and (span := self._span_at(request, start)):
                if start > first:
                    _log.warning(f"Games {first:,} to {start - 1:,} are not stored. Playing them.")
                    gaps.append((first, start))
                first = start + span.count
        if first < request.end_game:
            gaps.append((first, request.end_game))
        block = request.match.block
        return [request.part(start // block, (end - start) // block) for start, end in gaps]

    def read(self, request: Request, first: int) -> Iterator[Played]:
        """The request's stored games from number `first` up to the next gap."""
        while span := self._span_at(request, first):
            rows = slice(span.row, span.row + min(span.count, request.end_game - first))
            outcomes = self._outcomes(span.path, request.match.game)
            yield Played(outcomes[rows].copy(), span.facts_array())
            first += span.count

    def add(self, request: Request, piece: Piece, played: Played) -> None:
        self._waiting.append((request.match.key, piece, played))
        self._waiting_rows += piece.count
        now, (soonest, latest) = time.monotonic(), _SECONDS_BETWEEN_PARTS
        pause = min(latest, max(soonest, (now - self._opened) * _SHARE_AT_RISK))
        is_full = self._waiting_rows > _MOST_ROWS or len(self._waiting) > _MOST_PIECES
        if is_full or now - self._written > pause:
            self.flush()

    def flush(self) -> None:
        """If this is interrupted, the next call writes the same games under the same name."""
        if self._waiting:
            name, content = encode(self._waiting)
            self._write(self._parts / f"{name}{suffix_of(self._parts.name)}", content)
        self._waiting = []
        self._waiting_rows, self._written = 0, time.monotonic()

    def _spans_of(self, request: Request) -> Mapping[int, Span]:
        # A key takes a while to work out, and a large study asks after thousands before any game.
        return self._spans.get((request.match.key, request.detailed), {}) if self._spans else {}

    def _span_at(self, request: Request, first: int) -> Span | None:
        span = self._spans_of(request).get(first)
        if span is None or first >= request.end_game:
            return None
        # Card facts are totals, so a detailed span cannot be cut short.
        return None if request.detailed and first + span.count > request.end_game else span

    def _outcomes(self, path: Path, game: GameDefinition) -> np.ndarray:
        if self._last_read is None or self._last_read[0] != path:
            try:
                content = path.read_bytes()
            except OSError as error:
                raise refuse(path, f"Cannot read this part: {error.strerror}. Run again.") from None
            self._last_read = path, outcomes_of(pl.read_parquet(content), game)
        return self._last_read[1]

    def _index(self) -> None:
        unusable = 0
        for path in parts_in(self._folder, self._parts.name):
            spans = spans_in(path)
            if spans is None:
                _log.warning(f"{path} is damaged. It is removed, and its games are played again.")
                path.unlink()
            for span in spans or []:
                if span.code == code_digest():
                    self._spans[span.match, span.facts is not None][span.first] = span
                else:
                    unusable += span.count
        if unusable:
            _log.warning(
                f"{self._folder} holds {unusable:,} games from another version of decklab. "
                "Today's players may play other games, so those are not used."
            )

    def _write(self, path: Path, content: bytes) -> None:
        # Beside the folder of parts and not in it, where it would trip up whoever reads them all.
        with draft_of(path, self._folder) as draft:
            draft.write_bytes(content)

    def _remove_drafts(self) -> None:
        for draft in [*self._folder.glob(_ANY_DRAFT), *self._parts.glob(_ANY_DRAFT)]:
            if draft.is_dir() and not draft.is_symlink():
                shutil.rmtree(draft)
            else:
                draft.unlink()

    def _refuse_another_run(self) -> None:
        if self._manifest.exists():
            refuse_another_run(self._folder, differences(run_in(self._folder), self._run))
        elif any(self._parts.glob("part-*.parquet")):
            raise refuse(self._parts, f"These games have no {MANIFEST}. Use another folder.")
