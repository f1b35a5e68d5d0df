"""Teaches Numba to reach into records through bare pointers.

Numba's own records would serve, but they test every index for being negative, and hand back small
unsigned integers whose differences wrap and whose mixtures turn into floats. Here every integer
field but a U64 reads as a plain `int`, so compiled rules mean what the Python says.

Under NUMBA_BOUNDSCHECK=1, an index out of range or a value too big for its field raises.
"""

import ctypes
import operator
from functools import cache
from typing import Any, NamedTuple

import numba
import numpy as np
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.core.typeconv import Conversion
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_global
from numba.extending import (
    infer_getattr,
    lower_builtin,
    lower_cast,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
)

from decklab.jit.records import List, fields_of
from decklab.jit.spans import fixed_spans, long_lists


class Pointer(types.Type):  # type: ignore[misc]
    """To a record, or to an array."""

    def __init__(self, ctype: Any) -> None:
        self.ctype = ctype
        super().__init__(f"{ctype.__name__}@{id(ctype):x}")

    def can_convert_to(self, _: Any, other: Any) -> Any:
        is_base = isinstance(other, Pointer) and issubclass(self.ctype, other.ctype)
        return Conversion.safe if is_base else None

    @property
    def array(self) -> Any:
        """The ctypes array that indexing reaches, if there is one."""
        if issubclass(self.ctype, List):
            return fields_of(self.ctype)["items"]
        return self.ctype if issubclass(self.ctype, ctypes.Array) else None


class _ListPointer(Pointer, types.IterableType):  # type: ignore[misc]
    @property
    def iterator_type(self) -> Any:
        return _ListIterator(self)


class _ListIterator(types.SimpleIteratorType):  # type: ignore[misc]
    def __init__(self, list_: _ListPointer) -> None:
        self.list = list_
        super().__init__(f"iter({list_})", value_type(list_.array._type_))


@register_model(_ListIterator)
class _ListIteratorModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, iterator: _ListIterator) -> None:
        index = types.EphemeralPointer(types.int64)
        members = [("list", iterator.list), ("count", types.int64), ("index", index)]
        super().__init__(manager, iterator, members)


register_model(Pointer)(register_model(_ListPointer)(models.OpaqueModel))
lower_cast(Pointer, Pointer)(lambda context, builder, given, wanted, address: address)


@cache
def value_type(ctype: Any) -> Any:
    """The type that compiled code sees when it reads something stored as `ctype`."""
    if issubclass(ctype, ctypes._Pointer):
        return Pointer(ctype._type_ * 1)
    if issubclass(ctype, ctypes.Structure | ctypes.Array):
        return _ListPointer(ctype) if issubclass(ctype, List) else Pointer(ctype)
    stored = _stored_type(ctype)
    if isinstance(stored, types.Float):
        return types.float64
    return types.int64 if isinstance(stored, types.Integer) and stored != types.uint64 else stored


def _stored_type(ctype: Any) -> Any:
    return numba.from_dtype(np.dtype(ctype))


def _at(builder: Any, address: Any, offset: int) -> Any:
    return builder.gep(address, [cgutils.intp_t(offset)], inbounds=True)


class _Place(NamedTuple):
    """Where something is stored. Places with different `name`s never overlap."""

    address: Any
    ctype: Any
    name: str


def _name_access(builder: Any, instruction: Any, place: _Place) -> None:
    """LLVM can then keep a value in a register across stores to places of other names."""
    node, zero = builder.module.add_metadata, cgutils.intp_t(0)
    type_ = node([place.name, node(["records"]), zero])
    instruction.set_metadata("tbaa", node([type_, type_, zero]))


def _typed(context: Any, builder: Any, address: Any, stored: Any) -> Any:
    return builder.bitcast(address, context.get_data_type(stored).as_pointer())


def _load(context: Any, builder: Any, place: _Place) -> Any:
    if issubclass(place.ctype, ctypes._Pointer):
        return builder.load(builder.bitcast(place.address, cgutils.voidptr_t.as_pointer()))
    if isinstance(value_type(place.ctype), Pointer):
        return place.address
    stored = _stored_type(place.ctype)
    data = builder.load(_typed(context, builder, place.address, stored))
    _name_access(builder, data, place)
    if place.ctype is ctypes.c_bool:  # Told that it is 0 or 1, LLVM can use it as it is.
        data.set_metadata("range", builder.module.add_metadata([data.type(0), data.type(2)]))
    value = context.data_model_manager[stored].from_data(builder, data)
    return context.cast(builder, value, stored, value_type(place.ctype))


