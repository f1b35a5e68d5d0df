"""A whole command's progress: one bar on a terminal, and a plain line now and then in a log."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from decklab.model.escaping import printable
from decklab.render.terminal import console, say

if TYPE_CHECKING:
    import rich.progress

SECONDS_BETWEEN_LINES = 20
_SECONDS_WORTH_TELLING = 10
# The forecast may fall short, and the end is for the command to announce.
_MOST_SHARE = 0.99
_UNITS = {"hours": 3600, "minutes": 60}


class Display:
    """A `WholeProgress` for a log. Its first line comes as soon as the wait is known to be long."""

    def __init__(self) -> None:
        self._share = 0.0
        self._seconds_left: float | None = None
        self._next_line: float | None = None

    def foresee(self, share_done: float, seconds_left: float | None) -> None:
        self._share, self._seconds_left = min(_MOST_SHARE, share_done), seconds_left

    def __call__(self, stage: str, done: int, total: int) -> None:
        now, left = time.monotonic(), self._seconds_left
        if left is None:
            return
        if now >= self._next_line if self._next_line else left >= _SECONDS_WORTH_TELLING:
            self._next_line = now + SECONDS_BETWEEN_LINES
            say(f"{stage}... {self._share:.0%} of all is done, {time_left(left)}.", stderr=True)


class _Bar(Display):
    def __init__(self, bar: "rich.progress.Progress") -> None:
        super().__init__()
        self._bar, self._task = bar, bar.add_task("", total=1, visible=False, left="")

    def __call__(self, stage: str, done: int, total: int) -> None:
        left = "" if self._seconds_left is None else time_left(self._seconds_left)
        self._bar.update(
            self._task, description=printable(stage), completed=self._share, visible=True, left=left
        )


@contextmanager
def progress_display() -> Iterator[Display]:
    if not sys.stderr.isatty():
        yield Display()
        return
    from rich import progress

    columns = (
        progress.BarColumn(bar_width=24),
        progress.TextColumn(
            "{task.completed:4.0%}  {task.fields[left]:<21}  {task.description}", markup=False
        ),
    )
    with progress.Progress(*columns, console=console(True), transient=True) as bar:
        yield _Bar(bar)


def time_left(seconds: float) -> str:
    """No more exact than the guess is."""
    for unit, length in _UNITS.items():
        if seconds >= 1.5 * length:
            return f"about {seconds / length:,.0f} {unit} left"
    return f"about {round(seconds / 5) * 5} seconds left" if seconds > 5 else "nearly there"
