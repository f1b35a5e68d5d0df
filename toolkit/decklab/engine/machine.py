"""One game's machine code, loaded from the cache or compiled on first use, ready to call."""

import ctypes
import inspect
import logging
import threading
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm
import numpy as np

from decklab.engine import cache, play, search
from decklab.engine.compiling import Kernel, specialise
from decklab.engine.contract import GameDefinition
from decklab.engine.records import dtype_of
from decklab.model import limits

_log = logging.getLogger("decklab")
_lock = threading.Lock()
# Numba's statuses for a normal return and for returning None.
_RETURNED = (0, -2)


class _Entry:
    """Calls an entry of `play` without the GIL. Records are given as arrays."""

    def __init__(self, kernel: Kernel, address: int) -> None:
        self._name = kernel.function.__name__
        self._layouts = [dtype_of(hint).base for hint in kernel.annotations()[0]]
        parameters = [ctypes.c_void_p if at.fields else ctypes.c_int64 for at in self._layouts]
        # Numba puts first the addresses for the result and for an exception.
        hidden = [ctypes.c_void_p, ctypes.c_void_p]
        self._call = ctypes.CFUNCTYPE(ctypes.c_int32, *hidden, *parameters)(address)

    def __call__(self, *arguments: Any) -> int:
        result, exception = ctypes.c_int64(), ctypes.c_void_p()
        values = [_raw(*pair) for pair in zip(arguments, self._layouts, strict=True)]
        if self._call(ctypes.byref(result), ctypes.byref(exception), *values) not in _RETURNED:
            raise IndexError(f"a bounds or overflow check failed inside {self._name}")
        return result.value


def _raw(argument: Any, layout: np.dtype[Any]) -> int:
    if not layout.fields:
        return int(argument)
    if argument.itemsize != layout.itemsize or not argument.flags.c_contiguous:
        raise TypeError(f"expected an array of {layout}")
    return int(argument.ctypes.data)


class Machine:
    """The entries of `play`, compiled for one game.

    Each game has an execution engine to itself, so that no symbol of one can stand for another's.
    """

    def __init__(self, rules: GameDefinition) -> None:
        entries = _entries(rules)
        code = _cached_or_compiled(rules, entries)
        llvm.initialize_native_target()
        llvm.initialize_native_asmprinter()
        target = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target)
        self._engine.add_object_file(llvm.ObjectFileRef.from_data(code.content))
        self._engine.finalize_object()
        self._entries = {
            name: _Entry(entry, self._engine.get_function_address(code.symbols[name]))
            for name, entry in entries.items()
        }

    def __getattr__(self, name: str) -> _Entry:
        return self._entries[name]


_machines: dict[str, Machine] = {}


def machine_for(rules: GameDefinition) -> Machine:
    with _lock:
        if rules.name not in _machines:
            _machines[rules.name] = Machine(rules)
        return _machines[rules.name]


def _entries(rules: GameDefinition) -> dict[str, Kernel]:
    verbs = rules.verbs()
    names = {"verbs": verbs, "Game": verbs.Game, "Style": verbs.Style}
    loop = vars(specialise(play, search=specialise(search, **names), **names))
    return {
        name: value for name, value in loop.items() if isinstance(value, Kernel) and value.entry
    }


def _cached_or_compiled(rules: GameDefinition, entries: dict[str, Kernel]) -> cache.MachineCode:
    path = cache.cache_file(rules.name, _sources(rules))
    if code := cache.load(path):
        return code
    _log.warning(f"Compiling {rules.schema.title}. This takes up to half a minute, just once.")
    from decklab.engine.compiler import compile_entries

    code = compile_entries(entries)
    if not cache.save(path, code):
        _log.warning(
            f"Cannot write to {path.parent}, so the next run will compile again. "
            "Set DECKLAB_CACHE_DIR to a folder you can write to."
        )
    return code


def _sources(rules: GameDefinition) -> list[Path]:
    """Every file that compiled code can take a function or a constant from."""
    folders = [Path(__file__).parent, Path(inspect.getfile(type(rules))).parent]
    return [Path(limits.__file__), *(file for at in folders for file in sorted(at.rglob("*.py")))]
