"""The errors a user can cause, and the located problems they carry."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal, TypeVar

Severity = Literal["error", "warning", "note"]
Source = TypeVar("Source")
Content = TypeVar("Content")


@dataclass(frozen=True)
class Problem:
    """Something to tell the user about their input: what, where, and how to mend it."""

    code: str
    message: str
    severity: Severity = "error"
    file: str | None = None
    line: int | None = None
    column: str | None = None
    sheet: str | None = None
    option: str | None = field(default=None, compare=False, repr=False)
    """The rule option at fault, so that a file of options can give the line."""

    def __str__(self) -> str:
        place = [
            self.file,
            f'sheet "{self.sheet}"' if self.sheet else None,
            f"line {self.line}" if self.line else None,
            f"column {self.column}" if self.column else None,
        ]
        where = ", ".join(part for part in place if part)
        return f"{where}: {self.message}" if where else self.message

    def told(self) -> str:
        """As the terminal tells it."""
        return f"{self.severity}: {self}" + f" [{self.code}]" * bool(self.file)


class DecklabError(Exception):
    """A mistake of the user's, never a bug of ours. Carries every problem that was found."""

    def __init__(self, *problems: Problem | str) -> None:
        self.problems = tuple(
            Problem("bad-input", problem) if isinstance(problem, str) else problem
            for problem in problems
        )
        super().__init__(*self.problems)

    def __str__(self) -> str:
        return "\n".join(str(problem) for problem in self.problems)


class InputError(DecklabError):
    """A file, an option or an argument cannot be used."""


class IllegalDeckError(DecklabError):
    """A deck was read, but the rules do not allow it."""


def read_each(read: Callable[[Source], Content], sources: Iterable[Source]) -> list[Content]:
    """Read them all, or raise one InputError with the problems of all that cannot be read."""
    contents, problems = [], list[Problem]()
    for source in sources:
        try:
            contents.append(read(source))
        except InputError as error:
            problems += error.problems
    if problems:
        raise InputError(*problems)
    return contents
