"""Teaches Numba what kernels may call: each other, and the classes of records and bundles."""

import ctypes
import inspect
from collections.abc import Callable
from functools import cache
from types import FunctionType
from typing import Any, get_args, get_origin

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils, itanium_mangler
from numba.core.funcdesc import ExternalFunctionDescriptor
from numba.core.typing.templates import make_concrete_template
from numba.extending import lower_builtin, typeof_impl

from decklab.jit import record_types
from decklab.jit.bundle_types import BundleType
from decklab.jit.chain_types import ChainType
from decklab.jit.kernels import mark_of
from decklab.jit.record_types import value_type
from decklab.jit.records import Bundle, Chain, RecordClass, ctype_of


def symbol_of(kernel: FunctionType) -> str:
    """Of the function that Numba makes. It is the same in every process."""
    return str(itanium_mangler.mangle(f"{kernel.__module__}.{kernel.__name__}", []))


@cache
def signature_of(kernel: FunctionType) -> Any:
    *parameters, result = map(_numba_type, inspect.get_annotations(kernel).values())
    return result(*parameters)


def _numba_type(hint: Any) -> Any:
    if hint is None:
        return numba.void
    if get_origin(hint) is tuple:
        return types.Tuple([_numba_type(part) for part in get_args(hint)])
    if get_origin(hint) is Chain:
        return ChainType(*get_args(hint))
    is_bundle = isinstance(hint, type) and issubclass(hint, Bundle)
    return BundleType(hint) if is_bundle else value_type(ctype_of(hint))


def _callable(called: Any, signature: Any, emit: Callable[..., Any]) -> Any:
    lower_builtin(called, *signature.args)(emit)
    return types.Function(make_concrete_template(called.__name__, called, [signature]))


@cache
def _kernel_type(kernel: FunctionType) -> Any:
    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        descriptor = ExternalFunctionDescriptor(
            symbol_of(kernel), signature.return_type, signature.args
        )
        return context.call_internal(builder, descriptor, signature, arguments)

    return _callable(kernel, signature_of(kernel), call) if mark_of(kernel) else None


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
