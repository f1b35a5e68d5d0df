"""Adding up the entries of a deck file, whatever its format."""

from collections.abc import Sequence
from dataclasses import replace

from decklab.errors import InputError, Problem
from decklab.model.card import Card
from decklab.model.card_names import CardNames, ambiguous
from decklab.model.limits import MAX_COUNT
from decklab.model.numbers import whole_number

# Past this many the file is not a deck with typos, and suggestions would only cost time.
_MOST_SUGGESTIONS = 100


def parse_count(text: str) -> int:
    """A number of copies. Raises ValueError with a message for the user."""
    return whole_number(text, 0, MAX_COUNT)


class DeckEntries:
    """The cards, lines and problems found so far in one deck file."""

    def __init__(self, names: CardNames, file: str) -> None:
        self.names = names
        self.file = file
        self.counts: dict[str, int] = {}
        self.lines: dict[str, int] = {}
        self._problems: list[Problem] = []
        self._is_unreadable = False
        self._left_out: list[int] = []

    def count(self, text: str, line: int, column: str | None = None) -> int | None:
        """The number of copies in `text`, or None after refusing the file for it."""
        try:
            return parse_count(text)
        except ValueError as error:
            self.refuse(Problem("bad-count", f"The count {error}", column=column), line)
            return None

    def add(self, text: str, cards: Sequence[Card], count: int, line: int) -> None:
        """Count copies of the card that `text` was found to mean, if it means exactly one."""
        if not cards:
            suggest = len(self._problems) < _MOST_SUGGESTIONS
            self.report(self.names.unknown(text, suggest=suggest), line)
        elif count and len(cards) > 1:
            self.report(ambiguous(text, cards, f"{count} "), line)
        elif count:
            self.counts[cards[0].id] = self.counts.get(cards[0].id, 0) + count
            self.lines.setdefault(cards[0].id, line)

    def leave_out(self, line: int) -> None:
        self._left_out.append(line)

    def report(self, problem: Problem, line: int | None) -> None:
        """Note a problem with the deck."""
        self._problems.append(replace(problem, file=self.file, line=line))

    def refuse(self, problem: Problem, line: int | None) -> None:
        """Note a problem that makes the file unreadable."""
        self._is_unreadable = True
        self.report(problem, line)

    def problems(self) -> tuple[Problem, ...]:
        """Every problem in order of line. Raises InputError with them if the file was refused."""
        problems = list(self._problems)
        if self._left_out:
            size = "1 entry" if len(self._left_out) == 1 else f"{len(self._left_out):,} entries"
            message = f"The sideboard ({size}) is left out: only the main deck is played."
            problems.append(Problem("sideboard", message, "note", self.file, self._left_out[0]))
        problems.sort(key=lambda problem: problem.line or 0)
        if self._is_unreadable:
            raise InputError(*problems)
        return tuple(problems)
