"""Emits the machine code that stands in for each function of `native`."""

import ctypes
import inspect
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable

from decklab.jit import native, record_types

_RESULTS = {None: types.void, int: types.int64}


def _stands_for(function: Callable[..., Any]) -> Callable[[Callable[..., Any]], None]:
    """The emitter gets the context, the builder, the first argument's type, and the arguments."""

    def register(emit: Callable[..., Any]) -> None:
        def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            result = emit(context, builder, signature.args[0], *arguments)
            return context.get_dummy_value() if result is None else result

        def result_type(*_: Any) -> Any:
            return _RESULTS[function.__annotations__["return"]]

        result_type.__signature__ = inspect.signature(function)  # type: ignore[attr-defined]
        type_callable(function)(lambda _: result_type)
        lower_builtin(function, types.VarArg(types.Any))(lower)

    return register


def _vector_at(builder: Any, address: Any, array: Any) -> Any:
    """LLVM splits a vector into whatever registers the processor has, with the same result."""
    item = array.ctype._type_
    lane = ir.FloatType() if item is ctypes.c_float else ir.IntType(8 * ctypes.sizeof(item))
    vector = ir.VectorType(lane, array.ctype._length_)
    return builder.bitcast(address, vector.as_pointer())


def _load(builder: Any, address: Any, array: Any) -> Any:
    return builder.load(_vector_at(builder, address, array), align=1)


def _in_every_lane(builder: Any, value: Any, like: Any) -> Any:
    one = builder.insert_element(like.type(None), value, cgutils.int32_t(0))
    return builder.shuffle_vector(one, one, ir.VectorType(cgutils.int32_t, like.type.count)(None))


@_stands_for(native.clear)
def _clear(_: Any, builder: Any, type_: Any, record: Any) -> None:
    record_types.clear(builder, record, type_.ctype)


@_stands_for(native.copy)
def _copy(context: Any, builder: Any, type_: Any, target: Any, source: Any) -> None:
    record_types.copy(context, builder, target, source, type_.ctype)


type_callable(native.call_back)(lambda _: lambda callback, arguments: types.int64)


@lower_builtin(native.call_back, types.Any, types.BaseTuple)
def _call_back(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    convention, callback, given = context.call_conv, signature.args[0], signature.args[1].types
    values = cgutils.unpack_tuple(builder, arguments[1])
    address = record_types.get_field(context, builder, callback, arguments[0], "address")
    entry = builder.inttoptr(address, convention.get_function_type(types.int64, given).as_pointer())
    status, result = convention.call_function(builder, entry, types.int64, given, values)
    with cgutils.if_unlikely(builder, status.is_error):
        convention.return_status_propagate(builder, status)
    return result


def _stands_for_extreme(function: Callable[..., Any], comparison: str) -> None:
    """As in Python, the first of equals wins."""

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        common = signature.return_type
        first, second = (
            context.cast(builder, value, given, common)
            for value, given in zip(arguments, signature.args, strict=True)
        )
        compare = builder.fcmp_ordered if common == types.float64 else builder.icmp_signed
        return builder.select(compare(comparison, second, first), second, first)

    def result_type(first: Any, second: Any) -> Any:
        return types.float64 if types.float64 in (first, second) else types.int64

    type_callable(function)(lambda _: result_type)
    lower_builtin(function, types.Any, types.Any)(lower)


_stands_for_extreme(native.lesser, "<")
_stands_for_extreme(native.greater, ">")


@_stands_for(native.lowest_bit)
def _lowest_bit(_: Any, builder: Any, type_: Any, bits: Any) -> Any:
    return builder.cttz(bits, cgutils.false_bit)


@_stands_for(native.count_bits)
def _count_bits(_: Any, builder: Any, type_: Any, bits: Any) -> Any:
    return builder.ctpop(bits)


@_stands_for(native.count_if_above)
def _count_if_above(
    _: Any, builder: Any, type_: Any, counts: Any, keys: Any, start: Any, bound: Any
) -> None:
    first = builder.gep(builder.bitcast(keys, cgutils.int32_t.as_pointer()), [start])
    values = _load(builder, first, type_)
    bounds = _in_every_lane(builder, builder.trunc(bound, values.type.element), values)
    above = builder.zext(builder.icmp_signed(">", values, bounds), values.type)
    total = builder.add(_load(builder, counts, type_), above)
    builder.store(total, _vector_at(builder, counts, type_), align=1)


@_stands_for(native.add_lanes)
def _add_lanes(_: Any, builder: Any, type_: Any, target: Any, source: Any) -> None:
    total = builder.add(_load(builder, target, type_), _load(builder, source, type_))
    builder.store(total, _vector_at(builder, target, type_), align=1)


@_stands_for(native.add_scaled)
def _add_scaled(_: Any, builder: Any, type_: Any, target: Any, source: Any, scale: Any) -> None:
    values = _load(builder, source, type_)
    scales = _in_every_lane(builder, builder.fptrunc(scale, ir.FloatType()), values)
    total = builder.fadd(_load(builder, target, type_), builder.fmul(values, scales))
    builder.store(total, _vector_at(builder, target, type_), align=1)


@_stands_for(native.clipped_dot)
def _clipped_dot(_: Any, builder: Any, type_: Any, values: Any, weights: Any, top: Any) -> Any:
    clipped = _load(builder, values, type_)
    tops = _in_every_lane(builder, builder.trunc(top, clipped.type.element), clipped)
    for comparison, bound in (("<", clipped.type(None)), (">", tops)):
        clipped = builder.select(builder.icmp_signed(comparison, clipped, bound), bound, clipped)
    wide = ir.VectorType(cgutils.int32_t, clipped.type.count)
    factors = [builder.sext(part, wide) for part in (clipped, _load(builder, weights, type_))]
    name = f"llvm.vector.reduce.add.v{wide.count}i32"
    add_up = cgutils.get_or_insert_function(
        builder.module, ir.FunctionType(wide.element, [wide]), name
    )
    return builder.sext(builder.call(add_up, [builder.mul(*factors)]), top.type)
