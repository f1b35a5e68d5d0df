"""Puts files on the disk whole and together, or leaves the disk as it was."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from decklab.errors import InputError, Problem

DRAFT_PREFIX = ".decklab-draft-"
_LEAST_FREE_BYTES = 1 << 20


def refuse(path: Path, message: str) -> InputError:
    return InputError(Problem("bad-output", message, file=str(path)))


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Turns the system's refusal into a message for the user."""
    try:
        yield
    except OSError as error:
        raise refuse(path, f"Cannot write here: {error.strerror or error}.") from None


def check_writable(folder: Path) -> None:
    """Find out now, before a long run, whether a folder can be made and written to."""
    with writing_to(folder):
        nearest = next(at for at in (folder, *folder.absolute().parents) if os.path.lexists(at))
        if not nearest.is_dir():
            raise refuse(nearest, "This is a file, and a folder is needed. Choose another place.")
        with _scratch_in(nearest):
            pass
        if shutil.disk_usage(nearest).free < _LEAST_FREE_BYTES:
            raise refuse(folder, "The disk is full. Make room, or choose another place.")


def check_unlocked(path: Path) -> None:
    """Windows does not move a file that another program has open, even to where it is."""
    if path.exists():
        _move(path, path, path)


@contextmanager
def draft_of(path: Path, folder: Path | None = None) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` once the writing has succeeded."""
    with writing_to(path), drafts_of([path], folder or path.parent) as (draft,):
        yield draft


@contextmanager
def drafts_of(
    paths: Sequence[Path], folder: Path, stale: Sequence[Path] = ()
) -> Iterator[list[Path]]:
    """Drafts in `folder`. Then all take their paths' places and the `stale` go, or none does."""
    for path in paths:
        path.parent.mkdir(parents=True, exist_ok=True)
    with _scratch_in(folder) as scratch, ExitStack() as undoing:
        drafts = [scratch / f"new-{number}" for number in range(len(paths))]
        yield drafts
        for draft in drafts:
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
        for number, path in enumerate(stale):
            _move(path, backup := scratch / f"stale-{number}", path)
            undoing.callback(backup.replace, path)
        for draft, path in zip(drafts, paths, strict=True):
            # A copy, so that the file is never missing.
            old = shutil.copy2(path, draft.with_suffix(".old")) if path.exists() else None
            _move(draft, path, path)
            undoing.callback(partial(os.replace, old, path) if old else path.unlink)
        undoing.pop_all()


def _move(source: Path, target: Path, output: Path) -> None:
    try:
        source.replace(target)
    except PermissionError:
        message = (
            "This file cannot be replaced. If it is open in another program, such as Excel, "
            "close it and try again."
        )
        raise refuse(output, message) from None


@contextmanager
def _scratch_in(folder: Path) -> Iterator[Path]:
    """Not from `tempfile`, which on Windows tries for hours where it may not write, and whose
    folders would leave our files readable by their owner alone."""
    scratch = folder / f"{DRAFT_PREFIX}{os.urandom(6).hex()}"
    scratch.mkdir()
    try:
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
