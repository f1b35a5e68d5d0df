"""What the studio keeps between runs: each pool's unsaved edits, its game and its answers."""

import hashlib
import json
import logging
import os
import shutil
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeVar

import filelock
from pydantic import TypeAdapter

from decklab.formats import Json
from decklab.formats.cache_folder import state_folder
from decklab.formats.drafts import draft_of, refuse, writing_to
from decklab.model.escaping import file_stem

FORMAT_VERSION = 5

Content = TypeVar("Content")

_NEWER = (
    "A newer decklab wrote this: it has format {}, and this one reads up to "
    f"{FORMAT_VERSION}. Upgrade decklab, or move the file away."
)


class PrivateFolder:
    """Of JSON files, which only the user can read."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        with writing_to(folder):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)

    def read(
        self, name: str, shape: type[Content], from_format_1: Callable[[Json], Json] = dict
    ) -> Content | None:
        """A file that does not have the shape of this dataclass is set aside."""
        path = self._path(name)
        try:
            content = json.loads(path.read_bytes())
            version = int(content["format_version"])
            if version > FORMAT_VERSION:
                raise refuse(path, _NEWER.format(version))
            if version == 1:  # It took text that cannot be sent to the page.
                sound = json.dumps(content, ensure_ascii=False).encode(errors="replace")
                content = from_format_1(json.loads(sound))
            return TypeAdapter(shape).validate_python(content)
        except FileNotFoundError:
            return None
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError):
            self.set_aside(name, "It is damaged.")
            return None

    def write(self, name: str, content: Any) -> None:
        with draft_of(self._path(name)) as draft:
            draft.write_text(json.dumps({"format_version": FORMAT_VERSION, **asdict(content)}))

    def remove(self, name: str) -> None:
        self._path(name).unlink(missing_ok=True)

    def set_aside(self, name: str, reason: str) -> None:
        """A file that cannot be used as it is, is kept under another name."""
        path = self._path(name)
        kept = path.replace(path.with_suffix(f".{path.stat().st_mtime_ns}.unused"))
        logging.getLogger("decklab").warning(f"{path} cannot be used. {reason} It is now {kept}.")

    def copy_to(self, other: "Store", *names: str) -> None:
        """Whole files and folders, by their names in the store's folder."""
        with writing_to(other.folder):
            for path in (self.folder / name for name in names):
                if path.is_dir():
                    shutil.copytree(path, other.folder / path.name, dirs_exist_ok=True)
                elif path.exists():
                    shutil.copy(path, other.folder)

    def _path(self, name: str) -> Path:
        return self.folder / f"{name}.json"


class Store(PrivateFolder):
    """One pool's folder, which no other studio may use until it is closed."""

    def __init__(self, pool: Path) -> None:
        digest = hashlib.sha256(os.fsencode(pool.resolve())).hexdigest()[:12]
        super().__init__(state_folder() / "studio" / f"{file_stem(pool.resolve().name)}-{digest}")
        self._lock = filelock.FileLock(self.folder / "lock", timeout=0, thread_local=False)
        with writing_to(self.folder):
            try:
                self._lock.acquire()
            except filelock.Timeout:
                message = "Another studio has this pool open. Use its page, or stop it first."
                raise refuse(pool, message) from None

    def close(self) -> None:
        self._lock.release()
