"""Reading the XML deck files of Cockatrice."""

import re
from collections.abc import Mapping

from decklab.formats.decks.entries import DeckEntries
from decklab.formats.decks.marks import with_collector_number
from decklab.formats.files import refusal
from decklab.formats.safe_xml import walk_xml
from decklab.model.escaping import quoted
from decklab.model.limits import MAX_ROWS
from decklab.model.spelling import fold, one_line

_OPENING = re.compile(r"\s*<(\?xml|!DOCTYPE|!--|cockatrice_deck|zone\s)")
_ROOTS = ("cockatrice_deck", "zone")
_MAIN_ZONE = "main"


def is_xml(text: str) -> bool:
    return bool(_OPENING.match(text))


def read_cockatrice(text: str, entries: DeckEntries) -> None:
    """Add the cards of the main zone to the entries."""
    from xml.parsers.expat import ErrorString, ExpatError

    body = text.lstrip()
    reader = _ElementReader(entries, skipped_lines=text.count("\n", 0, len(text) - len(body)))
    try:
        walk_xml(body, entries.file, reader.start)
    except ExpatError as error:
        message = f"The XML is broken ({ErrorString(error.code)}). Save the deck again."
        line = error.lineno + reader.skipped_lines
        raise refusal("unreadable-file", message, entries.file, line) from None


class _ElementReader:
    def __init__(self, entries: DeckEntries, skipped_lines: int) -> None:
        self.skipped_lines = skipped_lines
        self._entries = entries
        self._zone = _MAIN_ZONE
        self._elements = 0

    def start(self, element: str, attributes: Mapping[str, str], line: int) -> None:
        line += self.skipped_lines
        self._elements += 1
        if self._elements == 1 and element not in _ROOTS:
            message = f"This is XML of {quoted(element)}, not a Cockatrice deck. Export it as text."
            raise refusal("unreadable-file", message, self._entries.file, line)
        if self._elements > MAX_ROWS:
            message = f"The file is over the limit of {MAX_ROWS:,} XML elements."
            raise refusal("limit", message, self._entries.file, line)
        if element == "zone":
            self._zone = fold(attributes.get("name", _MAIN_ZONE))
        elif element == "card":
            self._read_card(attributes, line)

    def _read_card(self, attributes: Mapping[str, str], line: int) -> None:
        name = one_line(attributes.get("name", ""))
        if self._zone != _MAIN_ZONE:
            self._entries.leave_out(self._zone, line)
        elif (count := self._entries.count(attributes.get("number", ""), line)) is not None:
            number = attributes.get("collectorNumber", "")
            cards = with_collector_number(self._entries.names.find(name), number)
            self._entries.add(name, cards, count, line)
