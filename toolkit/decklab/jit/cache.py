"""Keeps each program's machine code between runs, in a file of the user's cache directory.

The file is named after a hash of all that the code depends on, is checked before it is loaded, and
appears whole or not at all. Whatever goes wrong, the program is just compiled again.
"""

import hashlib
import json
import logging
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

import llvmlite
import llvmlite.binding as llvm

from decklab.errors import InputError
from decklab.formats.cache_folder import cache_folder
from decklab.formats.drafts import draft_of

_MAGIC = b"decklab machine code, format 1\n"


@dataclass(frozen=True)
class MachineCode:
    """An object file, and the symbol of each entry in it."""

    symbols: dict[str, str]
    content: bytes


def cache_file(title: str, sources: Iterable[Path | str], settings: Mapping[str, str]) -> Path:
    """Each source is a file, or some text."""
    key = hashlib.sha256(repr([_toolchain(), sorted(settings.items())]).encode())
    for source in sources:
        key.update(source.read_bytes() if isinstance(source, Path) else source.encode())
    return cache_folder() / f"{title.lower().replace(' ', '-')}-{key.hexdigest()[:24]}.bin"


def _toolchain() -> list[object]:
    processor = [llvm.get_process_triple(), llvm.get_host_cpu_name()]
    with suppress(RuntimeError):  # Not every platform lists its features.
        processor.append(llvm.get_host_cpu_features().flatten())
    return [sys.version, version("numba"), llvmlite.__version__, processor]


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


def save(path: Path, code: MachineCode) -> None:
    payload = json.dumps(code.symbols).encode() + b"\n" + code.content
    try:
        with draft_of(path) as draft:
            draft.write_bytes(_header(path, payload) + payload)
    except InputError:
        logging.getLogger("decklab").warning(
            f"Cannot write to {path.parent}, so the next run will compile again. "
            "Set DECKLAB_CACHE_DIR to a folder you can write to."
        )


def _header(path: Path, payload: bytes) -> bytes:
    # The name is summed too, so that one program's file copied over another's is seen as damage.
    return _MAGIC + hashlib.sha256(path.name.encode() + payload).digest()
