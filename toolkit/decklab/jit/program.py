"""Entries that are ready to call: loaded from the cache, compiled first, or left as Python."""

import ctypes
import inspect
import logging
import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from enum import StrEnum, auto
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm

from decklab.errors import InputError
from decklab.jit import cache
from decklab.jit.native import TRAPPED
from decklab.jit.records import ctype_of

Entries = dict[str, Callable[..., Any]]

_SWITCH = "DECKLAB_ENGINE"
_log = logging.getLogger("decklab")


class Build(StrEnum):
    FAST = auto()
    CHECKED = auto()  # Traps on an index out of range, or a value too big for its field.
    PYTHON = auto()  # Not compiled: for tracebacks, debuggers and coverage.


def chosen_build() -> Build:
    try:
        return Build(os.environ.get(_SWITCH) or Build.FAST)
    except ValueError:
        raise InputError(f"{_SWITCH} must be one of: {', '.join(Build)}.") from None


def load(
    title: str,
    find_entries: Callable[[], Entries],
    sources: Iterable[Path | str],
    build: Build,
    wait: str = "about ten seconds, just once",
) -> Entries:
    """Some entries, as `build` runs them.

    The compiler's process calls `find_entries` too, so it must pickle. `sources` are all the files
    that the entries can take a function or a constant from.
    """
    entries = find_entries()
    if build is Build.PYTHON:
        return entries
    path = cache.cache_file(title, sources, {"build": build.value})
    code = cache.load(path)
    if not code:
        _log.warning(f"Compiling {title}. This takes {wait}.")
        code = _compile(find_entries, build)
        cache.save(path, code)
    # An execution engine of its own, so that no symbol of another program can stand for one here.
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target)
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return {name: _Compiled(entry, engine, name) for name, entry in entries.items()}


def _compile(find_entries: Callable[[], Entries], build: Build) -> bytes:
    """In another process, since Ctrl-C could not stop LLVM in this one."""
    search_path = os.pathsep.join(str(Path(folder).absolute()) for folder in sys.path)
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        job, code = Path(folder, "job"), Path(folder, "code")
        job.write_bytes(pickle.dumps((find_entries, build is Build.CHECKED)))
        process = subprocess.Popen(
            [sys.executable, "-m", "decklab.jit.compiler", job, code],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            cwd=folder,
            env={**os.environ, "PYTHONPATH": search_path},
        )
        running.enter_context(process)
        running.callback(process.wait)
        running.callback(process.kill)
        _, complaint = process.communicate()
        if process.returncode:
            raise RuntimeError(f"The compiler failed:\n{complaint.decode(errors='replace')}")
        return code.read_bytes()


class _Compiled:
    """Calls an entry's machine code, without the GIL."""

    def __init__(self, entry: Callable[..., Any], engine: Any, name: str) -> None:
        self._name = name
        self._engine = engine  # The code lives as long as this does.
        *hints, _ = inspect.get_annotations(entry).values()
        self.address = engine.get_function_address(name)
        self._call = ctypes.CFUNCTYPE(ctypes.c_int64, *map(_parameter_type, hints))(self.address)

    def __call__(self, *arguments: Any) -> int:
        result: int = self._call(*arguments)
        if result == TRAPPED:
            raise IndexError(f"a bounds or overflow check failed inside {self._name}")
        return result


def _parameter_type(hint: Any) -> Any:
    """ctypes then refuses a record of the wrong class."""
    ctype = ctype_of(hint)
    if issubclass(ctype, ctypes.Array):
        return ctypes.POINTER(ctype._type_)
    return ctypes.POINTER(ctype) if issubclass(ctype, ctypes.Structure) else ctype
