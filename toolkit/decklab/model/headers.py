"""Telling which column is which from the headers people give them."""

import re
from collections.abc import Iterable, Sequence

from decklab.errors import Severity
from decklab.model.card import TAGS
from decklab.model.schema import Column
from decklab.model.spelling import fold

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


def severity_in(column: str) -> Severity:
    """Of a fault in a column. Pools had `tags` before it was read, and must go on loading."""
    return "warning" if column == TAGS else "error"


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
        return self.plain_name_of(header) or self._names.get(_STAND_INS.get(key, key))

    def plain_name_of(self, header: str) -> str | None:
        """The column that a header names outright: with no remark, and by no stand-in."""
        return self._names.get(header_key(header))

    def locate(self, cells: Sequence[str]) -> dict[str, int]:
        """The position of each column in a header row. "Attack" wins over "Attack (old)"."""
        positions: dict[str, int] = {}
        for recognise in (self.plain_name_of, self.name_of):
            for index, header in enumerate(cells):
                if header and (name := recognise(header)):
                    positions.setdefault(name, index)
        return positions
