"""Keeps each program's machine code between runs, in a file of the user's cache directory.

The file is named after a hash of all that the code depends on, is checked before it is loaded, and
appears whole or not at all. Whatever goes wrong, the program is just compiled again.
"""

import hashlib
import logging
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

import llvmlite
import llvmlite.binding as llvm

from decklab.errors import InputError
from decklab.formats.cache_folder import cache_folder
from decklab.formats.drafts import draft_of

_MAGIC = b"decklab machine code, format 2\n"


def cache_file(title: str, sources: Iterable[Path | str], settings: Mapping[str, str]) -> Path:
    """Each source is a file, or some text."""
    key = hashlib.sha256(repr([_toolchain(), sorted(settings.items())]).encode())
    for source in sources:
        key.update(source.read_bytes() if isinstance(source, Path) else source.encode())
    return cache_folder() / f"{title.lower().replace(' ', '-')}-{key.hexdigest()[:24]}.bin"


def _toolchain() -> list[object]:
    return [sys.version, llvmlite.__version__, this_processor()]


def this_processor() -> tuple[str, str, str]:
    """As LLVM knows it: its family and system, its name, and its features."""
    features = ""
    with suppress(RuntimeError):  # Not every platform lists them.
        features = llvm.get_host_cpu_features().flatten()
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features


def load(path: Path) -> bytes | None:
    """The code in a file, or None if it is missing or damaged."""
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    code = stored[len(_header(path, b"")) :]
    return code if stored.startswith(_header(path, code)) else None


def save(path: Path, code: bytes) -> None:
    try:
        with draft_of(path) as draft:
            draft.write_bytes(_header(path, code) + code)
    except InputError:
        logging.getLogger("decklab").warning(
            f"Cannot write to {path.parent}, so the next run will compile again. "
            "Set DECKLAB_CACHE_DIR to a folder you can write to."
        )


def _header(path: Path, code: bytes) -> bytes:
    # The name is summed too, so that one program's file copied over another's is seen as damage.
    return _MAGIC + hashlib.sha256(path.name.encode() + code).digest()
