"""Which of a record's bytes are in use, so that copying and clearing can pass over the rest."""

import ctypes
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, cast

from decklab.jit.records import List, fields_of

# A list up to this size is quicker to copy whole than to measure.
_SHORT_LIST_BYTES = 600


@dataclass(frozen=True)
class ListItems:
    """Where a long list's count and items lie in a record."""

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
        yield ListItems(offset, start, ctypes.sizeof(items._type_), start + ctypes.sizeof(items))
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


def packed(record: Any) -> bytes:
    """A record's bytes, less the unused items of a long list that it ends with."""
    content = memoryview(record).cast("B")
    for items in _long_lists_of(cast(Any, type(record))):
        if items.end == len(content):
            count = ctypes.c_int32.from_buffer(record, items.count_at).value
            return bytes(content[: items.start + count * items.item_size])
    return bytes(content)


def unpack_into(record: Any, content: bytes) -> None:
    """Fill a blank record from what `packed` gave."""
    memoryview(record).cast("B")[: len(content)] = content


def wipe(record: Any, content: bytes) -> None:
    """Undo `unpack_into`."""
    unpack_into(record, bytes(len(content)))
