"""The lines of a deck list that are not cards: comments, headings and totals."""

import re
from typing import Literal

from decklab.model.schema import CardType, Schema
from decklab.model.spelling import fold, nearest

# "side" is any zone outside the deck but that of the tokens, which the next heading ends.
# "other" headings group cards without starting or ending a zone.
Section = Literal["main", "side", "tokens", "other"]
OUTSIDE = ("side", "tokens")

COMMENT_MARKS = ("#", "//")

_MAIN = re.compile(
    r"main ?(deck|board)?|deck ?(list)?|(mazo|baraja|baralho|deck)( principal)?|principal"
)
_SIDEBOARD = r"side[ -]?(?:board|deck)(?:ed)?|maybe[ -]?board|banquillo"
_SIDE = re.compile(
    rf"{_SIDEBOARD}|side|sb|maybes?|reserva|considering|considered|wish ?(list|board)|to buy"
    r"|buy ?list|acquire(board)?|scratch ?pad|extra deck|not in (the )?deck|por comprar|a comprar"
)
_TOKENS = re.compile(r"tokens?|fichas?")
_NAMES_A_SIDEBOARD = re.compile(rf"\b(?:{_SIDEBOARD}|sb)\b")
# As in "My sideboard", "Sideboard (vs control)" and "Cards to buy", but not "Sideboard: none".
_SIDE_WITH_MORE_WORDS = re.compile(
    rf"(?:my |the )?(?:{_SIDEBOARD})(?!.*\b(?:none|empty)\b)(?:\W+\w+){{0,4}}\W*"
    r"|cards? (?:to buy|(?:being )?considered|under consideration)"
)
# These could as well be a deck's title, so they count only below some card.
_SPARE = re.compile(
    r"(cuts?|removed|spares?|unused|rejected|reserves?|alternat(iv)?es?|swaps?|leftovers?)( cards)?"
    r"|bench(ed)?|ideas|candidates|on hold|to (try|test|cut)|not (used|played|included)|descartes"
)
_OFTEN_MISSPELT, _LIKENESS = ("sideboard", "maybeboard", "considering"), 0.85
_TOTAL = re.compile(r"(grand )?total( (de |of )?(cards|cartas))?|cards|cartas|about|metadata")
_DECK_NAME = r"(deck ?)?(name|title)|deck|nombre|nome|mazo|baralho"
_FIELD = re.compile(
    rf"{_DECK_NAME}|author|creator|player|format|date|notes?|description|comments?|tags|deck type"
    r"|archetype|event|source|url|layout (main|sideboard)|autor|formato"
)
_ORNAMENTS = " #/*_=~-:;,[]<>!|"
_COUNT = r"[(\[]? ?x?\d{1,4}(?: ?/ ?\d{1,4})?x?( cards?| cartas?)?[)\]]?"
_SIZE = re.compile(rf"^{_COUNT} (?=\w)|{_COUNT}$")
_SIZE_ALONE = re.compile(r"\d{1,4} (cards|cartas)( total)?")
_SET_OFF = re.compile(r"(?!\d).*:|\[[^\[\]]*\]|[=~-]{2}.*[=~-]{2}")
_AND = re.compile(r" ?[,&+/] ?(?:and )?| (?:and|y|e) ")
_LONGEST_HEADING = 200


def bare(line: str) -> str:
    """A heading's words, without ornaments or size: "braves" for "== Braves (18) =="."""
    return _SIZE.sub("", fold(line[:_LONGEST_HEADING]).strip(_ORNAMENTS)).strip(_ORNAMENTS)


def zone(text: str) -> Section | None:
    """Whether the text names the main deck or a zone outside it, and says no more."""
    words = bare(text)
    if _MAIN.fullmatch(words):
        return "main"
    alike = [at for at in _OFTEN_MISSPELT if at[:1] == words[:1] and abs(len(at) - len(words)) < 2]
    if _SIDE.fullmatch(words) or (alike and nearest(words, alike, _LIKENESS)):
        return "side"
    return "tokens" if _TOKENS.fullmatch(words) else None


def is_wordy_side_heading(line: str) -> bool:
    return bool(_SIDE_WITH_MORE_WORDS.fullmatch(bare(line)))


def heads_spare_cards(line: str) -> bool:
    return bool(_SPARE.fullmatch(bare(line)))


def ends_at_any_heading(heading: str) -> bool:
    """Spare cards under a comment are often comments too, and then the deck goes on."""
    is_aside = heading.startswith(COMMENT_MARKS) and heads_spare_cards(heading)
    return is_aside or zone(heading) == "tokens"


def mentions_a_sideboard(text: str) -> bool:
    return bool(_NAMES_A_SIDEBOARD.search(fold(text)))


def zone_name(heading: str) -> str:
    """What a note calls the zone that a heading or a mark names."""
    words = bare(heading)
    is_sideboard = re.search(r"\b(side|sb\b|banquillo|reserva)", words)
    return "The sideboard" if is_sideboard else f'The section "{words}"'


def is_set_off(line: str) -> bool:
    """Whether punctuation marks the line as a heading, whatever its words."""
    return bool(_SET_OFF.fullmatch(line))


def is_field(text: str) -> bool:
    """Whether the text starts a line about the deck itself, as in "Author: ..."."""
    return bool(_FIELD.fullmatch(fold(text)))


def is_name_field(text: str) -> bool:
    return bool(re.fullmatch(_DECK_NAME, fold(text)))


class Headings:
    """Knows headings by their words, which include one game's card types."""

    def __init__(self, schema: Schema) -> None:
        self._schema = schema

    def section(self, line: str) -> Section | None:
        """What the line starts, if its words are those of a heading."""
        words, key = bare(line), fold(line[:_LONGEST_HEADING])
        is_rule = not key.strip(_ORNAMENTS + "`'.+")
        is_total = _TOTAL.fullmatch(words) or _SIZE_ALONE.fullmatch(key)
        is_type = all(self.types_in(words))
        return zone(line) or ("other" if is_rule or is_total or is_type else None)

    def types_in(self, words: str) -> list[CardType | None]:
        """The type that each part of "tricks and spells" names, if any."""
        parts = _AND.split(words)
        return [self._schema.type_of_group(part.removeprefix("other ")) for part in parts]
