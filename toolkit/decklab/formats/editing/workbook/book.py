"""What the editor needs of a workbook, whichever format it is in."""

from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from decklab.formats.editing.workbook.areas import Area, Change, Spot
from decklab.formats.editing.workbook.references import Syntax


class Failure(NamedTuple):
    """A result such as #N/A."""

    text: str


Stored = str | float | bool | Failure


class Formula(NamedTuple):
    """`text` is in Excel's syntax, and `typed` in the file's. An array may fill many cells."""

    text: str
    typed: str
    area: Area
    is_array: bool


class Table(NamedTuple):
    """`body` is without headers and totals. `formulas` are its first row's, by column."""

    area: Area
    body: Area
    headers: list[str]
    formulas: dict[int, Formula]


@dataclass
class Contents:
    """A workbook at one moment. `values` include the results that formulas have stored.

    `names` are by their sheet, which is blank for the whole workbook's, and by name. They are
    written as for cell A1. Those keys and the `tables`' are casefolded.
    """

    sheets: list[str]
    values: dict[Spot, Stored] = field(default_factory=dict)
    formulas: dict[Spot, Formula] = field(default_factory=dict)
    merges: list[Area] = field(default_factory=list)
    names: dict[tuple[str, str], str] = field(default_factory=dict)
    tables: dict[str, Table] = field(default_factory=dict)

    def filled(self, sheet: str) -> list[Spot]:
        return [spot for spot in self.values.keys() | self.formulas.keys() if spot.sheet == sheet]

    def sources(self) -> dict[Spot, Formula]:
        """The formula that fills each cell."""
        return {at: formula for formula in self.formulas.values() for at in formula.area.spots()}


class Book(Protocol):
    syntax: Syntax

    def contents(self) -> Contents: ...

    def put(self, spot: Spot, value: Stored | None) -> None:
        """In place of the cell's value or formula."""

    def put_formula(self, spot: Spot, typed: str, is_array: bool) -> None: ...

    def put_result(self, spot: Spot, result: Stored | None) -> None:
        """With None, the next spreadsheet program to open the file works it out."""

    def copy_style(self, source: Spot, target: Spot) -> None: ...

    def unmerge(self, area: Area) -> None: ...

    def apply(self, change: Change) -> None:
        """Moves the rows, and all that refers to them. New rows are as high as the last card's."""

    def encoded(self) -> bytes: ...
