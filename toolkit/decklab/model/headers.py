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
LIMIT = Column(
    "limit",
    "stat",
    ("limite", "copy limit", "max copies", "deck limit"),
    guesses=(
        *("max per deck", "maximum per deck", "per deck", "copies per deck", "limit per deck"),
        *("max copies per deck", "max in deck", "deck max", "max count", "maximum copies"),
        *("copies allowed", "maximo por mazo", "maximo por baralho", "copias maximas"),
    ),
)
RARITY = Column("rarity", "label", ("rareza", "raridade"))
# Columns that a card of any game and type may fill.
FOR_ANY_CARD = (LIMIT, RARITY)
STATUS = Column("status", "text", ("estado", "estatus", "situacao"))
COMMON_COLUMNS = (ID, NAME, TYPE, LIMIT, STATUS)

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
    """Of a fault in a column. A pool can be played without its tags or rarities."""
    return "warning" if column in (TAGS, RARITY.name) else "error"


def header_key(header: str) -> str:
    """The same key for "Name", "card_name", "CardName:" and so on."""
    return _OF_THE_CARD.sub("", re.sub(r"[\W_]", "", fold(header[:_LONGEST_HEADER])))


class Headers:
    """The columns that a reader looks for, under all their headers."""

    def __init__(self, columns: Iterable[Column]) -> None:
        self._names: dict[str, str] = {}
        self._guesses: dict[str, str] = {}
        for column in columns:
            self._names |= {header_key(h): column.name for h in (*column.aliases, column.name)}
            self._guesses |= {header_key(header): column.name for header in column.guesses}

    def name_of(self, header: str) -> str | None:
        """The column that a header stands for, if any."""
        key = header_key(_REMARK.sub("", header)) or header_key(header)
        return self.plain_name_of(header) or self._names.get(_STAND_INS.get(key, key))

    def plain_name_of(self, header: str) -> str | None:
        """The column that a header names outright: with no remark, and by no stand-in."""
        return self._names.get(header_key(header))

    def guess_for(self, header: str) -> str | None:
        """The column that a header may stand for, if its cells fit."""
        return self._guesses.get(header_key(_REMARK.sub("", header)))

    def locate(self, cells: Sequence[str]) -> dict[str, int]:
        """The position of each column in a header row. "Attack" wins over "Attack (old)"."""
        positions: dict[str, int] = {}
        for recognise in (self.plain_name_of, self.name_of):
            for index, header in enumerate(cells):
                if header and (name := recognise(header)):
                    positions.setdefault(name, index)
        return positions


COMMON_HEADERS = Headers(COMMON_COLUMNS)
