"""One Parquet file of a store. Its metadata says which games it holds, and its name sums it."""

import hashlib
import io
import json
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from decklab.engine.lineup import MAX_DECK_CARDS
from decklab.engine.outcomes import CARD_FACTS
from decklab.rulebook.limits import MAX_SEATS
from decklab.run.batches import Piece
from decklab.run.code_digest import code_digest
from decklab.run.game_rows import rows_of
from decklab.run.simulator import Played

FORMAT_VERSION = 1
GAMES, PILOT = "games", ".pilot"
"""A run's folders of parts."""
_METADATA_KEY = "decklab"

Entry = tuple[str, Piece, Played]
"""Games to be stored, with the key of their match."""


@dataclass(frozen=True)
class Span:
    """Consecutive games of one match, at some row of a part, and the code that played them."""

    path: Path
    row: int
    code: str | None
    match: str
    first: int
    count: int
    facts: list[list[int]] | None

    def facts_array(self) -> np.ndarray | None:
        if self.facts is None:
            return None
        facts = np.zeros(MAX_SEATS * MAX_DECK_CARDS, CARD_FACTS)
        for index, *values in self.facts:
            facts[index] = tuple(values)
        return facts.reshape(-1, MAX_DECK_CARDS)


def encode(entries: Sequence[Entry]) -> tuple[str, bytes]:
    """A part's name, without a suffix, and its content. The same games give the same name."""
    metadata = {
        "format_version": FORMAT_VERSION,
        "code": code_digest(),
        "spans": _describe(entries),
    }
    # Ctrl-C inside polars is raised twice. The second comes in `closing`, where it is harmless.
    with closing(io.BytesIO()) as buffer:
        rows = rows_of([(piece, played.outcomes) for _, piece, played in entries])
        rows.write_parquet(buffer, metadata={_METADATA_KEY: json.dumps(metadata)})
        content = buffer.getvalue()
    return f"part-{entries[0][1].first:012}-{_checksum(content)}", content


def suffix_of(parts: str) -> str:
    """A search for Parquet files must find a run's games, and not those of its pilot."""
    return ".parquet" if parts == GAMES else ".part"


def parts_in(folder: Path, parts: str) -> list[Path]:
    return sorted((folder / parts).glob(f"part-{'[0-9]' * 12}-{'[0-9a-f]' * 16}{suffix_of(parts)}"))


def spans_in(path: Path) -> list[Span] | None:
    """The games in a part, or None if it is damaged."""
    content = path.read_bytes()
    if not path.stem.endswith(_checksum(content)):
        return None
    spans, row, metadata = [], 0, json.loads(pl.read_parquet_metadata(content)[_METADATA_KEY])
    for span in metadata["spans"]:
        spans.append(Span(path, row, metadata.get("code"), **span))
        row += span["count"]
    return spans


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _describe(entries: Sequence[Entry]) -> list[dict[str, Any]]:
    """Pieces that follow on become one span, so that a long run's index stays small."""
    spans: list[dict[str, Any]] = []
    follows_on = None
    for match, piece, played in entries:
        facts = None if played.facts is None else _nonzero_rows(played.facts)
        if facts is None and follows_on == (match, piece.request, piece.first):
            spans[-1]["count"] += piece.count
        else:
            spans.append(
                {"match": match, "first": piece.first, "count": piece.count, "facts": facts}
            )
        follows_on = match, piece.request, piece.first + piece.count
    return spans


def _nonzero_rows(facts: np.ndarray) -> list[list[int]]:
    return [[index, *row] for index, row in enumerate(facts.ravel().tolist()) if any(row)]
