"""Writing to the terminal. Text is never read as markup, and control characters are spelled out."""

import json
import logging
import sys
from collections.abc import Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING

from decklab.errors import Problem
from decklab.formats import Json
from decklab.model.escaping import printable
from decklab.stats.intervals import Estimate

if TYPE_CHECKING:
    from rich.console import Console

STYLES = {
    "error": "red",
    "warning": "yellow",
    "note": "dim",
    "lopsided": "bold red",
    "undecided": "bold yellow",
    "balanced": "bold green",
}
_MOST_PROBLEMS_SHOWN = 200


@cache
def console(stderr: bool) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)


def say(text: str = "", style: str | None = None, *, stderr: bool = False) -> None:
    stream = sys.stderr if stderr else sys.stdout
    if stream.isatty():
        console(stderr).print(printable(text), style=style)
    else:
        print(printable(text), file=stream, flush=True)


def print_json(data: Json, indent: int | None = 2) -> None:
    print(json.dumps(data, indent=indent, allow_nan=False), flush=True)


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]], left: int = 1) -> None:
    """An indented table whose first `left` columns are aligned left and the others right."""
    from rich.cells import cell_len

    lines = [[printable(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for number, line in enumerate(lines):
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)]
        cells = [
            cell + gap if index < left else gap + cell
            for index, (cell, gap) in enumerate(zip(line, gaps, strict=True))
        ]
        say("  " + "   ".join(cells).rstrip(), "dim" if number == 0 else None)


def complain(problems: Sequence[Problem]) -> None:
    for problem in problems[:_MOST_PROBLEMS_SHOWN]:
        say(problem.told(), STYLES[problem.severity], stderr=True)
    if len(problems) > _MOST_PROBLEMS_SHOWN:
        say(f"... and {len(problems) - _MOST_PROBLEMS_SHOWN:,} more.", stderr=True)


class WarningHandler(logging.Handler):
    """Shows the library's warnings on standard error."""

    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage(), STYLES["warning"], stderr=True)


def percent(rate: float) -> str:
    return f"{rate:.1%}"


def points(rate: float) -> str:
    return f"{rate * 100:+z.1f}"


def interval(score: Estimate) -> str:
    return f"{percent(score.low)} to {percent(score.high)}"


def points_interval(change: Estimate) -> str:
    return f"{points(change.low)} to {points(change.high)}"
