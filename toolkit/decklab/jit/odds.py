"""How often each branch of each kernel is taken, as measured once and kept in a file.

With these odds, LLVM lays the usual path out straight and gives it the registers. They change no
result. A kernel that has been edited since they were measured is compiled without them.
"""

import inspect
import json
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import FunctionType

CERTAIN = 1_000
_FORMAT_VERSION = 1

Odds = Mapping[str, Sequence[int]]
"""By `label_of` a kernel: for each of its branches, the chance that the condition holds."""
NO_ODDS: Odds = {}


def label_of(kernel: FunctionType) -> str:
    """Its name, and a checksum of its source."""
    checksum = zlib.crc32(inspect.getsource(kernel).encode())
    return f"{kernel.__module__.rpartition('.')[2]}.{kernel.__name__} {checksum:08x}"


def chance(held: int, failed: int) -> int:
    """Never quite 0 or `CERTAIN`, since other cards may do what the measured ones did not."""
    return min(max(round(CERTAIN * (held + 1) / (held + failed + 2)), 1), CERTAIN - 1)


def read_odds(path: Path) -> Odds:
    stored = json.loads(path.read_bytes()) if path.exists() else {}
    return stored["odds"] if stored.get("format_version") == _FORMAT_VERSION else NO_ODDS


def write_odds(path: Path, odds: Odds) -> None:
    """With a line for each kernel."""
    lines = ",\n".join(f'"{label}": {list(odds[label])}' for label in sorted(odds))
    path.write_text(f'{{"format_version": {_FORMAT_VERSION}, "odds": {{\n{lines}\n}}}}\n')
