"""Places in a workbook, counted from 1, and where they go when a table grows or shrinks."""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import product
from typing import NamedTuple

from decklab.formats.tables.sheet import column_letters

LAST_ROW, LAST_COLUMN = 1_048_576, 16_384


class Spot(NamedTuple):
    sheet: str
    row: int
    column: int

    @property
    def label(self) -> str:
        return f"{column_letters(self.column - 1)}{self.row}"

    def area(self, height: int = 1, width: int = 1) -> "Area":
        return Area(*self, self.row + height - 1, self.column + width - 1)


class Area(NamedTuple):
    sheet: str
    top: int
    left: int
    bottom: int
    right: int

    @property
    def first(self) -> Spot:
        return Spot(self.sheet, self.top, self.left)

    @property
    def rows(self) -> range:
        return range(self.top, self.bottom + 1)

    @property
    def columns(self) -> range:
        return range(self.left, self.right + 1)

    @property
    def label(self) -> str:
        last = Spot(self.sheet, self.bottom, self.right)
        return self.first.label + f":{last.label}" * (last != self.first)

    def spots(self) -> Iterator[Spot]:
        return (Spot(self.sheet, *at) for at in product(self.rows, self.columns))

    def meets(self, other: "Area") -> bool:
        return (
            self.top <= other.bottom
            and other.top <= self.bottom
            and self.left <= other.right
            and other.left <= self.right
            and self.sheet == other.sheet
        )


class Role(Enum):
    """What an area is for, which says whether it takes in a new card."""

    PLACE = auto()  # A merged cell, a link or a note. It never does.
    FORMAT = auto()  # A Table, a filter or a rule. It does if it holds the last card.
    LIST = auto()  # What a formula, a name or a chart reads. It does if it holds every card.


@dataclass(frozen=True)
class NewRows:
    """Rows under the `cards`, whose `columns` they share. They may push down what is below."""

    cards: Area
    columns: Container[int]
    count: int
    pushes: bool

    @property
    def sheet(self) -> str:
        return self.cards.sheet

    @property
    def rows(self) -> range:
        return range(self.cards.bottom + 1, self.cards.bottom + 1 + self.count)

    def row(self, row: int) -> int:
        return min(row + self.count, LAST_ROW) if self.pushes and row > self.cards.bottom else row

    def area(self, area: Area, role: Role) -> Area | None:
        last, bottom = self.cards.bottom, self.row(area.bottom)
        is_list = area.top <= self.cards.top and (area.top < area.bottom or area.left == area.right)
        grows = role is Role.FORMAT or (role is Role.LIST and is_list)
        if grows and area.top <= last <= bottom and any(at in self.columns for at in area.columns):
            bottom = max(bottom, self.rows[-1])
        return area._replace(top=self.row(area.top), bottom=bottom)


@dataclass(frozen=True)
class RemovedRows:
    """`rows` are in order. What is below them moves up."""

    sheet: str
    rows: Sequence[int]

    def row(self, row: int) -> int:
        """For a removed row, that of the next one."""
        return row - bisect_left(self.rows, row)

    def area(self, area: Area, role: Role) -> Area | None:
        top, bottom = self.row(area.top), area.bottom
        if bottom < LAST_ROW:
            bottom -= bisect_right(self.rows, bottom)
        return area._replace(top=top, bottom=bottom) if top <= bottom else None

    def heir(self, area: Area) -> Spot | None:
        """The first cell that is left of an area which loses its top row."""
        row = next((row for row in area.rows if row not in self.rows), area.top)
        return Spot(area.sheet, row, area.left) if row > area.top else None


@dataclass(frozen=True)
class NewColumn:
    """The empty column beside the `cards`, which joins the areas that are as wide as they are."""

    cards: Area
    name: str

    @property
    def sheet(self) -> str:
        return self.cards.sheet

    def row(self, row: int) -> int:
        return row

    def area(self, area: Area, role: Role) -> Area | None:
        is_as_wide = area.left <= self.cards.left and area.right == self.cards.right
        is_table = is_as_wide and area.top < area.bottom and self.cards.top in area.rows
        return area._replace(right=area.right + 1) if is_table and role is not Role.PLACE else area


Change = NewRows | RemovedRows | NewColumn
