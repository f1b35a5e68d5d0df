"""Reading a deck typed as text, one card a line."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from decklab.errors import Problem
from decklab.formats.decks import headings as deck_headings
from decklab.formats.decks.card_lines import Reading, likeliest, line_for, readings
from decklab.formats.decks.entries import DeckEntries
from decklab.formats.decks.headings import COMMENT_MARKS, OUTSIDE, Headings, Section
from decklab.formats.files import refusal
from decklab.model.escaping import quoted, some_of
from decklab.model.limits import MAX_ROWS
from decklab.model.pool import Block
from decklab.model.spelling import did_you_mean, one_line

_PREFIXED = re.compile(r"(?P<prefix>[^:=]{1,30})[:=] ?(?P<rest>.+)")
_WITHOUT_COLON = re.compile(r"(?P<prefix>(?i:deck name)|\w+) (?P<rest>.+)")
_ROOM_AROUND_A_NAME = 200
_ZERO_WIDTH = "\u200b\u200e\u200f\u2060\ufeff"
# Comparing spellings is slow, and a list with more strange lines than this is no deck.
_MOST_GUESSES = 100


class _Line(NamedTuple):
    number: int
    text: str
    found: list[Reading]


def read_list(lines: Iterable[tuple[int, str]], headings: Headings, entries: DeckEntries) -> None:
    """Add a list's cards to the entries. Each line comes with its number."""
    trimmed = ((number, _tidied(line)) for number, line in lines)
    filled = [(number, line) for number, line in trimmed if line]
    if len(filled) > MAX_ROWS:
        raise refusal("limit", f"The list is over the limit of {MAX_ROWS:,} lines.", entries.file)
    room = entries.names.longest + _ROOM_AROUND_A_NAME
    short = ((number, _abridged(line, room)) for number, line in filled)
    read = [_Line(n, one_line(cells), readings(cells, entries.names)) for n, cells in short]
    _ListReader(headings, entries, read).read()


def _tidied(line: str) -> str:
    """Tabs are kept, since they may part the name from further columns."""
    return "\t".join(filter(None, map(one_line, line.strip(_ZERO_WIDTH).split("\t"))))


def _abridged(line: str, room: int) -> str:
    """Only the ends of a line far longer than any name matter, and matching the rest is slow."""
    return line if len(line) <= 2 * room else line[:room] + line[-room:]


