"""What is to be written into one table of cards, in a text file or on a workbook's sheet."""

from collections.abc import Iterable
from dataclasses import dataclass, field

Value = int | str | None
CardCell = tuple[str, str]
"""A card's id and a column's name."""


@dataclass
class CardRow:
    """`values` are all of the card's, and the `changed` columns are to be written."""

    id: str
    name: str
    values: dict[str, Value]
    changed: list[str]


@dataclass
class TableEdit:
    """`columns` count from 0. The file's own cards are `kept` or `removed`, by their lines."""

    sheet: str
    header_line: int
    columns: dict[str, int]
    kept: dict[int, CardRow] = field(default_factory=dict)
    removed: list[int] = field(default_factory=list)
    added: list[CardRow] = field(default_factory=list)

    @property
    def lines(self) -> list[int]:
        return sorted([*self.kept, *self.removed])

    @property
    def new_columns(self) -> list[str]:
        rows = *self.kept.values(), *self.added
        names = (name for row in rows for name in row.changed if row.values[name] is not None)
        return [name for name in dict.fromkeys(names) if name not in self.columns]


def with_neighbours(read: Iterable[int], filled: Iterable[int]) -> set[int]:
    """The cards' own columns: those that are read, and those beside them up to an empty one."""
    own, others = set(read), set(filled)
    while beside := {column + step for column in own for step in (-1, 1)} & others - own:
        own |= beside
    return own
