"""How far a command has come: in its present stage, and as a whole."""

import time
from collections.abc import Callable
from typing import Protocol, runtime_checkable

Progress = Callable[[str, int, int], None]
"""Told the name of the stage, the games played in it so far, and the games it will play."""

# The first games say little about the pace of the rest.
_SECONDS_BEFORE_GUESSING = 1.5


@runtime_checkable
class WholeProgress(Protocol):
    """A `Progress` that also wants to know how far the whole command is."""

    def foresee(self, share_done: float, seconds_left: float | None) -> None: ...


class Meter:
    """Weighs the work that is done against that which is expected. Work is as in `batches`."""

    def __init__(self, progress: Progress | None = None) -> None:
        self._progress = progress
        self._whole = progress if isinstance(progress, WholeProgress) else None
        self._left = self._done = self._share = 0.0
        self._began: float | None = None

    def expect(self, work: float) -> None:
        """All that the command still has to do."""
        self._left = work

    def expect_also(self, work: float) -> None:
        self._left += work

    def begin(self, work: float) -> None:
        """A stage, which may be more than was expected of the whole."""
        self._left = max(self._left, work)

    def count(self, work: float, played: bool = True) -> None:
        """Stored games are done too, but say nothing of the pace."""
        # A share of what remains, so that the bar never goes back when more comes to be expected.
        self._share += (1 - self._share) * work / max(work, self._left)
        self._left = max(0.0, self._left - work)
        self._done += work * played
        if played and self._began is None:  # Only now, since setting up says nothing of the pace.
            self._began = time.monotonic()

    def tell(self, stage: str, done: int, total: int) -> None:
        if self._whole:
            self._whole.foresee(self._share, self._seconds_left())
        if self._progress:
            self._progress(stage, done, total)

    def _seconds_left(self) -> float | None:
        seconds = time.monotonic() - self._began if self._began else 0
        if seconds < _SECONDS_BEFORE_GUESSING or not self._done:
            return None
        return seconds * self._left / self._done