class _ListReader:
    """Reads lines in order, remembering the heading of a zone outside the deck while in one."""

    def __init__(self, headings: Headings, entries: DeckEntries, lines: Sequence[_Line]) -> None:
        self._lines = lines
        self._headings = headings
        self._entries = entries
        self._names = entries.names
        self._outside = ""
        self._heading = ""
        self._last_card: int | None = None
        self._last_line = 0
        self._doubt: tuple[str, int] | None = None
        self._strange: dict[str, int] = {}
        self._group: tuple[str, int] | None = None
        self._guesses = 0

    def read(self) -> None:
        for index, (number, line, found) in enumerate(self._lines):
            if self._is_comment(line):
                self._read_heading(line, deck_headings.zone(line), number)
            elif found:
                self._read_card(line, found, number)
            elif section := self._headings.section(line):
                self._read_heading(line, section, number)
            elif deck_headings.is_set_off(line):
                self._check_heading(line, number)
                self._read_own_heading(line, number)
            elif not self._read_prefixed(line, number):
                self._read_unknown(line, number, index)
            self._last_line = number
        self._check_title()
        if self._strange:
            message = (
                f"The cards under {some_of(list(self._strange))} are played. Head any that are "
                'not in the deck "Sideboard".'
            )
            self._entries.report(Problem("heading", message, "note"), min(self._strange.values()))

    def _is_comment(self, line: str) -> bool:
        """A card may be called "#1 Fan", but a mark that stands alone always starts a comment."""
        if not line.startswith(COMMENT_MARKS):
            return False
        return line.partition(" ")[0] in COMMENT_MARKS or not readings(line, self._names)

    def _read_heading(self, line: str, section: Section | None, number: int) -> None:
        self._heading, self._group = deck_headings.bare(line), None
        if section in OUTSIDE or self._is_wordy_side_heading(line):
            self._outside = line
        elif section == "main" or deck_headings.ends_at_any_heading(self._outside):
            self._outside = ""
        elif self._last_card and deck_headings.mentions_a_sideboard(line):
            message = (
                f"The cards under {quoted(line)} are played. If they are the sideboard, "
                'head them "Sideboard".'
            )
            self._doubt = message, number

    def _read_own_heading(self, line: str, number: int) -> None:
        """Below other cards, words that are not understood may mean cards that are not played."""
        self._read_heading(line, None, number)
        self._group = (line, number) if self._last_card and not self._doubt else None

    def _is_wordy_side_heading(self, line: str) -> bool:
        """Above every card, such words are likelier a remark about the list."""
        is_side = deck_headings.is_wordy_side_heading(line) or deck_headings.heads_spare_cards(line)
        return bool(self._last_card) and is_side

    def _read_card(self, line: str, found: list[Reading], number: int) -> None:
        if found[0].name == line and deck_headings.zone(line) == "side":
            card_line = line_for(found[0].cards[0], found[0].copies() or 1, self._names)
            message = (
                f"{quoted(line)} may be a card or start the sideboard. Write {quoted(card_line)} "
                'for the card, or "# Sideboard" for the heading.'
            )
            self._entries.report(Problem("ambiguous-card", message), number)
        else:
            self._add(line, found, number)

    def _check_heading(self, line: str, number: int) -> None:
        if readings(line.strip("[]:=~- "), self._names):
            message = (
                f"{quoted(line)} is skipped as a heading. If it is meant as a card, remove the "
                "marks around it."
            )
            self._warn(message, number)

    def _read_prefixed(self, line: str, number: int) -> bool:
        """Read a line such as "SB: 2 Imp", "Castle: Keep" or "Author: me", if it is one."""
        found = _PREFIXED.fullmatch(line)
        if not found:
            return False
        prefix, rest = found["prefix"], found["rest"]
        section, is_field = self._headings.section(prefix), deck_headings.is_field(prefix)
        if section in OUTSIDE:
            self._entries.leave_out(prefix, number)
        elif section and not is_field:
            self._add(rest, readings(rest, self._names) or [likeliest(rest, self._names)], number)
        elif section and rest[0].isdigit() and (cards := readings(rest, self._names)):
            self._add(rest, cards, number)
        elif self._last_card and deck_headings.is_name_field(prefix):
            message = (
                f"{quoted(line)} seems to begin another deck, but all the cards here count as "
                "one. Give each list a file of its own."
            )
            self._doubt = message, number
        else:
            return is_field or self._heading == "metadata"
        return True

    def _read_unknown(self, line: str, number: int, index: int) -> None:
        """A line such as "SB 2 Imp", a title or a heading, or else a card that the pool lacks."""
        found = _WITHOUT_COLON.fullmatch(line)
        prefix, rest = found.groups() if found else ("", "")
        meant = likeliest(line, self._names)
        if deck_headings.zone(prefix) in OUTSIDE and readings(rest, self._names):
            self._entries.leave_out(prefix, number)
        elif self._last_card and deck_headings.is_wordy_side_heading(line):
            self._outside = line
        elif not self._last_card and deck_headings.is_field(prefix):
            if card := self._names.suggestion(line):
                self._warn(f"{quoted(line)} is skipped as a title. Is it {quoted(card)}?", number)
        elif not self._may_guess(meant):
            self._add(line, [meant], number)
        elif self._is_heading(line, meant, index):
            self._read_own_heading(line, number)
        elif not self._last_card and self._is_title(line, meant, index):
            hint = did_you_mean(self._names.suggestion(line))
            message = f"{quoted(line)} is no card, and is skipped as a title.{hint}"
            self._entries.report(Problem("title", message, "warning" if hint else "note"), number)
        else:
            self._add(line, [meant], number)

    def _may_guess(self, meant: Reading) -> bool:
        self._guesses += 1
        return self._guesses <= _MOST_GUESSES and not self._names.draft(meant.name)

    def _is_heading(self, line: str, meant: Reading, index: int) -> bool:
        """As "5 TRICKS and TREATS" is above five cards, if it is like no card's name."""
        below = list(takewhile(lambda at: at.found, self._lines[index + 1 :]))
        if not below or self._names.suggestion(meant.name):
            return False
        if meant.number and meant.copies() != sum(at.found[0].copies() or 0 for at in below):
            return False
        is_loud = meant.name.replace(" and ", " ").isupper() and not below[0].text.isupper()
        is_group = any(self._headings.types_in(deck_headings.bare(line)))
        return is_loud or is_group or self._is_wordy_side_heading(line)

    def _is_title(self, line: str, meant: Reading, index: int) -> bool:
        """It has no count before it, and shows two of three signs."""
        first = next((at for at in self._lines[index:] if at.found), None)
        if not first or (meant.number and not line.startswith(meant.name)):
            return False
        below = self._lines[index + 1]
        is_apart = below.number > self._lines[index].number + 1 or bool(
            self._headings.section(below.text)
        )
        is_unlike_the_rest = bool(first.found[0].number) and not meant.number
        return is_apart + is_unlike_the_rest + (not self._names.suggestion(line)) > 1

    def _check_title(self) -> None:
        """A deck is often named after one of its cards."""
        top, *rest = [line for line in self._lines if line.found] or [_Line(0, "", [])]
        if not rest or top.found[0].number or rest[0].number == top.number + 1:
            return
        if any(at.found[0].number and at.found[0].cards == top.found[0].cards for at in rest):
            message = f'{quoted(top.text)} counts as a copy. If it is a title, begin it with "# ".'
            self._entries.report(Problem("title", message, "warning"), top.number)

    def _warn(self, message: str, number: int) -> None:
        self._entries.report(Problem("skipped-line", message, "warning"), number)

    def _add(self, line: str, found: list[Reading], number: int) -> None:
        if self._outside:
            self._entries.leave_out(self._outside, number)
            return
        self._note_place(number)
        if len(found) > 1:
            choices = (line_for(each.cards[0], each.copies() or 0, self._names) for each in found)
            message = (
                f"{quoted(line)} can be read in more than one way. "
                f"Write {' or '.join(map(quoted, choices))}."
            )
            self._entries.report(Problem("ambiguous-card", message), number)
        elif (count := self._entries.count(found[0].number or "1", number)) is not None:
            self._entries.add(found[0].name, found[0].cards, count, number, found[0].marks)

    def _note_place(self, number: int) -> None:
        """A card of the main deck is on this line, which may make the lines above it matter."""
        if self._group:
            self._strange.setdefault(*self._group)
        if self._doubt:
            self._warn(*self._doubt)
        if self._last_card and self._last_card < number - 1:
            is_after_blank = self._last_card == self._last_line
            self._entries.last_block = Block(number) if is_after_blank else None
        self._last_card, self._doubt = number, None
