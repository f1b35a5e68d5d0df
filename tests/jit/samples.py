"""Small kernels that use all that the compiler offers."""

import math
from functools import cache
from pathlib import Path
from typing import Annotated

from decklab.jit import program
from decklab.jit.kernels import Mark, entry, inline, kernel, mark_of, python_only, seldom
from decklab.jit.native import power
from decklab.jit.records import (
    I8,
    I16,
    I32,
    U8,
    U64,
    Array,
    Bundle,
    Chain,
    List,
    Record,
    Shortcut,
    chain,
)

ROOM = 400
SOURCES = [
    file for at in (__file__, program.__file__) for file in sorted(Path(at).parent.rglob("*.py"))
]
_SQUARES = 0, 1, 4, -9
heard = []


class Base(Record):
    small: I8
    unsigned: U8


class Box(Base):
    few: Annotated[Array[I16], 4]
    many: Annotated[List[I32], ROOM]
    ratio: float


class Shelf(Record):
    left: Box
    right: Box


class Bead(Record):
    after: U8
    value: I16


class Necklace(Record):
    beads: Annotated[List[Bead], 5]


class One(Bundle):
    box: Box

    many = Shortcut[List[I32]]("box.many")


class Two(One):
    shelf: Shelf


@python_only
def tell(text: str) -> None:
    heard.append(text)


@inline
def _difference(base: Base) -> int:
    return base.unsigned - 200 + base.small


@kernel
def _weighted_sum(one: One) -> int:
    total = 0
    for index, item in enumerate(one.many):
        total += index * item
    return total


@kernel
def _strung(necklace: Necklace, first: int, count: int) -> Chain[Bead]:
    return chain(necklace.beads, first, count)


@entry
def unstring(necklace: Necklace, first: int, count: int) -> int:
    digits = 0
    for bead in _strung(necklace, first, count):
        bead.after = 0
        digits = 10 * digits + (0 if bead.value in (2, 9) else bead.value)
    return digits


@entry
def read_at(box: Box, index: int) -> int:
    return box.few[index]


@entry
def store(box: Box, value: int) -> None:
    tell(f"storing {value}")
    box.small = value


@entry
def copy_and_sum(shelf: Shelf) -> int:
    shelf.right = shelf.left
    shelf.right.ratio = power(0.85, shelf.left.many.count)
    return _weighted_sum(Two(shelf.right, shelf)) + _difference(shelf.right)


@entry
def count_in_fresh_boxes(times: int) -> int:
    total = 0
    for _ in range(times):
        box = Box()
        box.small += 1
        total += box.small
    return total


@seldom
def _shifted(digits: int) -> int:
    return 10 * digits


@entry
def digits_between(first: int, end: int) -> int:
    digits = 0
    for digit in range(first, end):
        if digit == 3:
            continue
        if digit == 8:
            break
        digits, digit, end = _shifted(digits) + digit, 0, 0
    else:
        digits = _shifted(digits)
    return digits


@entry
def quotient(first: int, second: int) -> int:
    return first // second


@entry
def arithmetic(first: int, second: int) -> int:
    divided = first // second * 100_003 + first % second if second else first >> 2
    return divided * 7 + (~first ^ -second) + min(abs(first), max(second, 2)) + (first & 6 | 9)


@entry
def logic(first: int, second: int) -> int:
    both = (first > 0) + (second > 0)
    is_rising = -2 < first <= second != 7
    return (first and second) * 64 + (first or second > 2) * 8 + both * 2 + is_rising - (not first)


@entry
def matched(first: int, second: int) -> int:
    match first:
        case 1 | 2 if second > 0:
            first, second = second, first
        case 2:
            return 5
        case _:
            second = _SQUARES[second & 3]
    return 100 * first + second


@inline
def _spread(bits: U64, shift: int) -> int:
    return (bits * 0xBF58476D1CE4E5B9 & 0xFFFFFFFFFFFFFFFF) >> shift


@entry
def wrapped(first: int, second: int) -> int:
    return _spread(abs(first), 1 + (second & 31))


@entry
def fractions(first: int, second: int) -> int:
    share = first / (abs(second) + 1) + (second > 0)
    return int(1000 * max(-3, min(share, 2.5))) + int(math.sqrt(abs(share))) + (not share)


@kernel
def _called(box: Box) -> int:
    box.small += 1
    return box.small


@entry
def count_calls(box: Box, bound: int) -> None:
    if 0 < _called(box) < bound and _called(box) > 0:
        pass
    box.few[_called(box)] += 1


def entries():
    return {name: at for name, at in globals().items() if mark_of(at) is Mark.ENTRY}


@cache
def loaded(build):
    return program.load("samples", entries, SOURCES, build)
