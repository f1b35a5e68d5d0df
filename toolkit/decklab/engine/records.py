"""Fixed-size records, declared as annotated classes.

One declaration serves three readers: numpy gets a dtype, Numba gets a flat struct,
and mypy checks every field that compiled code touches.

    class Pile(Record):
        count: U8
        cards: Annotated[Array[U8], 100]
"""

from typing import (
    Annotated,
    Any,
    ClassVar,
    Generic,
    Self,
    TypeVar,
    cast,
    get_args,
    get_origin,
    get_type_hints,
)

import numpy as np

T = TypeVar("T")

U8 = Annotated[int, np.uint8]
U64 = Annotated[int, np.uint64]
I8 = Annotated[int, np.int8]
I16 = Annotated[int, np.int16]
I32 = Annotated[int, np.int32]
I64 = Annotated[int, np.int64]

_PLAIN_TYPES = {bool: np.bool_, int: np.int64, float: np.float64}


class Array(Generic[T]):
    """Stands for a numpy array in annotations. Inside a record, annotate it with its length."""

    def __getitem__(self, index: int) -> T:
        raise NotImplementedError

    def __setitem__(self, index: int, value: T) -> None:
        raise NotImplementedError


class Record:
    """Base of the declarations. Their instances are numpy records, made by `blank` and `array`."""

    dtype: ClassVar[np.dtype[Any]]

    def __init_subclass__(cls) -> None:
        hints = get_type_hints(cls, include_extras=True)
        del hints["dtype"]
        if hidden := [name for name in hints if hasattr(np.record, name)]:
            raise TypeError(f"numpy's own attributes would hide the fields {hidden}")
        cls.dtype = _aligned_record({name: dtype_of(hint) for name, hint in hints.items()})

    @classmethod
    def array(cls, length: int) -> Any:
        return np.zeros(length, cls.dtype)

    @classmethod
    def blank(cls) -> Self:
        return cast(Self, cls.array(1)[0])

    @classmethod
    def offset(cls, field: str) -> int:
        """How many bytes of the record come before a field."""
        assert cls.dtype.fields is not None
        return int(cls.dtype.fields[field][1])


def dtype_of(hint: Any) -> np.dtype[Any]:
    """The numpy type that an annotation stands for."""
    if hint in _PLAIN_TYPES:
        return np.dtype(_PLAIN_TYPES[hint])
    if isinstance(hint, type) and issubclass(hint, Record):
        return hint.dtype
    if get_origin(hint) is Array:
        return np.dtype((dtype_of(get_args(hint)[0]), (0,)))
    base, detail = get_args(hint)
    if isinstance(detail, int):
        return np.dtype((dtype_of(get_args(base)[0]), (detail,)))
    return cast(np.dtype[Any], np.dtype(detail))


def _aligned_record(fields: dict[str, np.dtype[Any]]) -> np.dtype[Any]:
    """Lays fields out as C would. numpy's `align` forgets the alignment of nested `np.record`s."""
    offsets, end = [], 0
    for dtype in fields.values():
        offsets.append(end + -end % _alignment(dtype))
        end = offsets[-1] + dtype.itemsize
    size = end + -end % max(map(_alignment, fields.values()))
    layout = {"names": list(fields), "formats": list(fields.values()), "offsets": offsets}
    return np.dtype((np.record, np.dtype(cast(Any, {**layout, "itemsize": size}))))


def _alignment(dtype: np.dtype[Any]) -> int:
    fields = dtype.base.fields
    return max(_alignment(field[0]) for field in fields.values()) if fields else dtype.base.itemsize


def fill(record: Any, **values: object) -> None:
    """Set fields of a record from Python."""
    for name, value in values.items():
        record[name] = value
