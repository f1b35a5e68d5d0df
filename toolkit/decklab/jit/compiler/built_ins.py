"""The machine code for each function of `native`, and for the few of Python's that kernels call."""

import ast
import math
from collections.abc import Callable
from typing import Any

from llvmlite import ir

from decklab.jit import native, records
from decklab.jit.compiler import memory
from decklab.jit.compiler.arithmetic import calculate, extreme
from decklab.jit.compiler.values import (
    BIT,
    FLOAT,
    INT,
    NUMBERS,
    WORD,
    Value,
    constant,
    flat,
    group_of,
)
from decklab.jit.compiler.writer import Writer

_Emitter = Callable[..., Value | None]
BUILT_INS: dict[object, _Emitter] = {native.clear: memory.clear, native.copy: memory.copy}
"""Each takes the writer, and then the arguments."""

_LANE = ir.IntType(32)


def _stands_for(function: object) -> Callable[[_Emitter], _Emitter]:
    return lambda emitter: BUILT_INS.setdefault(function, emitter)


@_stands_for(min)
def _min(writer: Writer, first: Value, second: Value) -> Value:
    return extreme(writer, first, "<", second)


@_stands_for(max)
def _max(writer: Writer, first: Value, second: Value) -> Value:
    return extreme(writer, first, ">", second)


@_stands_for(abs)
def _abs(writer: Writer, number: Value) -> Value:
    return extreme(writer, number, ">", calculate(writer, constant(0), ast.Sub, number))


@_stands_for(int)
def _int(writer: Writer, number: Value) -> Value:
    if number.type is FLOAT:
        return Value(INT, writer.fptosi(number.code, WORD))
    return writer.convert(number, INT)


@_stands_for(math.sqrt)
def _sqrt(writer: Writer, number: Value) -> Value:
    code = writer.convert(number, FLOAT).code
    return Value(FLOAT, writer.intrinsic("llvm.sqrt.f64", NUMBERS[FLOAT], code))


@_stands_for(records.chain)
def _chain(writer: Writer, items: Value, first: Value, count: Value) -> Value:
    array = memory.items_of(writer, items)
    return group_of(records.Chain, Value(array.type._type_ * 0, array.code), first, count)


@_stands_for(native.call_back)
def _call_back(writer: Writer, callback: Value, arguments: Value) -> Value:
    address, codes = memory.field_of(writer, callback, "address"), flat(arguments)
    signature = ir.FunctionType(WORD, [code.type for code in codes])
    entry = writer.inttoptr(memory.load(writer, address).code, signature.as_pointer())
    result = writer.call(entry, codes)
    if writer.is_checked:
        writer.require(writer.icmp_signed("!=", result, WORD(native.TRAPPED)))
    return Value(INT, result)


@_stands_for(native.lowest_bit)
def _lowest_bit(writer: Writer, bits: Value) -> Value:
    return Value(INT, writer.cttz(bits.code, BIT(0)))


@_stands_for(native.count_bits)
def _count_bits(writer: Writer, bits: Value) -> Value:
    return Value(INT, writer.ctpop(bits.code))


def _lanes(writer: Writer, array: Value) -> Any:
    """LLVM splits a vector into whatever registers the processor has, with the same result."""
    vector = ir.VectorType(memory.stored_as(array.type._type_), array.type._length_)
    return writer.load(array.code, align=1, typ=vector)


def _in_every_lane(writer: Writer, number: Value, like: Any) -> Any:
    narrow = writer.fptrunc if number.type is FLOAT else writer.trunc
    one = writer.insert_element(like.type(None), narrow(number.code, like.type.element), _LANE(0))
    return writer.shuffle_vector(one, one, ir.VectorType(_LANE, like.type.count)(None))


@_stands_for(native.count_if_above)
def _count_if_above(writer: Writer, counts: Value, keys: Value, start: Value, bound: Value) -> None:
    values = _lanes(writer, Value(counts.type, memory.item_of(writer, keys, start).address))
    above = writer.icmp_signed(">", values, _in_every_lane(writer, bound, values))
    total = writer.add(_lanes(writer, counts), writer.zext(above, values.type))
    writer.store(total, counts.code, align=1)


@_stands_for(native.add_lanes)
def _add_lanes(writer: Writer, target: Value, source: Value) -> None:
    writer.store(writer.add(_lanes(writer, target), _lanes(writer, source)), target.code, align=1)


@_stands_for(native.add_scaled)
def _add_scaled(writer: Writer, target: Value, source: Value, scale: Value) -> None:
    values = _lanes(writer, source)
    scaled = writer.fmul(values, _in_every_lane(writer, scale, values))
    writer.store(writer.fadd(_lanes(writer, target), scaled), target.code, align=1)


@_stands_for(native.clipped_dot)
def _clipped_dot(writer: Writer, values: Value, weights: Value, top: Value) -> Value:
    clipped = _lanes(writer, values)
    for sign, bound in (("<", clipped.type(None)), (">", _in_every_lane(writer, top, clipped))):
        clipped = writer.select(writer.icmp_signed(sign, clipped, bound), bound, clipped)
    wide = ir.VectorType(_LANE, clipped.type.count)
    products = writer.mul(*(writer.sext(at, wide) for at in (clipped, _lanes(writer, weights))))
    total = writer.intrinsic(f"llvm.vector.reduce.add.v{wide.count}i32", _LANE, products)
    return Value(INT, writer.sext(total, WORD))
