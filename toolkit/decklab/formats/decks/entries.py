"""Adding up the entries of a deck file, whatever its format."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from decklab.errors import InputError, Problem
from decklab.formats.decks import headings
from decklab.formats.decks.marks import Marks, goes_without_saying, is_a_version, zone_in
from decklab.model.card import Card
from decklab.model.card_names import CardNames, ambiguous
from decklab.model.escaping import quoted, some_of
from decklab.model.limits import MAX_COUNT
from decklab.model.numbers import whole_number
from decklab.model.pool import Block

# Past this many the file is not a deck with typos, and suggestions would only cost time.
_MOST_SUGGESTIONS = 100
_FEWEST_STRANGERS = 4


def parse_count(text: str) -> int:
    """A number of copies. Raises ValueError with a message for the user."""
    return whole_number(text, 0, MAX_COUNT)


class DeckEntries:
    """The cards, lines and problems found so far for one deck of a file."""

    def __init__(self, names: CardNames, file: str) -> None:
        self.names = names
        self.file = file
        self.counts: dict[str, int] = {}
        self.lines: dict[str, int] = {}
        self.last_block: Block | None = None
        self._problems: list[Problem] = []
        self._is_unreadable = False
        self._left_out: dict[str, list[int]] = {}
        self._passed_over: dict[str, int] = {}

    def count(self, text: str, line: int, column: str | None = None) -> int | None:
        """The number of copies in `text`, or None after refusing the file for it."""
        try:
            return parse_count(text)
        except ValueError as error:
            self.refuse(Problem("bad-count", f"The count {error}", column=column), line)
            return None

    def add(
        self, text: str, cards: Sequence[Card], count: int, line: int, marks: Marks = ()
    ) -> None:
        """Count copies of the card that `text` was found to mean, if it means exactly one."""
        if zone := zone_in(marks):
            self.leave_out(zone, line)
        elif not cards:
            suggest = len(self._problems) < _MOST_SUGGESTIONS
            self.report(self.names.unknown(text, suggest=suggest), line)
        elif count and len(cards) > 1:
            self.report(ambiguous(text, cards, f"{count} "), line)
        elif count:
            self.counts[cards[0].id] = self.counts.get(cards[0].id, 0) + count
            self.lines.setdefault(cards[0].id, line)
            if self.last_block:
                self.last_block.counts[cards[0].id] += count
            for mark in marks:
                self._pass_over(mark, cards[0], line)

    def _pass_over(self, mark: str, card: Card, line: int) -> None:
        if is_a_version(mark):
            message = (
                f"The pool has no {quoted(f'{card.name} {mark}')}, so {quoted(card.name)} is "
                "played. If that is another card, add it to the pool."
            )
            self.report(Problem("unread-text", message, "warning"), line)
        elif headings.mentions_a_sideboard(mark):
            message = (
                f"All these copies are played, though the line says {quoted(mark)}. "
                'Put those that are not on a line of their own, after "SB:".'
            )
            self.report(Problem("unread-text", message, "warning"), line)
        elif not goes_without_saying(mark):
            self._passed_over.setdefault(mark, line)

    def leave_out(self, zone: str, line: int) -> None:
        """`zone` is the heading or mark that put the entry outside the deck."""
        self._left_out.setdefault(headings.zone_name(zone), []).append(line)

    def report(self, problem: Problem, line: int | None) -> None:
        """Note a problem with the deck."""
        self._problems.append(replace(problem, file=self.file, line=line))

    def refuse(self, problem: Problem, line: int | None) -> None:
        """Note a problem that makes the file unreadable."""
        self._is_unreadable = True
        self.report(problem, line)

    def problems(self) -> tuple[Problem, ...]:
        """Every problem in order of line. Raises InputError with them if the file was refused."""
        problems = sorted([*self._problems, *self._summaries()], key=lambda each: each.line or 0)
        if self._is_unreadable:
            raise InputError(*problems)
        return tuple(problems)

    def _summaries(self) -> Iterator[Problem]:
        for zone, lines in self._left_out.items():
            size = "1 entry" if len(lines) == 1 else f"{len(lines):,} entries"
            message = f"{zone} ({size}) is left out: only the main deck is played."
            yield Problem("sideboard", message, "note", self.file, lines[0])
        if marks := self._passed_over:
            message = f"Text beside the cards' names is passed over: {some_of(list(marks))}."
            yield Problem("unread-text", message, "note", self.file, min(marks.values()))
        strangers = sum(problem.code == "unknown-card" for problem in self._problems)
        if strangers >= _FEWEST_STRANGERS and not self.counts:
            message = "None of its cards is in the pool. It may be for another pool or game."
            yield Problem("unknown-card", message, file=self.file)
