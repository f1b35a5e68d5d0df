"""Marks the functions that become machine code. A marked function is still plain Python.

A kernel is compiled for the types in its annotations: numbers, tuples, and what `records` declares.
It may use loops and other kernels, but no recursion.
"""

from collections.abc import Callable
from enum import Enum, auto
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
    """A function that other kernels call. It is never copied into them."""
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
