"""Marks the functions that become machine code. A marked function is still plain Python.

A kernel is compiled for the types in its annotations: numbers, tuples, and what `records` declares.
It may use loops and other kernels, but no recursion.
"""

import builtins
import importlib.util
from collections.abc import Callable, Mapping
from enum import Enum, auto
from types import ModuleType
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])


class Mark(Enum):
    KERNEL = auto()
    INLINE = auto()
    SELDOM = auto()
    ENTRY = auto()
    PYTHON_ONLY = auto()


def mark_of(value: object) -> Mark | None:
    return getattr(value, "_mark", None)


def _marked(function: F, mark: Mark) -> F:
    vars(function)["_mark"] = mark
    return function


def kernel(function: F) -> F:
    """A function that other kernels call."""
    return _marked(function, Mark.KERNEL)


def inline(function: F) -> F:
    """A kernel on the hot path, copied into each of its callers."""
    return _marked(function, Mark.INLINE)


def seldom(function: F) -> F:
    """A kernel off the hot path. Its callers are compiled for the case where they pass it by."""
    return _marked(function, Mark.SELDOM)


def entry(function: F) -> F:
    """A kernel that Python calls. It takes integers and records, and may return an integer."""
    return _marked(function, Mark.ENTRY)


def python_only(function: F) -> F:
    """A statement that calls this is left out of machine code, arguments and all."""
    return _marked(function, Mark.PYTHON_ONLY)


def specialise(template: ModuleType, swaps: Mapping[ModuleType, ModuleType]) -> ModuleType:
    """A copy of a module whose `from ... import` statements read other modules in place of some."""
    by_name = {old.__name__: new for old, new in swaps.items()}

    def swapping_import(name: str, *arguments: Any) -> ModuleType:
        return by_name.get(name) or __import__(name, *arguments)

    spec = template.__spec__
    assert spec and spec.loader
    copy = importlib.util.module_from_spec(spec)
    vars(copy)["__builtins__"] = {**vars(builtins), "__import__": swapping_import}
    spec.loader.exec_module(copy)
    return copy
