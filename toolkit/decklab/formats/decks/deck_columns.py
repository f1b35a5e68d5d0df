"""The columns of a deck table, and what they say of a row: its deck, and whether it is played."""

import re
from collections.abc import Iterator, Sequence

from decklab.errors import Problem
from decklab.formats.decks.headings import (
    OUTSIDE,
    Headings,
    heads_spare_cards,
    mentions_a_sideboard,
    zone,
)
from decklab.formats.decks.marks import zone_in
from decklab.formats.tables.sheet import NO, YES, Row, Sheet
from decklab.model.escaping import quoted, some_of
from decklab.model.headers import COMMON_COLUMNS, ID, NAME, Headers, header_key
from decklab.model.schema import Column, Schema
from decklab.model.spelling import fold, one_line

_COUNTS = "qty quantity copies amount cantidad cant copias quantidade qtd qtde"
HEADERS = Headers((ID, NAME, Column("count", "stat", tuple(_COUNTS.split()))))
# Unlike those, any of these may stand twice.
_FURTHER = Headers(
    (
        Column("deck", "text", ("deck name", "decklist", "mazo", "baraja", "baralho")),
        Column("collector number", "text", ("collector", "collector no", "collector num")),
    )
)
_ZONE_HEADER = re.compile(r"board(name)?|section|zone|seccion|secao|zona|location|pile|deck")
_CATEGORY_HEADER = re.compile(r"categor(y|ies|ia)|group|list|tags?|type")
_IN_DECK_HEADER = re.compile(r"(in|is)?(main(deck|board)?|deck)|included?|played|used?")
_HARMLESS_HEADER = re.compile(
    r"set|edition|expansion|printing|foil|finish|rarity|price|language|artist|image|url|mana|cmc"
    r"|colou?r|condition|^(no|number|n)?$"
)


def header_score(cells: Sequence[str]) -> int:
    """For a row that heads both cards and their counts."""
    positions = HEADERS.locate(cells)
    return len(positions) if "count" in positions and positions.keys() & {"id", "name"} else 0


def countless_header_score(cells: Sequence[str]) -> int:
    """For a row that heads cards alone."""
    return len(HEADERS.locate(cells).keys() & {"id", "name"})


class DeckColumns:
    def __init__(self, sheet: Sheet, schema: Schema) -> None:
        self._sheet, self._schema = sheet, schema
        self.positions = _FURTHER.locate(sheet.header.cells) | HEADERS.locate(sheet.header.cells)
        known = [self.positions.get(name) for name in ("id", "name", "count", "collector number")]
        self._keys = {
            index: header_key(header)
            for index, header in enumerate(sheet.header.cells)
            if index not in known
        }
        self._values = {
            index: {fold(row.cell(index)) for row in sheet.rows} - {""} for index in self._keys
        }
        # Columns of yes and no, with the answer that puts a row outside the deck.
        self._flags = {
            index: is_side
            for index, values in self._values.items()
            if values and values <= YES | NO | {"-"} and (is_side := self._asks(index)) is not None
        }

    def _asks(self, index: int) -> bool | None:
        """True if a header asks whether a card is outside the deck, and False if in it."""
        if zone(re.sub("^(is|in)(?=side|maybe|token)", "", self._keys[index])) in OUTSIDE:
            return True
        return False if _IN_DECK_HEADER.fullmatch(self._keys[index]) else None

    def rows_by_deck(self) -> dict[str, list[Row]]:
        """A row with no deck's name, or a zone's in its place, goes with the row above it."""
        index = None if self.positions.get("deck") in self._flags else self.positions.get("deck")
        decks: dict[str, list[Row]] = {}
        name, spellings = "", dict[str, str]()
        for row in self._sheet.rows:
            if (cell := one_line(row.cell(index))) and not self._is_zone(cell):
                name = spellings.setdefault(fold(cell), cell)
            if row.blanked([index]).cells:
                decks.setdefault(name, []).append(row)
        return decks or {"": []}

    @staticmethod
    def _is_zone(cell: str) -> bool:
        """A deck may well be called "Deck 2" or "Tokens"."""
        return zone(cell) in ("main", "side") and not any(map(str.isdigit, cell))

    def zone_of(self, row: Row) -> str | None:
        """The words that put a row outside the deck, if any do."""
        for index, key in self._keys.items():
            cell = row.cell(index)
            if index in self._flags:
                if (fold(cell) in YES) == self._flags[index]:
                    return key if self._flags[index] else "not in the deck"
            elif cell and (outside := self._zone_in(cell, key)):
                return outside
        return None

    def _zone_in(self, cell: str, key: str) -> str | None:
        if not _groups_rows(key):
            is_plain = mentions_a_sideboard(cell) and not _HARMLESS_HEADER.search(key)
            return zone_in((cell,)) if is_plain else None
        is_apart = key != "deck" and (zone(cell) == "tokens" or heads_spare_cards(cell))
        return cell if is_apart else zone_in((cell,))

    def doubts(self) -> Iterator[Problem]:
        """What is said of the filled columns that might change the deck, and are not understood."""
        sheet, unread = self._sheet, []
        understood = *self._flags, self.positions.get("deck")
        for index in (n for n in self._keys if self._values[n] and n not in understood):
            if doubt := self._doubt(index):
                yield sheet.problem("unread-column", doubt, sheet.header, index, "warning")
            elif not self._goes_without_saying(index):
                unread.append(sheet.column_name(index))
        if unread and "count" in self.positions:
            message = f"These columns are passed over: {some_of(unread)}."
            yield sheet.problem("unread-column", message, sheet.header, None, "note")

    def _goes_without_saying(self, index: int) -> bool:
        key, of_cards = self._keys[index], Headers((*COMMON_COLUMNS, *self._schema.columns))
        return bool(_groups_rows(key) or _HARMLESS_HEADER.search(key) or of_cards.name_of(key))

    def _doubt(self, index: int) -> str | None:
        key, header = self._keys[index], quoted(self._sheet.column_name(index))
        if self._asks(index) is not None:
            return f"{header} holds more than yes and no, so it takes no card out of the deck."
        played = [value for value in sorted(self._values[index]) if not self._zone_in(value, key)]
        if _ZONE_HEADER.fullmatch(key):
            strange = [value for value in played if not Headings(self._schema).section(value)]
        else:
            strange = [value for value in played if " " in value and mentions_a_sideboard(value)]
        advice = 'Write "sideboard" for a row that is not in the deck.'
        return f"The rows marked {some_of(strange)} are played. {advice}" if strange else None


def _groups_rows(key: str) -> bool:
    return bool(_ZONE_HEADER.fullmatch(key) or _CATEGORY_HEADER.fullmatch(key))
