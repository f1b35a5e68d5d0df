"""What a cluster's worker is sent, and what it runs."""

import hashlib
import io
import pickle
import platform
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

from decklab.players.weights import Weights
from decklab.run.batches import Job, Simulators, play_batch
from decklab.version import __version__

_RUNS_REMEMBERED = 64


@cache
def build() -> str:
    """Equal for installations with one source and Python. Other releases call it by name."""
    digest = hashlib.sha256()
    for path in sorted(Path(__file__).parents[1].rglob("*.py"), key=Path.as_posix):
        digest.update(path.read_text(encoding="utf-8").encode())  # Whatever the line endings.
    python = ".".join(platform.python_version_tuple()[:2])
    return f"decklab {__version__} (source {digest.hexdigest()[:12]}) on Python {python}"


def pack(batch: Sequence[Job]) -> tuple[bytes, list[Weights]]:
    """A batch without its weights, which are large and the same for many, and then those."""
    packed = io.BytesIO()
    packer = _Packer(packed)
    packer.dump(batch)
    return packed.getvalue(), packer.weights


class _Packer(pickle.Pickler):
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.weights: list[Weights] = []

    def persistent_id(self, value: object) -> int | None:
        if not isinstance(value, Weights):
            return None
        self.weights += [value] * (value not in self.weights)
        return self.weights.index(value)


class _Unpacker(pickle.Unpickler):
    def __init__(self, batch: bytes, weights: Sequence[bytes]) -> None:
        super().__init__(io.BytesIO(batch))
        self._weights = list(map(Weights.of, weights))

    def persistent_load(self, index: int) -> Weights:
        return self._weights[index]


def play(run: str, batch: bytes, *weights: bytes) -> bytes:
    return pickle.dumps(play_batch(_Unpacker(batch, weights).load(), _simulators(run)))


def stop(run: str) -> None:
    """Dask cannot cancel a running task, and a deep search would hold its thread for hours."""
    _simulators(run).stop()


@lru_cache(_RUNS_REMEMBERED)
def _simulators(run: str) -> Simulators:
    return Simulators()
