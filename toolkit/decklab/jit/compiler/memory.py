"""Reads and writes the fields of records and the items of arrays."""

import ctypes
from typing import Any, NamedTuple

from llvmlite import ir

from decklab.jit.compiler.values import (
    ADDRESS,
    BIT,
    BOOL,
    BYTE,
    FLOAT,
    INT,
    NUMBERS,
    U64,
    WORD,
    Value,
)
from decklab.jit.compiler.writer import Writer
from decklab.jit.records import List, fields_of
from decklab.jit.spans import fixed_spans, long_lists

_SINGLE = ir.FloatType()


class Place(NamedTuple):
    """Where something is stored. Places with different `name`s never overlap."""

    address: Any
    ctype: Any
    name: str


def _at(writer: Writer, address: Any, offset: Any) -> Any:
    return writer.gep(address, [offset], inbounds=True, source_etype=BYTE)


def field_of(writer: Writer, record: Value, name: str) -> Place:
    address = _at(writer, record.code, WORD(getattr(record.type, name).offset))
    owner = next(at for at in record.type.__mro__ if name in vars(at))
    return Place(address, fields_of(record.type)[name], f"{owner.__name__}.{name}")


def items_of(writer: Writer, items: Value) -> Value:
    """The array of a list, or an array itself."""
    return load(writer, field_of(writer, items, "items")) if issubclass(items.type, List) else items


def item_of(writer: Writer, items: Value, index: Value) -> Place:
    array, position = items_of(writer, items), writer.convert(index, INT).code
    ctype, length = array.type._type_, array.type._length_
    if writer.is_checked and length:
        writer.require(writer.icmp_unsigned("<", position, WORD(length)))
    offset = writer.mul(position, WORD(ctypes.sizeof(ctype)))
    return Place(_at(writer, array.code, offset), ctype, f"{ctype.__name__}[]")


def stored_as(ctype: Any) -> Any:
    """LLVM's type for a number in memory."""
    floats = {ctypes.c_float: _SINGLE, FLOAT: NUMBERS[FLOAT]}
    return floats.get(ctype) or ir.IntType(8 * ctypes.sizeof(ctype))


def _extended(writer: Writer, data: Any, ctype: Any) -> Any:
    return (writer.sext if ctype(-1).value < 0 else writer.zext)(data, WORD)


def _named(writer: Writer, access: Any, place: Place) -> Any:
    """LLVM can then keep a value in a register across stores to places of other names."""
    node = writer.module.add_metadata
    name = node([place.name, node(["records"]), WORD(0)])
    access.set_metadata("tbaa", node([name, name, WORD(0)]))
    return access


def load(writer: Writer, place: Place) -> Value:
    address, ctype, _ = place
    if issubclass(ctype, ctypes.Structure | ctypes.Array):
        return Value(ctype, address)
    if issubclass(ctype, ctypes._Pointer):
        return Value(ctype._type_ * 1, _named(writer, writer.load(address, typ=ADDRESS), place))
    data = _named(writer, writer.load(address, typ=stored_as(ctype)), place)
    if ctype is BOOL:  # Told that it is 0 or 1, LLVM can use it as it is.
        data.set_metadata("range", writer.module.add_metadata([BYTE(0), BYTE(2)]))
        return Value(BOOL, writer.icmp_unsigned("!=", data, BYTE(0)))
    if not isinstance(data.type, ir.IntType):
        return Value(FLOAT, writer.fpext(data, NUMBERS[FLOAT]))
    return Value(U64 if ctype is U64 else INT, _extended(writer, data, ctype))


def store(writer: Writer, place: Place, value: Value) -> None:
    address, ctype, _ = place
    if issubclass(ctype, ctypes.Structure | ctypes.Array):
        copy(writer, Value(ctype, address), value)
        return
    if ctype is BOOL:
        data = writer.zext(writer.convert(value, BOOL).code, BYTE)
    elif isinstance(stored_as(ctype), ir.IntType):
        whole = writer.convert(value, INT).code
        data = writer.trunc(whole, stored_as(ctype))
        if writer.is_checked:
            writer.require(writer.icmp_signed("==", _extended(writer, data, ctype), whole))
    else:
        data = writer.fptrunc(writer.convert(value, FLOAT).code, stored_as(ctype))
    _named(writer, writer.store(data, address), place)


def copy(writer: Writer, target: Value, source: Value) -> None:
    def move(start: int, size: Any) -> None:
        ends = (_at(writer, address, WORD(start)) for address in (target.code, given))
        writer.intrinsic("llvm.memmove.p0.p0.i64", ir.VoidType(), *ends, size, BIT(0))

    given = writer.convert(source, target.type).code
    for span in fixed_spans(target.type):
        move(span.start, WORD(len(span)))
    for items in long_lists(target.type):
        listed = Value(items.ctype, _at(writer, given, WORD(items.count_at)))
        count = load(writer, field_of(writer, listed, "count"))
        with writer.if_then(writer.convert(count, BOOL).code):  # Many are empty, and save a call.
            move(items.start, writer.mul(count.code, WORD(items.item_size)))


def clear(writer: Writer, record: Value) -> None:
    for span in fixed_spans(record.type):
        start, size = _at(writer, record.code, WORD(span.start)), WORD(len(span))
        writer.intrinsic("llvm.memset.p0.i64", ir.VoidType(), start, BYTE(0), size, BIT(0))


def blank(writer: Writer, ctype: Any) -> Value:
    """It lasts until the kernel returns."""
    room = writer.room_for(ir.ArrayType(WORD, ctypes.sizeof(ctype) // 8 + 1))
    room.type = ADDRESS
    clear(writer, record := Value(ctype, room))
    return record


def table_of(writer: Writer, numbers: tuple[int, ...]) -> Value:
    """A tuple that is defined outside the kernel, as an array."""
    ctype, name = ctypes.c_int32, f"table {numbers}"
    if name not in writer.module.globals:
        content = ir.ArrayType(stored_as(ctype), len(numbers))(list(map(int, numbers)))
        table = ir.GlobalVariable(writer.module, content.type, name)
        table.initializer, table.linkage, table.global_constant = content, "private", True
        table.type = ADDRESS
    return Value(ctype * len(numbers), writer.module.globals[name])
