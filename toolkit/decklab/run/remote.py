"""What a cluster's worker runs."""

import hashlib
import pickle
from functools import cache, lru_cache
from pathlib import Path

from decklab.run.batches import StopSignal, play_batch
from decklab.version import __version__

# The code that decides how a game goes, its rules version included, and how it is handed over.
_SOURCES = (
    "cards/limits.py",
    "engine/**/*.py",
    "games/*/**/*.py",
    "simulation/batches.py",
    "simulation/remote.py",
    "simulation/table.py",
)
_RUNS_REMEMBERED = 64


@cache
def build() -> str:
    """Equal for installations that play the same games. Every release must keep this name."""
    package, digest = Path(__file__).parents[1], hashlib.sha256()
    for pattern in _SOURCES:
        for path in sorted(package.glob(pattern), key=Path.as_posix):
            digest.update(path.read_text(encoding="utf-8").encode())  # Whatever the line endings.
    return f"decklab {__version__} (engine {digest.hexdigest()[:12]})"


def play(run: str, batch: bytes) -> bytes:
    return pickle.dumps(play_batch(pickle.loads(batch), _brake_of(run)))


def stop(run: str) -> None:
    """Dask cannot cancel a running task, and a deep search would hold its thread for hours."""
    _brake_of(run).send()


@lru_cache(_RUNS_REMEMBERED)
def _brake_of(run: str) -> StopSignal:
    return StopSignal()
