"""Reading the XML deck files of Cockatrice."""

import re
from collections.abc import Mapping

from decklab.formats.decks.tally import Tally
from decklab.formats.files import refusal
from decklab.formats.markup import walk_xml
from decklab.model.limits import MAX_ROWS
from decklab.model.text import fold, one_line, quoted

_OPENING = re.compile(r"\s*<(\?xml|!DOCTYPE|!--|cockatrice_deck|zone\s)")
_ROOTS = ("cockatrice_deck", "zone")
_MAIN_ZONE = "main"


def is_xml(text: str) -> bool:
    return bool(_OPENING.match(text))


def read_cockatrice(text: str, tally: Tally) -> None:
    """Add the cards of the main zone to the tally."""
    from xml.parsers.expat import ErrorString, ExpatError

    body = text.lstrip()
    reader = _ElementReader(tally, skipped_lines=text.count("\n", 0, len(text) - len(body)))
    try:
        walk_xml(body, tally.file, reader.start)
    except ExpatError as error:
        message = f"The XML is broken ({ErrorString(error.code)}). Save the deck again."
        line = error.lineno + reader.skipped_lines
        raise refusal("unreadable-file", message, tally.file, line) from None


class _ElementReader:
    def __init__(self, tally: Tally, skipped_lines: int) -> None:
        self.skipped_lines = skipped_lines
        self._tally = tally
        self._zone = _MAIN_ZONE
        self._elements = 0

    def start(self, element: str, attributes: Mapping[str, str], line: int) -> None:
        line += self.skipped_lines
        self._elements += 1
        if self._elements == 1 and element not in _ROOTS:
            message = f"This is XML of {quoted(element)}, not a Cockatrice deck. Export it as text."
            raise refusal("unreadable-file", message, self._tally.file, line)
        if self._elements > MAX_ROWS:
            message = f"The file is over the limit of {MAX_ROWS:,} XML elements."
            raise refusal("limit", message, self._tally.file, line)
        if element == "zone":
            self._zone = fold(attributes.get("name", _MAIN_ZONE))
        elif element == "card":
            self._read_card(attributes, line)

    def _read_card(self, attributes: Mapping[str, str], line: int) -> None:
        name = one_line(attributes.get("name", ""))
        if self._zone != _MAIN_ZONE:
            self._tally.leave_out(line)
        elif (count := self._tally.count(attributes.get("number", ""), line)) is not None:
            self._tally.add(name, self._tally.names.find(name), count, line)
