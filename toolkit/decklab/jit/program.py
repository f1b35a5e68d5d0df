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
from decklab.jit.records import ctype_of

Entries = dict[str, Callable[..., Any]]

_SWITCH = "DECKLAB_ENGINE"
# Numba's statuses for a normal return and for returning None.
_RETURNED = (0, -2)
# Each takes 200 MB, and with this many the linker, which works alone, is the longer part.
_MOST_COMPILERS = 4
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
    wait: str = "about half a minute, just once",
) -> Entries:
    """Some entries, as `build` runs them.

    The compiler's process calls `find_entries` too, so it must pickle. `sources` are all the files
    that the entries can take a function or a constant from.
    """
    entries = find_entries()
    if build is Build.PYTHON:
        return entries
    settings = {name: value for name, value in os.environ.items() if name.startswith("NUMBA_")}
    settings["NUMBA_BOUNDSCHECK"] = str(int(build is Build.CHECKED))
    path = cache.cache_file(title, sources, settings)
    code = cache.load(path)
    if not code:
        _log.warning(f"Compiling {title}. This takes {wait}.")
        code = _compile(find_entries, settings)
        cache.save(path, code)
    # An execution engine of its own, so that no symbol of another program can stand for one here.
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target)
    engine.add_object_file(llvm.ObjectFileRef.from_data(code.content))
    engine.finalize_object()
    compiled = _Checked if build is Build.CHECKED else _Compiled
    return {name: compiled(entry, engine, code.symbols[name]) for name, entry in entries.items()}


def _compile(find_entries: Callable[[], Entries], settings: dict[str, str]) -> cache.MachineCode:
    """In other processes, which Ctrl-C can end at once, and which keep Numba out of this one."""
    from joblib import cpu_count  # Slow to import, and only a first run needs it here.

    search_path = os.pathsep.join(str(Path(folder).absolute()) for folder in sys.path)
    environment = {**os.environ, **settings, "PYTHONPATH": search_path}
    count = min(cpu_count(), _MOST_COMPILERS)
    shares = [f"share-{number}" for number in range(count)]
    # An empty folder, since Numba would read settings from the current one.
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "job").write_bytes(pickle.dumps(find_entries))
        lowering = [["job", share, str(number), str(count)] for number, share in enumerate(shares)]
        _run_together("decklab.jit.compiler", lowering, folder, environment)
        _run_together("decklab.jit.linker", [["code", *shares]], folder, environment)
        code: cache.MachineCode = pickle.loads((folder / "code").read_bytes())
        return code


def _run_together(
    module: str, arguments: list[list[str]], folder: Path, environment: dict[str, str]
) -> None:
    with ExitStack() as running:
        processes = []
        for words in arguments:
            process = subprocess.Popen(
                [sys.executable, "-m", module, *words],
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                cwd=folder,
                env=environment,
            )
            processes.append(running.enter_context(process))
            running.callback(process.wait)
            running.callback(process.kill)
        for process in processes:
            _, complaint = process.communicate()
            if process.returncode:
                raise RuntimeError(f"The compiler failed:\n{complaint.decode(errors='replace')}")


class _Compiled:
    """Calls an entry's machine code, without the GIL."""

    _returned: Any = ctypes.c_int64
    _first: tuple[Any, ...] = ()

    def __init__(self, entry: Callable[..., Any], engine: Any, symbol: str) -> None:
        self._name = entry.__name__
        self._engine = engine  # The code lives as long as this does.
        *hints, _ = inspect.get_annotations(entry).values()
        signature = ctypes.CFUNCTYPE(self._returned, *self._first, *map(_parameter_type, hints))
        self.address = engine.get_function_address(symbol)
        self._call = signature(self.address)

    def __call__(self, *arguments: Any) -> int:
        return int(self._call(*arguments))


class _Checked(_Compiled):
    """Numba's way: a status is returned, and addresses for the result and an error come first."""

    _returned = ctypes.c_int32
    _first = ctypes.c_void_p, ctypes.c_void_p

    def __call__(self, *arguments: Any) -> int:
        result, exception = ctypes.c_int64(), ctypes.c_void_p()
        if self._call(ctypes.byref(result), ctypes.byref(exception), *arguments) not in _RETURNED:
            raise IndexError(f"a bounds or overflow check failed inside {self._name}")
        return result.value


def _parameter_type(hint: Any) -> Any:
    """ctypes then refuses a record of the wrong class."""
    ctype = ctype_of(hint)
    if issubclass(ctype, ctypes.Array):
        return ctypes.POINTER(ctype._type_)
    return ctypes.POINTER(ctype) if issubclass(ctype, ctypes.Structure) else ctype
