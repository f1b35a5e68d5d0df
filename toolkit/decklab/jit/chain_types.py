"""Teaches Numba to make a chain of records, and to loop over one."""

import ctypes
from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import lower_builtin, models, register_model, type_callable

from decklab.jit.record_types import get_field, value_type
from decklab.jit.records import chain


class ChainType(types.IterableType):  # type: ignore[misc]
    def __init__(self, record: Any) -> None:
        self.item = value_type(record)
        super().__init__(f"Chain({self.item})")

    @property
    def iterator_type(self) -> Any:
        return _ChainIterator(self)


class _ChainIterator(types.SimpleIteratorType):  # type: ignore[misc]
    def __init__(self, over: ChainType) -> None:
        self.item = over.item
        super().__init__(f"iter({over})", over.item)


def _members(type_: Any, number: Any) -> list[tuple[str, Any]]:
    return [("items", type_.item), ("first", number), ("left", number)]


@register_model(ChainType)
class _ChainModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, type_: ChainType) -> None:
        super().__init__(manager, type_, _members(type_, types.int64))


@register_model(_ChainIterator)
class _ChainIteratorModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, type_: _ChainIterator) -> None:
        super().__init__(manager, type_, _members(type_, types.EphemeralPointer(types.int64)))


@type_callable(chain)
def _chain_type(_: Any) -> Any:
    return lambda items, first, count: ChainType(items.array._type_)


@lower_builtin(chain, types.Any, types.Integer, types.Integer)
def _make(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    made = context.make_helper(builder, signature.return_type)
    made.items = get_field(context, builder, signature.args[0], arguments[0], "items")
    made.first, made.left = arguments[1:]
    return made._getvalue()


@lower_builtin("getiter", ChainType)
def _start_loop(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    over = context.make_helper(builder, signature.args[0], arguments[0])
    loop = context.make_helper(builder, signature.return_type)
    loop.items = over.items
    loop.first, loop.left = (
        cgutils.alloca_once_value(builder, at) for at in (over.first, over.left)
    )
    return loop._getvalue()


@lower_builtin("iternext", _ChainIterator)
@iternext_impl(RefType.UNTRACKED)
def _next_item(context: Any, builder: Any, signature: Any, arguments: Any, result: Any) -> None:
    loop, pointer = (
        context.make_helper(builder, signature.args[0], arguments[0]),
        signature.args[0].item,
    )
    left = builder.load(loop.left)
    more = builder.icmp_signed("!=", left, left.type(0))
    result.set_valid(more)
    with builder.if_then(more):
        offset = builder.mul(builder.load(loop.first), left.type(ctypes.sizeof(pointer.ctype)))
        item = builder.gep(loop.items, [offset], inbounds=True)
        result.yield_(item)
        builder.store(get_field(context, builder, pointer, item, "after"), loop.first)
        builder.store(builder.sub(left, left.type(1)), loop.left)
