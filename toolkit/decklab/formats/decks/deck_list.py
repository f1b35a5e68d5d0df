"""Reading a deck typed as text, one card a line."""

import re
from collections.abc import Iterable

from decklab.errors import Problem
from decklab.formats.decks import headings as deck_headings
from decklab.formats.decks.card_lines import Reading, likeliest, line_for, readings
from decklab.formats.decks.entries import DeckEntries
from decklab.formats.decks.headings import COMMENT_MARKS, Headings, Section
from decklab.formats.files import refusal
from decklab.model.escaping import quoted
from decklab.model.limits import MAX_ROWS
from decklab.model.spelling import one_line

_PREFIXED = re.compile(r"(?P<prefix>[^:=]{1,30})[:=] ?(?P<rest>.+)")
_ROOM_AROUND_A_NAME = 200
_ZERO_WIDTH = "\u200b\u200e\u200f\u2060\ufeff"


def read_list(lines: Iterable[tuple[int, str]], headings: Headings, entries: DeckEntries) -> None:
    """Add a list's cards to the entries. Each line comes with its number."""
    trimmed = ((number, one_line(line.strip(_ZERO_WIDTH))) for number, line in lines)
    filled = [(number, line) for number, line in trimmed if line]
    if len(filled) > MAX_ROWS:
        raise refusal("limit", f"The list is over the limit of {MAX_ROWS:,} lines.", entries.file)
    reader = _ListReader(headings, entries)
    for number, line in filled:
        reader.read(_abridged(line, entries.names.longest + _ROOM_AROUND_A_NAME), number)


def _abridged(line: str, room: int) -> str:
    """Only the ends of a line far longer than any name matter, and matching the rest is slow."""
    return line if len(line) <= 2 * room else line[:room] + line[-room:]


class _ListReader:
    """Reads lines in order, remembering whether they are in the sideboard."""

    def __init__(self, headings: Headings, entries: DeckEntries) -> None:
        self._headings = headings
        self._entries = entries
        self._names = entries.names
        self._in_sideboard = False

    def read(self, line: str, number: int) -> None:
        if self._is_comment(line):
            self._enter(deck_headings.zone(line))
        elif found := readings(line, self._names):
            self._read_card(line, found, number)
        elif section := self._headings.section(line):
            self._enter(section)
        elif deck_headings.is_set_off(line):
            self._skip_heading(line, number)
        elif not self._read_prefixed(line, number):
            self._add(line, [likeliest(line, self._names)], number)

    def _is_comment(self, line: str) -> bool:
        """A card may be called "#1 Fan", but a mark that stands alone always starts a comment."""
        if not line.startswith(COMMENT_MARKS):
            return False
        return line.partition(" ")[0] in COMMENT_MARKS or not readings(line, self._names)

    def _enter(self, section: Section | None) -> None:
        if section in ("main", "side"):
            self._in_sideboard = section == "side"

    def _read_card(self, line: str, found: list[Reading], number: int) -> None:
        if deck_headings.zone(line) == "side":
            card_line = line_for(found[0].cards[0], found[0].copies() or 1, self._names)
            message = (
                f"{quoted(line)} may be a card or start the sideboard. Write {quoted(card_line)} "
                'for the card, or "# Sideboard" for the heading.'
            )
            self._entries.report(Problem("ambiguous-card", message), number)
        else:
            self._add(line, found, number)

    def _skip_heading(self, line: str, number: int) -> None:
        if readings(line.strip("[]:=~- "), self._names):
            message = (
                f"{quoted(line)} is skipped as a heading. If it is meant as a card, remove the "
                "marks around it."
            )
            self._entries.report(Problem("skipped-line", message, "warning"), number)

    def _read_prefixed(self, line: str, number: int) -> bool:
        """Read a line such as "SB: 2 Imp", "Castle: Keep" or "Author: me", if it is one."""
        found = _PREFIXED.fullmatch(line)
        if not found:
            return False
        prefix, rest = found["prefix"], found["rest"]
        section = self._headings.section(prefix)
        if section == "side":
            self._entries.leave_out(number)
        elif section and not deck_headings.is_field(prefix):
            self._add(rest, readings(rest, self._names) or [likeliest(rest, self._names)], number)
        elif section and rest[0].isdigit() and (cards := readings(rest, self._names)):
            self._add(rest, cards, number)
        else:
            return deck_headings.is_field(prefix)
        return True

    def _add(self, line: str, found: list[Reading], number: int) -> None:
        if self._in_sideboard:
            self._entries.leave_out(number)
        elif len(found) > 1:
            choices = (line_for(each.cards[0], each.copies() or 0, self._names) for each in found)
            message = (
                f"{quoted(line)} can be read in more than one way. "
                f"Write {' or '.join(map(quoted, choices))}."
            )
            self._entries.report(Problem("ambiguous-card", message), number)
        elif (count := self._entries.count(found[0].number, number)) is not None:
            self._entries.add(found[0].name, found[0].cards, count, number)