def _store(context: Any, builder: Any, place: _Place, value: Any, given: Any) -> None:
    if isinstance(given, Pointer):
        copy(context, builder, place.address, value, place.ctype)
        return
    stored = _stored_type(place.ctype)
    narrowed = context.cast(builder, value, given, stored)
    if numba.config.BOUNDSCHECK and isinstance(stored, types.Integer):
        changed = builder.icmp_signed("!=", context.cast(builder, narrowed, stored, given), value)
        with cgutils.if_unlikely(builder, changed):
            context.call_conv.return_user_exc(builder, OverflowError, ("too big for its field",))
    data = context.data_model_manager[stored].as_data(builder, narrowed)
    _name_access(
        builder, builder.store(data, _typed(context, builder, place.address, stored)), place
    )


def copy(context: Any, builder: Any, target: Any, source: Any, ctype: Any) -> None:
    def move(start: int, count: Any, size: int) -> None:
        cgutils.raw_memmove(
            builder, _at(builder, target, start), _at(builder, source, start), count, size
        )

    for span in fixed_spans(ctype):
        move(span.start, cgutils.intp_t(len(span)), 1)
    for items in long_lists(ctype):
        count = _Place(_at(builder, source, items.count_at), ctypes.c_int32, "count")
        in_use = _load(context, builder, count)
        with builder.if_then(cgutils.is_true(builder, in_use)):  # Many are empty, and save a call.
            move(items.start, in_use, items.item_size)


def clear(builder: Any, address: Any, ctype: Any) -> None:
    for span in fixed_spans(ctype):
        cgutils.memset(builder, _at(builder, address, span.start), cgutils.intp_t(len(span)), 0)


def _field(builder: Any, pointer: Pointer, record: Any, name: str) -> _Place:
    offset = getattr(pointer.ctype, name).offset
    return _Place(_at(builder, record, offset), fields_of(pointer.ctype)[name], name)


def _item(context: Any, builder: Any, pointer: Pointer, array: Any, index: Any) -> _Place:
    ctype, length = pointer.array._type_, pointer.array._length_
    if isinstance(pointer, _ListPointer):
        array = _field(builder, pointer, array, "items").address
    if numba.config.BOUNDSCHECK and length:
        cgutils.do_boundscheck(context, builder, index, index.type(length))
    offset = builder.mul(index, index.type(ctypes.sizeof(ctype)))
    return _Place(builder.gep(array, [offset], inbounds=True), ctype, f"{ctype.__name__}[]")


@infer_getattr
class _FieldType(AttributeTemplate):  # type: ignore[misc]
    key = Pointer

    def generic_resolve(self, pointer: Pointer, name: str) -> Any:
        ctype = fields_of(pointer.ctype).get(name)
        return ctype and value_type(ctype)


@lower_getattr_generic(Pointer)
def get_field(context: Any, builder: Any, pointer: Pointer, record: Any, name: str) -> Any:
    return _load(context, builder, _field(builder, pointer, record, name))


@lower_setattr_generic(Pointer)
def _set_field(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    (pointer, given), (record, value) = signature.args, arguments
    _store(context, builder, _field(builder, pointer, record, name), value, given)


@infer_global(operator.getitem)
@infer_global(operator.setitem)
class _ItemType(AbstractTemplate):  # type: ignore[misc]
    def generic(self, arguments: Any, keywords: Any) -> Any:
        pointer, _, *value = arguments
        if not (isinstance(pointer, Pointer) and pointer.array):
            return None
        item = value_type(pointer.array._type_)
        return types.void(pointer, types.int64, item) if value else item(pointer, types.int64)


@lower_builtin(operator.getitem, Pointer, types.int64)
def _get_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return _load(context, builder, _item(context, builder, signature.args[0], *arguments))


@lower_builtin(operator.setitem, Pointer, types.int64, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    (pointer, _, given), (array, index, value) = signature.args, arguments
    _store(context, builder, _item(context, builder, pointer, array, index), value, given)


@lower_builtin("getiter", _ListPointer)
def _start_loop(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    loop = context.make_helper(builder, signature.return_type)
    loop.list = arguments[0]
    loop.count = get_field(context, builder, signature.args[0], arguments[0], "count")
    loop.index = cgutils.alloca_once_value(builder, cgutils.intp_t(0))
    return loop._getvalue()


@lower_builtin("iternext", _ListIterator)
@iternext_impl(RefType.UNTRACKED)
def _next_item(context: Any, builder: Any, signature: Any, arguments: Any, result: Any) -> None:
    loop = context.make_helper(builder, signature.args[0], arguments[0])
    index = builder.load(loop.index)
    more = builder.icmp_signed("<", index, loop.count)
    result.set_valid(more)
    with builder.if_then(more):
        item = _item(context, builder, signature.args[0].list, loop.list, index)
        result.yield_(_load(context, builder, item))
        builder.store(cgutils.increment_index(builder, index), loop.index)
