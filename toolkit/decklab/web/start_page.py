"""What the start page offers: examples, the pools in a folder, and places for a new one."""

import os
import re
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

from decklab.errors import InputError
from decklab.formats import Json, folders
from decklab.formats.files import is_file, is_folder, refusal
from decklab.formats.rules_toml import read_settings
from decklab.formats.writing import free_name
from decklab.games.bundled import bundled_pools
from decklab.model.escaping import file_stem
from decklab.web.card_changes import check_storable

_MOST_ENTRIES = 300
_UNDECODED = re.compile("[\udc80-\udcff]")  # The bytes of a file's name that are not Unicode.


def examples() -> list[Json]:
    """Those with a rulebook come first, and say what they are at its top."""
    found = []
    for name, home in bundled_pools().items():
        book, about = folders.rulebook_file(home), home / "README.md"
        heading = read_settings(about).partition("\n")[0] if is_file(about) else name
        lines = read_settings(book).split("\n") if book else []
        comment = takewhile(lambda line: line.startswith("#"), lines)
        found.append(
            {
                "name": name,
                "title": heading.lstrip("# "),
                "about": " ".join(line.lstrip("# ") for line in comment),
                "has_rulebook": bool(book),
                "has_python": bool(book and folders.python_beside(book)),
                "folder": str(place_for(f"my-{name}")),
            }
        )
    return sorted(found, key=lambda example: not example["has_rulebook"])


def place_for(name: str) -> Path:
    """A folder that is not there yet, in the one where the studio was started."""
    here = Path.cwd()
    return here / free_name(file_stem(name), (path.name for path in here.glob("*")))


def typed_path(text: str) -> Path:
    if not text.strip():
        raise InputError("Give the path of a folder or a file.")
    check_storable(_UNDECODED.sub("", text))
    return Path(os.path.expanduser(text.strip().strip('"')))  # noqa: PTH111 (it never raises)


def is_pool(folder: Path) -> bool:
    with suppress(InputError):
        return bool(folders.card_files(folder))
    return False


def listing(folder: Path) -> Json:
    """Its folders, and the files that could hold cards. Nothing is read or run."""
    folder = Path(os.path.realpath(folder))
    try:
        paths = [path for path in folder.iterdir() if not path.name.startswith((".", "~$"))]
    except OSError as error:
        message = f"Cannot list the folder: {error.strerror}."
        raise refusal("unreadable-file", message, str(folder)) from None
    tables = *folders.TABLE_SUFFIXES, folders.MACRO_SUFFIX
    paths = [path for path in paths if is_folder(path) or path.suffix.lower() in tables]
    paths.sort(key=lambda path: path.name.casefold())
    entries = [_entry(path) for path in paths[:_MOST_ENTRIES]]
    return {
        "path": str(folder),
        "is_pool": is_pool(folder),
        "above": None if folder.parent == folder else str(folder.parent),
        "entries": sorted(entries, key=lambda at: ("pool", "folder", "file").index(at["kind"])),
        "left_off": len(paths[_MOST_ENTRIES:]),
    }


def _entry(path: Path) -> Json:
    kind = "file" if not is_folder(path) else "pool" if is_pool(path) else "folder"
    return {"name": path.name, "path": str(path), "kind": kind}
