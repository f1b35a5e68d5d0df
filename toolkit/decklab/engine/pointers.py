"""Teaches Numba to reach into our records through bare pointers.

Numba's own records would serve, but they test every index for being negative, and hand back small
unsigned integers whose differences wrap and whose mixtures turn into floats. Here every integer
field but a U64 reads as a plain `int`, so compiled rules mean what the Python says.

Under NUMBA_BOUNDSCHECK=1, an index out of range or a value too big for its field raises.
"""

import hashlib
import operator
from functools import cache
from typing import Any

import numba
import numpy as np
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_global
from numba.extending import (
    infer_getattr,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
)


class Pointer(types.Type):  # type: ignore[misc]
    """To a record, or to an array. An array of length 0 is one whose length is not known."""

    def __init__(self, layout: np.dtype[Any]) -> None:
        self.layout = layout
        super().__init__(f"Pointer{hashlib.sha256(repr(layout).encode()).hexdigest()[:12]}")


register_model(Pointer)(models.OpaqueModel)


@cache
def value_type(layout: np.dtype[Any]) -> Any:
    """The type that compiled code sees when it reads something stored as `layout`."""
    if layout.fields or layout.shape:
        return Pointer(layout)
    return types.int64 if layout.kind in "iu" and layout != np.uint64 else numba.from_dtype(layout)


def _typed(context: Any, builder: Any, address: Any, stored: Any) -> Any:
    return builder.bitcast(address, context.get_data_type(stored).as_pointer())


def _load(context: Any, builder: Any, address: Any, layout: np.dtype[Any]) -> Any:
    if isinstance(value_type(layout), Pointer):
        return address
    stored = numba.from_dtype(layout)
    value = context.unpack_value(builder, stored, _typed(context, builder, address, stored))
    return context.cast(builder, value, stored, value_type(layout))


def _store(context: Any, builder: Any, address: Any, layout: Any, value: Any, given: Any) -> None:
    if isinstance(given, Pointer):
        size = context.get_constant(types.intp, layout.itemsize)
        cgutils.raw_memmove(builder, address, value, size, 1)
        return
    stored = numba.from_dtype(layout)
    narrowed = context.cast(builder, value, given, stored)
    if numba.config.BOUNDSCHECK and layout.kind in "iu":
        changed = builder.icmp_signed("!=", context.cast(builder, narrowed, stored, given), value)
        with cgutils.if_unlikely(builder, changed):
            context.call_conv.return_user_exc(builder, OverflowError, ("too big for its field",))
    context.pack_value(builder, stored, narrowed, _typed(context, builder, address, stored))


def _field(context: Any, builder: Any, pointer: Any, record: Any, name: str) -> tuple[Any, Any]:
    layout, offset = pointer.layout.fields[name]
    return builder.gep(record, [context.get_constant(types.intp, offset)], inbounds=True), layout


def _item(context: Any, builder: Any, pointer: Any, array: Any, index: Any) -> tuple[Any, Any]:
    layout, (length,) = pointer.layout.subdtype
    if numba.config.BOUNDSCHECK and length:
        cgutils.do_boundscheck(context, builder, index, index.type(length))
    offset = builder.mul(index, index.type(layout.itemsize))
    return builder.gep(array, [offset], inbounds=True), layout


@infer_getattr
class _FieldType(AttributeTemplate):  # type: ignore[misc]
    key = Pointer

    def generic_resolve(self, pointer: Pointer, name: str) -> Any:
        fields = pointer.layout.fields
        return value_type(fields[name][0]) if fields and name in fields else None


@lower_getattr_generic(Pointer)  # type: ignore[untyped-decorator]
def _get_field(context: Any, builder: Any, pointer: Pointer, record: Any, name: str) -> Any:
    return _load(context, builder, *_field(context, builder, pointer, record, name))


@lower_setattr_generic(Pointer)  # type: ignore[untyped-decorator]
def _set_field(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    (pointer, given), (record, value) = signature.args, arguments
    _store(context, builder, *_field(context, builder, pointer, record, name), value, given)


@infer_global(operator.getitem)
@infer_global(operator.setitem)
class _ItemType(AbstractTemplate):  # type: ignore[misc]
    def generic(self, arguments: Any, keywords: Any) -> Any:
        array, _, *value = arguments
        if not (isinstance(array, Pointer) and array.layout.shape):
            return None
        item = value_type(array.layout.base)
        return types.void(array, types.int64, item) if value else item(array, types.int64)


@lower_builtin(operator.getitem, Pointer, types.int64)  # type: ignore[untyped-decorator]
def _get_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return _load(context, builder, *_item(context, builder, signature.args[0], *arguments))


@lower_builtin(operator.setitem, Pointer, types.int64, types.Any)  # type: ignore[untyped-decorator]
def _set_item(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    (pointer, _, given), (array, index, value) = signature.args, arguments
    _store(context, builder, *_item(context, builder, pointer, array, index), value, given)
