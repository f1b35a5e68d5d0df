"""LLVM's function for each kernel that a program calls."""

import inspect
from functools import cache
from types import FunctionType
from typing import Any

from llvmlite import ir

from decklab.jit.compiler.values import BIT, Type, registers_for, type_of
from decklab.jit.kernels import Mark, mark_of

# LLVM would copy a kernel into its only caller, and in so large a function run short of registers.
_ATTRIBUTES: dict[Mark | None, tuple[str, ...]] = {
    Mark.KERNEL: ("noinline",),
    Mark.SELDOM: ("cold", "noinline"),
    Mark.INLINE: ("alwaysinline",),
    Mark.ENTRY: ("alwaysinline",),
}


@cache
def signature_of(kernel: FunctionType) -> tuple[list[Type], Type]:
    """Its parameters and its result."""
    *parameters, result = map(type_of, inspect.get_annotations(kernel).values())
    return parameters, result


class Functions:
    """`needed` lists the kernels, and grows as they are met."""

    def __init__(self, is_checked: bool) -> None:
        self.module, self.is_checked = ir.Module(), is_checked
        self.needed: list[FunctionType] = []

    def of(self, kernel: FunctionType) -> Any:
        name = f"{kernel.__module__}.{kernel.__name__}"
        if name not in self.module.globals:
            parameters, result = signature_of(kernel)
            results = ir.LiteralStructType(registers_for(result) + [BIT] * self.is_checked)
            registers = [register for type_ in parameters for register in registers_for(type_)]
            function = ir.Function(self.module, ir.FunctionType(results, registers), name)
            function.linkage = "internal"
            for attribute in (*_ATTRIBUTES[mark_of(kernel)], "nounwind"):
                function.attributes.add(attribute)
            self.needed.append(kernel)
        return self.module.globals[name]
