"""Writes results to disk: whole or not at all, and never over an input or another's file."""

import hashlib
import json
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from decklab.formats.drafts import (
    check_unlocked,
    check_writable,
    draft_of,
    drafts_of,
    refuse,
    writing_to,
)

PathLike = str | os.PathLike[str]

_LEDGER = ".decklab-files.json"
_LEDGER_VERSION = 1


def json_text(data: object) -> str:
    return json.dumps(data, indent=2, allow_nan=False) + "\n"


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
            check_unlocked(self.path)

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
            ours = self._ours()
            self._check(names, ours)
            for name in ours:
                check_unlocked(self.path / name)
        for folder in {(self.path / name).parent for name in names} - {self.path}:
            check_writable(folder)

    def write(self, files: Mapping[str, str | bytes]) -> None:
        contents = {name: _encoded(content) for name, content in files.items()}
        checksums = [(name, _checksum(content)) for name, content in contents.items()]
        with writing_to(self.path):
            ours = self._ours()
            self._check(contents, ours)
            self.path.mkdir(parents=True, exist_ok=True)
            paths = [self.path / name for name in contents]
            with drafts_of(paths, self.path, self._stale(ours.keys() - contents.keys())) as drafts:
                for draft, content in zip(drafts, contents.values(), strict=True):
                    draft.write_bytes(content)
                # Both versions are ours while the files move, in case we are killed among them.
                self._write_ledger([*ours.items(), *checksums])
            self._write_ledger(checksums)

    def _stale(self, names: Iterable[str]) -> list[Path]:
        inputs = {path.resolve() for path in self._inputs}
        return [self.path / name for name in names if (self.path / name).resolve() not in inputs]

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
