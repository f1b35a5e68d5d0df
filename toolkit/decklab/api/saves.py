"""Waits for a pool's files to be saved.

It looks at them over and over, since network drives and containers may announce no save.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from time import sleep

from decklab.formats.folders import DECKS_FOLDER

_SECONDS_BETWEEN_LOOKS = 0.12


def saves(pool: Path, decks: Sequence[Path]) -> Iterator[None]:
    """Yield when the files are still, and again after each save, even one between two calls."""
    told = None
    while True:
        earlier = _look(pool, decks)
        sleep(_SECONDS_BETWEEN_LOOKS)
        # A file is written in pieces, so a save is over only when two looks agree.
        if (now := _look(pool, decks)) == earlier != told:
            told = now
            yield


def _look(pool: Path, decks: Sequence[Path]) -> dict[Path, tuple[int, ...]]:
    marks: dict[Path, tuple[int, ...]] = {}
    # A folder or a file may go at any moment, and a link may dangle.
    with suppress(OSError):
        folders = [pool, *(path for path in pool.glob("*") if path.name.lower() == DECKS_FOLDER)]
        for path in (pool, *decks, *(path for folder in folders for path in folder.glob("*"))):
            with suppress(OSError):
                status = path.stat()
                marks[path] = status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
    return marks
