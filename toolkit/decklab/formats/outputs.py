"""Writes results to disk: whole or not at all, and never over an input or another's file."""

import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from decklab.errors import InputError, Problem

PathLike = str | os.PathLike[str]

_LEDGER = ".decklab-files.json"
_LEDGER_VERSION = 1
_DRAFT_PREFIX = ".decklab-draft-"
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


@contextmanager
def draft_of(path: Path, folder: Path | None = None) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` once the writing has succeeded."""
    with writing_to(path), _drafts_of([path], folder or path.parent) as (draft,):
        yield draft


@contextmanager
def _drafts_of(paths: Sequence[Path], folder: Path) -> Iterator[list[Path]]:
    """Drafts inside `folder`. None takes its path's place until all are safely on the disk."""
    for path in paths:
        path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=_DRAFT_PREFIX, dir=folder) as scratch:
        drafts = [Path(scratch, str(number)) for number in range(len(paths))]
        yield drafts
        for draft in drafts:
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
        for draft, path in zip(drafts, paths, strict=True):
            draft.replace(path)


def json_text(data: object) -> str:
    return json.dumps(data, indent=2, allow_nan=False) + "\n"


def check_writable(folder: Path) -> None:
    """Find out now, before a long run, whether a folder can be made and written to."""
    with writing_to(folder):
        nearest = next(at for at in (folder, *folder.absolute().parents) if os.path.lexists(at))
        if not nearest.is_dir():
            raise refuse(nearest, "This is a file, and a folder is needed. Choose another place.")
        with tempfile.TemporaryFile(dir=nearest):
            pass
        if shutil.disk_usage(nearest).free < _LEAST_FREE_BYTES:
            raise refuse(folder, "The disk is full. Make room, or choose another place.")


def _check_not_input(path: Path, inputs: Iterable[Path]) -> None:
    if path.exists() and any(other.exists() and path.samefile(other) for other in inputs):
        raise refuse(
            path, "This is one of the inputs, which are never changed. Choose another place."
        )


def _encoded(content: str | bytes) -> bytes:
    return content.encode(errors="backslashreplace") if isinstance(content, str) else content


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


class OutputFile:
    """One file that the user has named. It is checked when made, and written later."""

    def __init__(self, path: PathLike, inputs: Iterable[Path]) -> None:
        self.path = Path(path)
        with writing_to(self.path):
            if self.path.exists() and not self.path.is_file():
                raise refuse(self.path, "This is not an ordinary file. Give a file name.")
            _check_not_input(self.path, inputs)
        check_writable(self.path.parent)

    def write(self, content: str | bytes) -> None:
        with draft_of(self.path) as draft:
            draft.write_bytes(_encoded(content))


class OutputFolder:
    """A folder of results. It is checked when made, for the files `expected`, and written later.

    A ledger in the folder holds the checksum of each file we wrote. Only a file that still matches
    it is ever replaced or removed: one that was added or edited since is the user's.
    """

    def __init__(self, path: PathLike, inputs: Iterable[Path], expected: Iterable[str]) -> None:
        self.path, self._inputs = Path(path), list(inputs)
        names = list(expected)
        check_writable(self.path)
        with writing_to(self.path):
            self._check(names, self._ours())
        for folder in {(self.path / name).parent for name in names} - {self.path}:
            check_writable(folder)

    def write(self, files: Mapping[str, str | bytes]) -> None:
        contents = {name: _encoded(content) for name, content in files.items()}
        checksums = [(name, _checksum(content)) for name, content in contents.items()]
        with writing_to(self.path):
            ours = self._ours()
            self._check(contents, ours)
            self.path.mkdir(parents=True, exist_ok=True)
            with _drafts_of([self.path / name for name in contents], self.path) as drafts:
                for draft, content in zip(drafts, contents.values(), strict=True):
                    draft.write_bytes(content)
                # Both versions are ours while the files move, in case we are killed among them.
                self._write_ledger([*ours.items(), *checksums])
            self._remove(ours.keys() - contents.keys())
            self._write_ledger(checksums)

    def _remove(self, names: Iterable[str]) -> None:
        inputs = {path.resolve() for path in self._inputs}
        for stale in (self.path / name for name in names):
            if stale.resolve() not in inputs:
                stale.unlink()

    def _check(self, names: Iterable[str], ours: Mapping[str, str]) -> None:
        for name in names:
            parent = (self.path / name).parent
            if os.path.lexists(parent) and not parent.is_dir():
                raise refuse(parent, "This is a file, and a folder is needed. Move it.")
            _check_not_input(self.path / name, self._inputs)
            if name not in ours and os.path.lexists(self.path / name):
                message = (
                    "This file is yours, or you have edited it. Move it, or use another folder."
                )
                raise refuse(self.path / name, message)

    def _ours(self) -> dict[str, str]:
        """The files of the ledger that are inside the folder and as we left them."""
        ours = {}
        with suppress(OSError, ValueError, LookupError, TypeError):
            for name, checksum in self._read_ledger():
                file = self.path / name
                inside = file.resolve().is_relative_to(self.path.resolve())
                if inside and file.is_file() and _checksum(file.read_bytes()) == checksum:
                    ours[name] = checksum
        return ours

    def _read_ledger(self) -> list[list[str]]:
        ledger = json.loads((self.path / _LEDGER).read_bytes())
        if (version := ledger["format_version"]) > _LEDGER_VERSION:
            message = (
                f"A newer decklab wrote this folder: its ledger has format {version}, and this one "
                f"reads up to {_LEDGER_VERSION}. Upgrade decklab, or use another folder."
            )
            raise refuse(self.path / _LEDGER, message)
        return list(ledger["files"])

    def _write_ledger(self, files: list[tuple[str, str]]) -> None:
        with draft_of(self.path / _LEDGER) as draft:
            draft.write_text(json.dumps({"format_version": _LEDGER_VERSION, "files": files}))
