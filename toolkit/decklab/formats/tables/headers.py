"""Telling which column is which from the headers people give them."""

import re
from collections.abc import Iterable, Iterator, Sequence

from decklab.errors import Problem
from decklab.formats.tables.table import Table, column_letters
from decklab.model.schema import Column
from decklab.model.text import fold, quoted

ID = Column("id", "text", ("identifier", "identificador"))
NAME = Column("name", "text", ("nombre", "nome"))
TYPE = Column("type", "text", ("tipo",))
LIMIT = Column("limit", "stat", ("limite", "copy limit", "max copies", "deck limit"))
STATUS = Column("status", "text", ("estado", "estatus", "situacao"))

# Words that may head the column or some other one, so they count only when nothing better does.
_STAND_INS = {
    "card": "name",
    "cards": "name",
    "carta": "name",
    "cartas": "name",
    "title": "name",
    "titulo": "name",
    "kind": "type",
    "codigo": "id",
    "code": "id",
}
_LONGEST_HEADER = 100
_OF_THE_CARD = re.compile(r"^card(?=.)|(?<=.)(dela|de|da)carta$")
_REMARK = re.compile(r"[(\[].*")


def header_key(header: str) -> str:
    """The same key for "Name", "card_name", "CardName:" and so on."""
    return _OF_THE_CARD.sub("", re.sub(r"[\W_]", "", fold(header[:_LONGEST_HEADER])))


class Headers:
    """The columns that a reader looks for, under all their headers."""

    def __init__(self, columns: Iterable[Column]) -> None:
        self._names = {
            header_key(header): column.name
            for column in columns
            for header in (*column.aliases, column.name)
        }

    def name_of(self, header: str) -> str | None:
        """The column that a header stands for, if any."""
        key = header_key(_REMARK.sub("", header)) or header_key(header)
        return self._plain_name_of(header) or self._names.get(_STAND_INS.get(key, key))

    def _plain_name_of(self, header: str) -> str | None:
        return self._names.get(header_key(header))

    def locate(self, cells: Sequence[str]) -> dict[str, int]:
        """The position of each column in a header row. "Attack" wins over "Attack (old)"."""
        positions: dict[str, int] = {}
        for recognise in (self._plain_name_of, self.name_of):
            for index, header in enumerate(cells):
                if header and (name := recognise(header)):
                    positions.setdefault(name, index)
        return positions

    def repeats(self, table: Table) -> Iterator[Problem]:
        """An error for each header that has as good a claim to a column as an earlier one."""
        headers = table.header.cells
        positions = self.locate(headers)
        for index, header in enumerate(headers):
            name = self.name_of(header)
            if name is None or (first := positions[name]) == index:
                continue
            if self._plain_name_of(header) == self._plain_name_of(headers[first]):
                message = (
                    f"Columns {column_letters(first)} ({quoted(headers[first])}) and "
                    f"{column_letters(index)} ({quoted(header)}) both stand for {name}. "
                    "Rename or remove one."
                )
                yield table.problem("duplicate-column", message, table.header, index)
