"""Marks the functions that become machine code. Marking is free: Numba is not even imported.

A kernel is compiled for the types in its annotations: numbers, records and arrays of them.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, replace
from types import FunctionType, ModuleType
from typing import Any, TypeVar, cast, get_type_hints

F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True, eq=False)
class Kernel:
    function: Callable[..., Any]
    inline: bool = False
    entry: bool = False

    def annotations(self) -> tuple[list[Any], Any]:
        """The annotations of the parameters, and of the result."""
        hints = get_type_hints(self.function, include_extras=True)
        return [hints[name] for name in inspect.signature(self.function).parameters], hints[
            "return"
        ]


def kernel(function: F) -> F:
    """A function that only other kernels call."""
    return cast(F, Kernel(function))


def inline(function: F) -> F:
    """A kernel on the hot path, copied into each of its callers."""
    return cast(F, Kernel(function, inline=True))


def entry(function: F) -> F:
    """A kernel that Python calls. It takes integers and records, and may return an integer."""
    return cast(F, Kernel(function, entry=True))


def specialise(template: ModuleType, **names: object) -> ModuleType:
    """A copy of a module of kernels, in which `names` are bound anew."""
    copy = ModuleType(template.__name__)
    namespace = vars(copy)
    namespace.update({**vars(template), **names})
    for name, value in vars(template).items():
        if isinstance(value, Kernel) and value.function.__module__ == template.__name__:
            function = FunctionType(value.function.__code__, namespace)
            function.__annotations__ = value.function.__annotations__
            namespace[name] = replace(value, function=function)
    return copy
