"""What an expression gives in machine code, and its type.

A number is worked on as a bool, an int, a U64 or a float, however it is stored. A record or an
array is its address. A tuple, a bundle or a chain is a group of such values, which stay apart.
"""

import ctypes
from collections.abc import Iterator
from typing import Any, NamedTuple, get_args, get_origin

from llvmlite import ir

from decklab.jit.records import Bundle, Chain, ctype_of, members_of

BOOL, INT, U64, FLOAT = ctypes.c_bool, ctypes.c_int64, ctypes.c_uint64, ctypes.c_double
BIT, BYTE, WORD, ADDRESS = ir.IntType(1), ir.IntType(8), ir.IntType(64), ir.PointerType()
NUMBERS = {BOOL: BIT, INT: WORD, U64: WORD, FLOAT: ir.DoubleType()}
"""Two of them together give the later type."""

Type = Any
"""One of the NUMBERS, the ctypes class of a record or an array, or a Group."""


class Group(NamedTuple):
    """`sort` is `tuple`, `Chain` or the class of a bundle."""

    sort: type
    members: tuple[Type, ...]


class Value(NamedTuple):
    """`code` is LLVM's value, or for a group its members."""

    type: Type
    code: Any


def group_of(sort: type, *members: Value) -> Value:
    return Value(Group(sort, tuple(member.type for member in members)), members)


NOTHING = group_of(tuple)


def constant(number: float) -> Value:
    if isinstance(number, float):
        return Value(FLOAT, NUMBERS[FLOAT](number))
    type_ = BOOL if isinstance(number, bool) else U64 if number >= 1 << 63 else INT
    return Value(type_, NUMBERS[type_](int(number)))


def type_of(hint: Any) -> Type:
    if hint is None or get_origin(hint) is tuple:
        return Group(tuple, tuple(map(type_of, get_args(hint))))
    if get_origin(hint) is Chain:
        return Group(Chain, (get_args(hint)[0] * 0, INT, INT))
    if isinstance(hint, type) and issubclass(hint, Bundle):
        return Group(hint, tuple(map(type_of, members_of(hint).values())))
    return ctype_of(hint)


def widened(type_: Type) -> Type:
    """For a variable, or for arithmetic, where a bool is 0 or 1."""
    if isinstance(type_, Group):
        return type_._replace(members=tuple(map(widened, type_.members)))
    return INT if type_ is BOOL else type_


def common_type(first: Type, second: Type) -> Type:
    if first in NUMBERS and second in NUMBERS:
        return max(first, second, key=list(NUMBERS).index)
    return widened(first)


def registers_for(type_: Type) -> list[Any]:
    """LLVM's type for each of the values that `flat` gives."""
    if isinstance(type_, Group):
        return [register for member in type_.members for register in registers_for(member)]
    return [NUMBERS.get(type_, ADDRESS)]


def flat(*values: Value) -> list[Any]:
    nested = (flat(*at.code) if isinstance(at.type, Group) else [at.code] for at in values)
    return [code for codes in nested for code in codes]


def gathered(type_: Type, codes: Iterator[Any]) -> Value:
    """Undoes `flat`."""
    if isinstance(type_, Group):
        return Value(type_, tuple(gathered(member, codes) for member in type_.members))
    return Value(type_, next(codes))
