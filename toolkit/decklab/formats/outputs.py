"""Writes results to disk: whole or not at all, and never over an input or another's file."""

import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping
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
def draft_of(path: Path) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` once the writing has succeeded."""
    with writing_to(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=_DRAFT_PREFIX, dir=path.parent) as folder:
            draft = Path(folder) / "draft"
            yield draft
            _flush(draft)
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


def _flush(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())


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
        with writing_to(self.path):
            ours = self._ours()
            self._check(contents, ours)
            self.path.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(prefix=_DRAFT_PREFIX, dir=self.path) as folder:
                drafts = {name: Path(folder) / str(n) for n, name in enumerate(contents)}
                for name, draft in drafts.items():
                    draft.write_bytes(contents[name])
                    _flush(draft)
                    (self.path / name).parent.mkdir(parents=True, exist_ok=True)
                self._swap_in(drafts, {name: _checksum(c) for name, c in contents.items()}, ours)

    def _swap_in(self, drafts: dict[str, Path], new: dict[str, str], old: dict[str, str]) -> None:
        # Both versions are ours while the files move, in case we are killed among them.
        self._write_ledger([*old.items(), *new.items()])
        for name, draft in drafts.items():
            draft.replace(self.path / name)
        inputs = {path.resolve() for path in self._inputs}
        for stale in (self.path / name for name in old.keys() - new.keys()):
            if stale.resolve() not in inputs:
                stale.unlink()
        self._write_ledger(list(new.items()))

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
            for name, checksum in json.loads((self.path / _LEDGER).read_bytes())["files"]:
                file = self.path / name
                inside = file.resolve().is_relative_to(self.path.resolve())
                if inside and file.is_file() and _checksum(file.read_bytes()) == checksum:
                    ours[name] = checksum
        return ours

    def _write_ledger(self, files: list[tuple[str, str]]) -> None:
        with draft_of(self.path / _LEDGER) as draft:
            draft.write_text(json.dumps({"format_version": _LEDGER_VERSION, "files": files}))
