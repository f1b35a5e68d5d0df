"""Which of a record's bytes are in use, so that copying and clearing can pass over the rest."""

import ctypes
import mmap
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar, cast

from decklab.jit.records import List, fields_of

T = TypeVar("T")

# A list up to this size is quicker to copy whole than to measure.
_SHORT_LIST_BYTES = 600


@dataclass(frozen=True)
class ListItems:
    """Where a long list's count and items lie in a record."""

    ctype: Any
    count_at: int
    start: int
    item_size: int
    end: int


def long_lists(ctype: Any, offset: int = 0) -> Iterator[ListItems]:
    if ctypes.sizeof(ctype) <= _SHORT_LIST_BYTES:
        return
    if issubclass(ctype, ctypes.Array):
        for index in range(ctype._length_):
            yield from long_lists(ctype._type_, offset + index * ctypes.sizeof(ctype._type_))
    elif issubclass(ctype, List):
        items, start = fields_of(ctype)["items"], offset + vars(ctype)["items"].offset
        size = ctypes.sizeof(items._type_)
        yield ListItems(ctype, offset, start, size, start + ctypes.sizeof(items))
    else:
        for name, field in fields_of(ctype).items():
            yield from long_lists(field, offset + getattr(ctype, name).offset)


@cache
def _long_lists_of(ctype: Any) -> list[ListItems]:
    return list(long_lists(ctype))


@cache
def fixed_spans(ctype: Any) -> list[range]:
    """The bytes of a record that are not the items of a long list."""
    lists = _long_lists_of(ctype)
    starts, ends = (
        [0, *(at.end for at in lists)],
        [*(at.start for at in lists), ctypes.sizeof(ctype)],
    )
    return [span for span in map(range, starts, ends) if span]


def _spans_in_use(record: Any) -> Iterator[range]:
    """The fixed spans come first, and each list's count is read only after them."""
    ctype = cast(Any, type(record))
    yield from fixed_spans(ctype)
    for items in _long_lists_of(ctype):
        count = ctypes.c_int32.from_buffer(record, items.count_at).value
        yield range(items.start, items.start + count * items.item_size)


def blank(record_class: type[T]) -> T:
    """For a large one, most of which is never touched. Mapped memory costs nothing until it is."""
    ctype = cast(Any, record_class)
    return cast(T, ctype.from_buffer(mmap.mmap(-1, ctypes.sizeof(ctype), access=mmap.ACCESS_COPY)))


def packed(record: Any) -> bytes:
    """A record's bytes, less the unused items of its long lists."""
    content = memoryview(record).cast("B")
    return b"".join(content[span.start : span.stop] for span in _spans_in_use(record))


def unpack_into(record: Any, content: bytes) -> None:
    """Fill a blank record from what `packed` gave, or the start of an array."""
    room, at = memoryview(record).cast("B"), 0
    for span in _spans_in_use(record):
        part = content[at : at + len(span)]
        room[span.start : span.start + len(part)] = part
        at += len(span)


def wipe(record: Any) -> None:
    """Undo `unpack_into`."""
    for span in list(_spans_in_use(record)):
        ctypes.memset(ctypes.addressof(record) + span.start, 0, len(span))
