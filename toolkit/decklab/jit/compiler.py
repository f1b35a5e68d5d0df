"""Compiles kernels with Numba into one object file. `program` runs this in a process of its own.

`numba.njit` would optimise and emit each of some two hundred small functions, and again inside
every caller, which takes minutes. Here Numba types and lowers them all into one module, which LLVM
optimises once, as a whole program. The result needs no Numba to run.
"""

import ast
import builtins
import ctypes
import inspect
import pickle
import sys
from collections.abc import Callable
from enum import IntEnum
from functools import cache
from operator import attrgetter
from pathlib import Path
from types import FunctionType, SimpleNamespace
from typing import Any, get_args, get_origin

import llvmlite.binding as llvm
import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils, compiler
from numba.core.codegen import JITCodeLibrary, get_host_cpu_features
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.typing.templates import make_concrete_template
from numba.extending import lower_builtin, typeof_impl

from decklab.jit import instructions, record_types  # noqa: F401 (it registers itself)
from decklab.jit.bundle_types import BundleType
from decklab.jit.cache import MachineCode
from decklab.jit.kernels import Mark, mark_of
from decklab.jit.record_types import value_type
from decklab.jit.records import Bundle, RecordClass, ctype_of


class _Library(JITCodeLibrary):  # type: ignore[misc]
    """Gathers kernels unoptimised until it is finalised."""

    def __init__(self) -> None:
        super().__init__(cpu_target.target_context.codegen(), "decklab")
        self.enable_object_caching()
        self.lowered: dict[FunctionType, Any] = {}

    def lower(self, kernel: FunctionType) -> Any:
        if kernel not in self.lowered:
            contexts = cpu_target.typing_context, cpu_target.target_context
            signature, function = _signature(kernel), _simplified(kernel)
            types_ = signature.args, signature.return_type
            result = compiler.compile_extra(
                *contexts, function, *types_, _flags(kernel), locals={}, library=self
            )
            self.lowered[kernel] = result.fndesc
        return self.lowered[kernel]

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self.codegen._data_layout

    def _optimize_final_module(self) -> None:
        entries = {
            at.mangled_name for key, at in self.lowered.items() if mark_of(key) is Mark.ENTRY
        }
        for function in self._final_module.functions:
            if not function.is_declaration and function.name not in entries:
                function.linkage = "internal"
        tuning = llvm.create_pipeline_tuning_options(speed_level=3)
        # Loops here go round a handful of times: unrolled, they spend longer getting started.
        tuning.loop_unrolling = tuning.loop_vectorization = tuning.loop_interleaving = False
        builder = llvm.create_pass_builder(self.codegen._tm, tuning)
        builder.getModulePassManager().run(self._final_module, builder)


def compile_entries(entries: dict[str, FunctionType]) -> MachineCode:
    with global_compiler_lock:
        library = _Library()
        symbols = {name: library.lower(entry).mangled_name for name, entry in entries.items()}
        library.finalize()
        return MachineCode(symbols, library._get_compiled_object())


class _Simplifier(ast.NodeTransformer):
    """Drops the calls that are for Python only, and writes enum members as their numbers."""

    def __init__(self, kernel: FunctionType) -> None:
        self._names = SimpleNamespace(**{**vars(builtins), **kernel.__globals__})

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        if isinstance(node.value, ast.Call):
            called = attrgetter(ast.unparse(node.value.func))(self._names)
            if mark_of(called) is Mark.PYTHON_ONLY:
                return ast.copy_location(ast.Pass(), node)
        return self.generic_visit(node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        owner = getattr(self._names, ast.unparse(node.value), None)
        if isinstance(owner, type) and issubclass(owner, IntEnum):
            return ast.copy_location(ast.Constant(owner[node.attr].value), node)
        return self.generic_visit(node)


def _simplified(kernel: FunctionType) -> FunctionType:
    lines, first_line = inspect.getsourcelines(kernel)
    tree = ast.increment_lineno(ast.parse("".join(lines)), first_line - 1)
    code = compile(_Simplifier(kernel).visit(tree), kernel.__code__.co_filename, "exec")
    defined: dict[str, FunctionType] = {}
    exec(code, kernel.__globals__, defined)
    return defined[kernel.__name__]


def _flags(kernel: FunctionType) -> Any:
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.error_model = "numpy"  # No test for zero before each division.
    flags.forceinline = mark_of(kernel) is Mark.INLINE
    flags.no_rewrites = True  # They are for array code.
    return flags


@cache
def _signature(kernel: FunctionType) -> Any:
    *parameters, result = map(_numba_type, inspect.get_annotations(kernel).values())
    return result(*parameters)


def _numba_type(hint: Any) -> Any:
    if hint is None:
        return numba.void
    if get_origin(hint) is tuple:
        return types.Tuple([_numba_type(part) for part in get_args(hint)])
    is_bundle = isinstance(hint, type) and issubclass(hint, Bundle)
    return BundleType(hint) if is_bundle else value_type(ctype_of(hint))


# What kernels may call: each other, the classes of records and bundles, and `native`.


def _callable(called: Any, signature: Any, emit: Callable[..., Any]) -> Any:
    lower_builtin(called, *signature.args)(emit)
    return types.Function(make_concrete_template(called.__name__, called, [signature]))


@cache
def _kernel_type(kernel: FunctionType) -> Any:
    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        callee = context.active_code_library.lower(kernel)
        return context.call_internal(builder, callee, signature, arguments)

    return _callable(kernel, _signature(kernel), call) if mark_of(kernel) else None


@cache
def _record_class_type(record: Any) -> Any:
    def make(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        words = ir.ArrayType(cgutils.intp_t, ctypes.sizeof(record) // 8 + 1)
        with builder.goto_entry_block():
            address = builder.bitcast(builder.alloca(words), cgutils.voidptr_t)
        record_types.clear(builder, address, record)
        return address

    return _callable(record, value_type(record)(), make)


@cache
def _bundle_class_type(bundle: type) -> Any:
    if not issubclass(bundle, Bundle):
        return None
    made = BundleType(bundle)
    return _callable(
        bundle,
        made(*made.members.values()),
        lambda context, builder, _, pointers: made.make(context, builder, pointers),
    )


_usual_class_type = typeof_impl.dispatch(type)
typeof_impl.register(FunctionType)(lambda kernel, _: _kernel_type(kernel))
typeof_impl.register(RecordClass)(lambda record, _: _record_class_type(record))
typeof_impl.register(type)(lambda at, how: _bundle_class_type(at) or _usual_class_type(at, how))


if __name__ == "__main__":
    # On many Intel processors, a few 512-bit instructions slow all the others by a fifth.
    features = numba.config.CPU_FEATURES or get_host_cpu_features()
    numba.config.CPU_FEATURES = features.replace("+avx512", "-avx512")
    find_entries = pickle.load(sys.stdin.buffer)
    Path(sys.argv[1]).write_bytes(pickle.dumps(compile_entries(find_entries())))
