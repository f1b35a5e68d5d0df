"""Fixed-size records, declared as annotated classes.

One declaration serves three readers: Python gets a ctypes structure, machine code reads the same
bytes, and mypy checks every field that either touches.

    class Pile(Record):
        face_up: bool
        cards: Annotated[List[I16], 100]

Assigning a record to a field or an item copies it. Calling its class gives a blank one, which in a
kernel lasts until that kernel returns.
"""

import ctypes
import dataclasses
import inspect
from collections.abc import Iterator
from functools import cache
from operator import attrgetter
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    Generic,
    Self,
    TypeVar,
    dataclass_transform,
    get_args,
    get_origin,
    overload,
)

T = TypeVar("T")

U8 = Annotated[int, ctypes.c_uint8]
U64 = Annotated[int, ctypes.c_uint64]
I8 = Annotated[int, ctypes.c_int8]
I16 = Annotated[int, ctypes.c_int16]
I32 = Annotated[int, ctypes.c_int32]
I64 = Annotated[int, ctypes.c_int64]
F32 = Annotated[float, ctypes.c_float]

_PLAIN_TYPES = {bool: ctypes.c_bool, int: ctypes.c_int64, float: ctypes.c_double}


class Array(Generic[T]):
    """Stands for a ctypes array in annotations. Inside a record, annotate it with its length."""

    if TYPE_CHECKING:

        @overload
        def __getitem__(self, index: int) -> T: ...
        @overload
        def __getitem__(self, index: slice) -> list[T]: ...
        def __getitem__(self, index: int | slice) -> T | list[T]: ...
        def __setitem__(self, index: int | slice, value: T | list[T]) -> None: ...


class Link(Array[T]):
    """The address of a record that lies elsewhere, and that kernels reach as `link[0]`.

    Python sets it with `ctypes.pointer`.
    """


class List(Generic[T]):
    """An array of which the first `count` items are in use. Only those are copied or looped over.

    Annotate it with its capacity. To append, write the item at `count` and then raise `count`.
    """

    count: int
    items: Array[T]

    def __getitem__(self, index: int) -> T:
        return self.items[index]

    def __setitem__(self, index: int, value: T) -> None:
        self.items[index] = value

    def __iter__(self) -> Iterator[T]:
        return (self.items[index] for index in range(self.count))

    def extend(self, items: list[T]) -> None:
        """For plain Python only."""
        self.items[self.count : self.count + len(items)] = items
        self.count += len(items)


@dataclasses.dataclass(frozen=True)
class Chain(Generic[T]):
    """`count` records of a list, from `first`. Each has the index of the next in its `after`.

    A loop over them may unlink the one that it is at.
    """

    items: List[T]
    first: int
    count: int

    def __iter__(self) -> Iterator[T]:
        index = self.first
        for _ in range(self.count):
            item: Any = self.items[index]
            index = item.after
            yield item


def chain(items: List[T], first: int, count: int) -> Chain[T]:
    """How a kernel makes one."""
    return Chain(items, first, count)


class RecordClass(type(ctypes.Structure)):  # type: ignore[misc]
    """Makes fields of a class's annotations."""

    def __init__(cls, *arguments: Any) -> None:
        super().__init__(*arguments)
        cls._fields_ = [(name, ctype_of(at)) for name, at in inspect.get_annotations(cls).items()]


if TYPE_CHECKING:
    # mypy would let a ctypes structure have any attribute at all.
    class Record:
        def __init__(self, **fields: object) -> None: ...
        def __bytes__(self) -> bytes: ...
        @classmethod
        def from_buffer_copy(cls, content: bytes) -> Self: ...
        @classmethod
        def from_buffer(cls, memory: object) -> Self: ...
else:

    class Record(ctypes.Structure, metaclass=RecordClass):
        """Base of the declarations. A subclass adds fields, and can stand in for its base."""


@dataclass_transform(frozen_default=True)
class Bundle:
    """A few records that travel together, by reference. A subclass can stand in for its base."""

    def __init_subclass__(cls) -> None:
        dataclasses.dataclass(frozen=True)(cls)


def members_of(bundle: Any) -> dict[str, Any]:
    """The record class of each, those of its bases first."""
    return {member.name: member.type for member in dataclasses.fields(bundle)}


class Shortcut(Generic[T]):
    """An attribute of a bundle that stands for a field of one of its records: "setup.rules"."""

    def __init__(self, path: str) -> None:
        self.path = path.split(".")
        self._follow = attrgetter(path)

    def __get__(self, bundle: Bundle, _: type) -> T:
        return self._follow(bundle)  # type: ignore[no-any-return]


def ctype_of(hint: Any) -> Any:
    """The ctypes type that an annotation stands for. An array of unknown length has length 0."""
    if isinstance(hint, type):
        return _PLAIN_TYPES.get(hint, hint)
    if get_origin(hint) is Array:
        return ctype_of(get_args(hint)[0]) * 0
    if get_origin(hint) is Link:
        return ctypes.POINTER(get_args(hint)[0])
    base, detail = get_args(hint)
    if isinstance(detail, str):  # A remark, for another reader.
        return ctype_of(base)
    if not isinstance(detail, int):
        return detail
    items = ctype_of(get_args(base)[0]) * detail
    return _list_of(items) if get_origin(base) is List else items


@cache
def _list_of(items: Any) -> Any:
    return RecordClass("List", (Record, List), {"__annotations__": {"count": I32, "items": items}})


@cache
def fields_of(record: Any) -> dict[str, Any]:
    """The type of each field of a record class, those of its bases first."""
    return dict(field for at in reversed(record.__mro__) for field in vars(at).get("_fields_", ()))


class Callback(Record):
    """An entry of another program. Machine code calls its `address`, and Python its `function`."""

    address: I64
    function: Annotated[Any, ctypes.py_object]
