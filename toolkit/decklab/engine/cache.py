"""Keeps each game's machine code between runs, in one file of the user's cache directory.

The file is named after a hash of all that the code depends on, is checked before it is loaded, and
appears whole or not at all. Whatever goes wrong, the game is just compiled again.
"""

import hashlib
import json
import os
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import llvmlite
import llvmlite.binding as llvm
import platformdirs

_MAGIC = b"decklab machine code, format 1\n"
_COMPILE_FLAGS = ("NUMBA_BOUNDSCHECK", "NUMBA_OPT", "NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES")


@dataclass(frozen=True)
class MachineCode:
    """An object file, and the symbol of each entry in it."""

    symbols: dict[str, str]
    content: bytes


def cache_file(name: str, sources: Iterable[Path]) -> Path:
    key = hashlib.sha256(repr(_toolchain()).encode())
    for source in sources:
        key.update(source.read_bytes())
    folder = os.environ.get("DECKLAB_CACHE_DIR") or platformdirs.user_cache_dir("decklab")
    return Path(folder) / f"{name}-{key.hexdigest()[:24]}.bin"


def _toolchain() -> list[object]:
    # Each Numba release has its own llvmlite, whose version is far quicker to ask for.
    processor = [llvm.get_process_triple(), llvm.get_host_cpu_name()]
    with suppress(RuntimeError):  # Not every platform lists its features.
        processor.append(llvm.get_host_cpu_features().flatten())
    return [llvmlite.__version__, processor, [os.environ.get(flag) for flag in _COMPILE_FLAGS]]


def load(path: Path) -> MachineCode | None:
    """The code in a file, or None if it is missing or damaged."""
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    payload = stored[len(_header(path, b"")) :]
    if not stored.startswith(_header(path, payload)):
        return None
    symbols, _, content = payload.partition(b"\n")
    return MachineCode(json.loads(symbols), content)


def save(path: Path, code: MachineCode) -> bool:
    """Write the code. False if the folder cannot be written to."""
    payload = json.dumps(code.symbols).encode() + b"\n" + code.content
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder) / path.name
            draft.write_bytes(_header(path, payload) + payload)
            draft.replace(path)
    except OSError:
        return False
    return True


def _header(path: Path, payload: bytes) -> bytes:
    # The name is summed too, so that one game's file copied over another's is seen as damage.
    return _MAGIC + hashlib.sha256(path.name.encode() + payload).digest()
