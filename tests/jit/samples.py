"""Small kernels that use all that the compiler offers."""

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
    file for at in (__file__, program.__file__) for file in sorted(Path(at).parent.glob("*.py"))
]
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


def entries():
    return {name: at for name, at in globals().items() if mark_of(at) is Mark.ENTRY}


@cache
def loaded(build):
    return program.load("samples", entries, SOURCES, build)
