"""Waits for a pool's files to be saved."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, suppress
from os.path import realpath
from pathlib import Path

from watchfiles import Change, watch

from decklab.formats.files import is_folder
from decklab.formats.folders import DECKS_FOLDER

# A file is written in pieces, so a save is over only when nothing has changed for this long.
_STILL_MILLISECONDS = 150


def saves(pool: Path, decks: Sequence[Path]) -> Iterator[None]:
    """Yield when the files are still, and again after each save, even one made between two calls.

    A save can replace a folder or redirect a link, so each is followed by a new watch.
    """
    while True:
        # A folder may go between being listed and being watched.
        with suppress(FileNotFoundError), closing(_activity(pool, decks)) as activity:
            if not next(activity):
                yield
                next(filter(None, activity))


def _activity(pool: Path, decks: Sequence[Path]) -> Generator[bool, None, None]:
    """For one moment after another, whether any of the files changed in it."""
    folders = [pool, *(path for path in pool.glob("*") if path.name.lower() == DECKS_FOLDER)]
    files = [pool, *decks, *(path for folder in folders for path in folder.glob("*"))]
    entries = {entry for file in files for entry in _folder_entries(file)}
    whole = {Path(realpath(folder)) for folder in folders if is_folder(folder)}
    # Editors save by renaming a new file over the old, which only the file's folder sees.
    watched = whole | {entry.parent for entry in entries}
    for changes in watch(
        *watched,
        watch_filter=None,
        recursive=False,
        debounce=_STILL_MILLISECONDS,
        rust_timeout=_STILL_MILLISECONDS,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    ):
        paths = [Path(path) for change, path in changes if not _is_dangling(change, Path(path))]
        yield any(path in entries or path in watched or path.parent in whole for path in paths)


def _is_dangling(change: Change, path: Path) -> bool:
    """Where watchfiles polls, it reports a dangling link as deleted each time that it looks."""
    return change == Change.deleted and path.is_symlink()


def _folder_entries(file: Path) -> Iterator[Path]:
    """A file and what it links to. For one whose folder is missing, the first missing folder."""
    for path in (Path(realpath(file.parent), file.name), Path(realpath(file))):
        yield next(entry for entry in (path, *path.parents) if is_folder(entry.parent))
