"""Keeps finished games on disk, so that a run that is killed can go on from where it was.

A store is a manifest and some Parquet parts. Each part appears whole or not at all, and says in its
own metadata which games it holds, so there is no index to fall out of step with the files.
"""

import json
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import filelock
import numpy as np
import polars as pl

from decklab.engine.outcomes import CardFacts
from decklab.engine.tabletop import MAX_KINDS, MAX_PLAYERS
from decklab.outputs import check_writable, draft_of, json_text, refuse, writing_to
from decklab.simulation.batches import Piece
from decklab.simulation.game_rows import outcomes_of, rows_of
from decklab.simulation.match import Tables
from decklab.simulation.table import Played
from decklab.version import __version__

FORMAT_VERSION = 1
MANIFEST = "manifest.json"
_LOCK = ".lock"
_METADATA_KEY = "decklab"
_MOST_ROWS = 1 << 19
# Parts are written every second at first, and ever more rarely, so that a night makes few files.
_SECONDS_BETWEEN_PARTS = (1.0, 60.0)
_SHARE_AT_RISK = 0.05


@dataclass(frozen=True)
class _Span:
    """Consecutive games of one match, at some row of a part."""

    path: Path
    row: int
    count: int
    facts: list[Any] | None


class Store:
    """Open for a `with` block. `run` is what the games depend on: any other is refused."""

    def __init__(self, folder: Path, run: Mapping[str, object], parts: str = "games") -> None:
        self._folder, self._run, self._parts = folder, json.loads(json.dumps(run)), folder / parts
        self._spans: dict[tuple[str, bool], dict[int, _Span]] = defaultdict(dict)
        self._waiting: list[tuple[Piece, Played]] = []
        self._opened = self._written = time.monotonic()
        self._last_read: tuple[Path, np.ndarray] | None = None
        self._lock = filelock.FileLock(folder / _LOCK, timeout=0)
        self.games = 0

    def __enter__(self) -> Self:
        check_writable(self._folder)
        with writing_to(self._folder):
            self._check_manifest()
            self._folder.mkdir(parents=True, exist_ok=True)
            try:
                self._lock.acquire()
            except filelock.Timeout:
                raise refuse(self._folder, "Another decklab is running in this folder.") from None
            self._write_manifest()
            for path in sorted(self._parts.glob("part-*.parquet")):
                self._index(path)
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self.flush()
        finally:
            self._lock.release()

    def stored_until(self, tables: Tables, detailed: bool, first: int, end: int) -> int:
        """The number of the first game from `first` that must still be played."""
        spans = self._spans[tables.digest, detailed]
        while first < end and first in spans:
            # Card facts are totals, so a detailed span cannot be cut short.
            if detailed and first + spans[first].count > end:
                break
            first += spans[first].count
        return min(first, end)

    def read(self, tables: Tables, detailed: bool, first: int, end: int) -> Iterator[Played]:
        while first < end:
            span = self._spans[tables.digest, detailed][first]
            rows = slice(span.row, span.row + min(span.count, end - first))
            yield Played(self._outcomes(span.path, tables)[rows], _facts_array(span.facts))
            first += span.count

    def add(self, piece: Piece, played: Played) -> None:
        self._waiting.append((piece, played))
        now, (soonest, latest) = time.monotonic(), _SECONDS_BETWEEN_PARTS
        pause = min(latest, max(soonest, (now - self._opened) * _SHARE_AT_RISK))
        if now - self._written > pause or sum(p.count for p, _ in self._waiting) > _MOST_ROWS:
            self.flush()

    def flush(self) -> None:
        self._written = time.monotonic()
        waiting, self._waiting = self._waiting, []
        if not waiting:
            return
        head = waiting[0][0]
        name = f"part-{head.first:012}-{head.tables.digest[:12]}{'d' * head.detailed}.parquet"
        metadata = {"format_version": FORMAT_VERSION, "spans": [_describe(*w) for w in waiting]}
        with draft_of(self._parts / name) as draft, draft.open("wb") as file:
            rows = rows_of([(piece, played.outcomes) for piece, played in waiting])
            rows.write_parquet(file, metadata={_METADATA_KEY: json.dumps(metadata)})

    def _outcomes(self, path: Path, tables: Tables) -> np.ndarray:
        if self._last_read is None or self._last_read[0] != path:
            try:
                rows = pl.read_parquet(path, glob=False)
            except (OSError, pl.exceptions.PolarsError, pl.exceptions.PanicException):
                raise _damaged(path) from None
            self._last_read = path, outcomes_of(rows, tables.rules)
        return self._last_read[1]

    def _index(self, path: Path) -> None:
        try:
            spans = json.loads(pl.read_parquet_metadata(path.read_bytes())[_METADATA_KEY])["spans"]
        except (ValueError, KeyError, pl.exceptions.PolarsError):
            raise _damaged(path) from None
        row = 0
        for span in spans:
            key = span["match"], span["facts"] is not None
            self._spans[key][span["first"]] = _Span(path, row, span["count"], span["facts"])
            row += span["count"]
        self.games += row

    def _check_manifest(self) -> None:
        path = self._folder / MANIFEST
        if not path.exists():
            if any(self._parts.glob("part-*.parquet")):
                raise refuse(self._parts, f"These games have no {MANIFEST}. Use another folder.")
            return
        try:
            manifest = json.loads(path.read_bytes())
            version, run = int(manifest["format_version"]), dict(manifest["run"])
        except (ValueError, KeyError, TypeError):
            raise refuse(path, "This is not a decklab manifest. Use another folder.") from None
        if version > FORMAT_VERSION:
            raise refuse(path, f"A newer decklab stored this run (format {version}). Upgrade.")
        if other := [
            name.replace("_", " ") for name in self._run if run.get(name) != self._run[name]
        ]:
            raise refuse(
                self._folder,
                f"This folder holds a run that differs in: {', '.join(other)}. "
                "Runs are never mixed: use another folder, or delete this one.",
            )

    def _write_manifest(self) -> None:
        if not (self._folder / MANIFEST).exists():
            manifest = {"format_version": FORMAT_VERSION, "decklab": __version__, "run": self._run}
            with draft_of(self._folder / MANIFEST) as draft:
                draft.write_text(json_text(manifest))


def _damaged(path: Path) -> Exception:
    return refuse(path, "This part is damaged. Delete it and the parts after it, and run again.")


def _describe(piece: Piece, played: Played) -> dict[str, object]:
    facts = played.facts
    seen = (
        None
        if facts is None
        else [[i, *row] for i, row in enumerate(facts.ravel().tolist()) if any(row)]
    )
    return {"match": piece.tables.digest, "first": piece.first, "count": piece.count, "facts": seen}


def _facts_array(rows: Sequence[Sequence[int]] | None) -> np.ndarray | None:
    if rows is None:
        return None
    facts: np.ndarray = CardFacts.array(MAX_PLAYERS * MAX_KINDS)
    for index, *values in rows:
        facts[index] = tuple(values)
    return facts.reshape(-1, MAX_KINDS)
