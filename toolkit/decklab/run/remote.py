"""What a cluster's worker runs."""

import hashlib
import pickle
from functools import cache, lru_cache
from pathlib import Path

from decklab.run.batches import StopSignal, play_batch
from decklab.version import __version__

_RUNS_REMEMBERED = 64


@cache
def build() -> str:
    """Equal for installations with the same source. Other releases call it, so keep its name."""
    digest = hashlib.sha256()
    for path in sorted(Path(__file__).parents[1].rglob("*.py"), key=Path.as_posix):
        digest.update(path.read_text(encoding="utf-8").encode())  # Whatever the line endings.
    return f"decklab {__version__} (source {digest.hexdigest()[:12]})"


def play(run: str, batch: bytes) -> bytes:
    return pickle.dumps(play_batch(pickle.loads(batch), _stop_signal(run)))


def stop(run: str) -> None:
    """Dask cannot cancel a running task, and a deep search would hold its thread for hours."""
    _stop_signal(run).send()


@lru_cache(_RUNS_REMEMBERED)
def _stop_signal(run: str) -> StopSignal:
    return StopSignal()
