"""Compiles a game's kernels with Numba into one object file.

`numba.njit` would optimise and emit each of some two hundred small functions, and again inside
every caller, which takes minutes. Here Numba types and lowers them all into one module, which LLVM
optimises once, as a whole program. The result needs no Numba to run (see `machine`).
"""

from collections.abc import Mapping
from functools import cache
from typing import Any, get_args, get_origin

import llvmlite.binding as llvm
import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils, compiler
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.typing.templates import make_concrete_template
from numba.extending import lower_builtin, type_callable, typeof_impl

from decklab.engine import native
from decklab.engine.cache import MachineCode
from decklab.engine.compiling import Kernel
from decklab.engine.pointers import Pointer, value_type
from decklab.engine.records import dtype_of


class _Program(JITCodeLibrary):  # type: ignore[misc]
    """Gathers kernels unoptimised until it is finalised."""

    def __init__(self) -> None:
        super().__init__(cpu_target.target_context.codegen(), "decklab")
        self.enable_object_caching()
        self.lowered: dict[Kernel, Any] = {}

    def lower(self, kernel: Kernel) -> Any:
        if kernel not in self.lowered:
            contexts = cpu_target.typing_context, cpu_target.target_context
            signature = _signature(kernel)
            types_ = signature.args, signature.return_type
            result = compiler.compile_extra(
                *contexts, kernel.function, *types_, _flags(kernel), locals={}, library=self
            )
            self.lowered[kernel] = result.fndesc
        return self.lowered[kernel]

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self.codegen._data_layout

    def _optimize_final_module(self) -> None:
        exported = {found.mangled_name for kernel, found in self.lowered.items() if kernel.entry}
        for function in self._final_module.functions:
            if not function.is_declaration and function.name not in exported:
                function.linkage = "internal"
        tuning = llvm.create_pipeline_tuning_options(speed_level=3)
        # Loops here go round a handful of times: unrolled, they spend longer getting started.
        tuning.loop_unrolling = tuning.loop_vectorization = tuning.loop_interleaving = False
        builder = llvm.create_pass_builder(self.codegen._tm, tuning)
        builder.getModulePassManager().run(self._final_module, builder)


def compile_entries(entries: Mapping[str, Kernel]) -> MachineCode:
    with global_compiler_lock:
        program = _Program()
        symbols = {name: program.lower(entry).mangled_name for name, entry in entries.items()}
        program.finalize()
        return MachineCode(symbols, program._get_compiled_object())


def _flags(kernel: Kernel) -> Any:
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.error_model = "numpy"  # No test for zero before each division.
    flags.forceinline = kernel.inline
    flags.no_rewrites = True  # They are for array code.
    return flags


@cache
def _signature(kernel: Kernel) -> Any:
    parameters, result = kernel.annotations()
    return _numba_type(result)(*map(_numba_type, parameters))


def _numba_type(hint: Any) -> Any:
    if hint is type(None):
        return numba.void
    if get_origin(hint) is tuple:
        return types.Tuple([_numba_type(part) for part in get_args(hint)])
    return value_type(dtype_of(hint))


@cache
def _function_type(kernel: Kernel) -> Any:
    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        callee = context.active_code_library.lower(kernel)
        return context.call_internal(builder, callee, signature, arguments)

    lower_builtin(kernel, *_signature(kernel).args)(call)
    name = kernel.function.__name__
    return types.Function(make_concrete_template(name, kernel, [_signature(kernel)]))


typeof_impl.register(Kernel)(lambda kernel, _: _function_type(kernel))


def _copy_bytes(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    cgutils.raw_memcpy(builder, *arguments, 1)
    return context.get_dummy_value()


def _lowest_bit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.cttz(arguments[0], cgutils.false_bit)


def _count_below(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    keys, start, bound = arguments
    lanes = ir.VectorType(cgutils.int32_t, native.LANES)
    first = builder.gep(builder.bitcast(keys, cgutils.int32_t.as_pointer()), [start])
    values = builder.load(builder.bitcast(first, lanes.as_pointer()), align=4)
    one_bound = builder.insert_element(
        lanes(None), builder.trunc(bound, cgutils.int32_t), start.type(0)
    )
    bounds = builder.shuffle_vector(one_bound, one_bound, lanes(None))
    below = builder.bitcast(builder.icmp_signed("<", values, bounds), ir.IntType(native.LANES))
    return builder.zext(builder.ctpop(below), start.type)


type_callable(native.count_below)(lambda _: lambda keys, start, bound: types.int64)
lower_builtin(native.count_below, Pointer, types.int64, types.int64)(_count_below)
type_callable(native.copy_bytes)(lambda _: lambda target, source, count: types.void)
lower_builtin(native.copy_bytes, Pointer, Pointer, types.int64)(_copy_bytes)
type_callable(native.lowest_bit)(lambda _: lambda bits: types.int64)
lower_builtin(native.lowest_bit, types.int64)(_lowest_bit)
