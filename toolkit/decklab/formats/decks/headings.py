"""The lines of a deck list that are not cards: comments, headings and totals."""

import re
from typing import Literal

from decklab.model.schema import Schema
from decklab.model.spelling import fold

# "other" headings group cards without starting or ending the sideboard.
Section = Literal["main", "side", "other"]

COMMENT_MARKS = ("#", "//")

_MAIN = re.compile(
    r"main ?(deck|board)?|deck ?(list)?|(mazo|baraja|baralho|deck)( principal)?|principal"
)
_SIDE = re.compile(r"side[ -]?(board|deck)?|sb|maybe ?(board)?|considering|banquillo|reserva")
_TOTAL = re.compile(r"(grand )?total( (de |of )?(cards|cartas))?|cards|cartas|about|metadata")
_FIELD = re.compile(
    r"(deck ?)?(name|title)|deck|author|format|date|notes?|description"
    r"|nombre|nome|mazo|baralho|autor|formato"
)
_ORNAMENTS = " #/*_=~-:;,[]<>!|"
_SIZE = re.compile(r"[(\[]? ?x?\d{1,4}( cards?| cartas?)?[)\]]?$")
_SIZE_ALONE = re.compile(r"\d{1,4} (cards|cartas)( total)?")
_SET_OFF = re.compile(r"(?!\d).*:|\[[^\[\]]*\]|[=~-]{2}.*[=~-]{2}")
_LONGEST_HEADING = 200


def bare(line: str) -> str:
    """A heading's words, without ornaments or size: "braves" for "== Braves (18) =="."""
    return _SIZE.sub("", fold(line[:_LONGEST_HEADING]).strip(_ORNAMENTS)).strip(_ORNAMENTS)


def zone(text: str) -> Section | None:
    """Whether the text names the main deck or the sideboard."""
    words = bare(text)
    return "main" if _MAIN.fullmatch(words) else "side" if _SIDE.fullmatch(words) else None


def is_set_off(line: str) -> bool:
    """Whether punctuation marks the line as a heading, whatever its words."""
    return bool(_SET_OFF.fullmatch(line))


def is_field(text: str) -> bool:
    """Whether the text starts a line about the deck itself, as in "Author: ..."."""
    return bool(_FIELD.fullmatch(fold(text)))


class Headings:
    """Knows headings by their words, which include one game's card types."""

    def __init__(self, schema: Schema) -> None:
        names = [fold(name) for kind in schema.types for name in (kind.name, *kind.aliases)]
        self._types = {name + plural for name in names for plural in ("", "s", "es")}

    def section(self, line: str) -> Section | None:
        """What the line starts, if its words are those of a heading."""
        words, key = bare(line), fold(line[:_LONGEST_HEADING])
        is_rule = not key.strip(_ORNAMENTS + "`'.+")
        if is_rule or words in self._types or _TOTAL.fullmatch(words) or _SIZE_ALONE.fullmatch(key):
            return "other"
        return zone(line)
