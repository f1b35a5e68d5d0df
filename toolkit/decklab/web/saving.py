"""Writes edits into a pool's own files, or the whole pool into a copy."""

import os
import shutil
import time
from base64 import b64decode, b64encode
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from decklab.errors import InputError
from decklab.formats.drafts import DRAFT_PREFIX, drafts_of, refuse, writing_to
from decklab.formats.editing import CannotRewriteError
from decklab.formats.encodings import decode
from decklab.formats.folders import (
    CARDS_STEM,
    MACRO_SUFFIX,
    PYTHON_FILE,
    RULES_FILE,
    TABLE_SUFFIXES,
)
from decklab.formats.tables.workbook import is_workbook
from decklab.formats.trust import grant_trust, is_trusted
from decklab.formats.writing import free_name, pool_files
from decklab.games.bundled import bundled_pools, comes_trusted
from decklab.model.escaping import file_stem
from decklab.web.card_changes import check_storable
from decklab.web.deck_files import deck_files
from decklab.web.edits import EditedPool
from decklab.web.locks import text_with_locks
from decklab.web.saved import SavedPool
from decklab.web.store import Store

PREVIOUS = "previous"
BEGUN = "saving"

Files = Mapping[str, bytes | None]
"""By their paths within a folder. None is a file that is not to be there."""


class NeedsCopyError(Exception):
    """The text says why the pool cannot be saved where it is."""


class FormulasError(Exception):
    """Saving would cost formulas, and the user has not yet agreed."""

    def __init__(self, losses: Sequence[str]) -> None:
        self.losses = losses


class UnwritableError(InputError):
    """The system refused a write, so another place may do."""


@dataclass(frozen=True)
class BegunSave:
    """Each file's content before the save and after it, in base64."""

    files: Mapping[str, tuple[str | None, str | None]]


def save_in_place(edited: EditedPool, may_replace_formulas: bool, store: Store) -> list[str]:
    """Returns what to tell the user. All the files are written, or none is.

    It leaves a `BegunSave` in the store, for the caller to remove once the edits are gone.
    """
    saved = edited.saved
    if _is_bundled(saved):
        raise NeedsCopyError("A bundled pool is never changed.")
    if edited.edits.decks and not saved.pool.folder:
        raise NeedsCopyError("A card file alone has no place for decks.")
    if RULES_FILE in edited.edits.rules and not saved.pool.folder:
        raise NeedsCopyError("A card file alone has no place for rule options.")
    files, notes = deck_files(edited)
    files |= _rule_files(edited)
    try:
        cards = edited.card_file.written
    except CannotRewriteError as error:
        raise NeedsCopyError(f"{saved.card_file} cannot be rewritten, since {error}.") from None
    if edited.edits.cards or saved.card_data != saved.files[saved.card_file]:
        files[saved.card_file] = cards.data
    kept = _free_path(saved.folder / PREVIOUS, time.strftime("%Y-%m-%d-%H%M%S"))
    for name in (*files, saved.name_of(kept)):
        if not (saved.folder / name).resolve().is_relative_to(saved.folder.resolve()):
            raise NeedsCopyError(f"{name} is a link that leads out of the pool's folder.")
    if cards.losses and not may_replace_formulas:
        raise FormulasError(cards.losses)
    both = {name: (_text(saved.files.get(name)), _text(new)) for name, new in files.items()}
    store.write(BEGUN, BegunSave(both))
    _replace(saved, files, kept)
    written = sorted(name for name, content in files.items() if content is not None)
    deeds = ("Saved", written), ("Removed", sorted(files.keys() - written))
    done = " ".join(f"{deed} {', '.join(names)}." for deed, names in deeds if names)
    previous = f" The previous version is in {saved.name_of(kept)}." * kept.exists()
    return [f"{done or 'The files needed no change.'}{previous}", *notes]


def _rule_files(edited: EditedPool) -> dict[str, bytes]:
    """Those that change. Each keeps the spelling of its name, and its kind of line end."""
    saved, files = edited.saved, {}
    texts = {**saved.rule_texts, RULES_FILE: text_with_locks(saved, edited.pool, edited.ids)}
    for file, text in texts.items():
        if text != saved.original.rule_texts[file]:
            name = next((name for name in saved.files if name.lower() == file), file)
            line_end = "\r\n" if b"\r\n" in saved.files.get(name, b"") else "\n"
            files[name] = text.replace("\n", line_end).encode()
    return files


def finish_save(begun: BegunSave, folder: Path) -> bool:
    """Whether the files are now as a save that was cut short would have left them.

    They are left alone if it had changed none, or if another program has changed one since.
    """
    old = {name: _data(texts[0]) for name, texts in begun.files.items()}
    new = {name: _data(texts[1]) for name, texts in begun.files.items()}
    due = [name for name in new if not _holds(folder, {name: new[name]})]
    if _holds(folder, old) or not _holds(folder, {name: old[name] for name in due}):
        return False
    try:
        write_files(folder, {name: new[name] for name in due})
    except UnwritableError:  # The edits are still in the store, to merge or to save elsewhere.
        return False
    for scratch in folder.glob(f"{DRAFT_PREFIX}*"):
        shutil.rmtree(scratch, ignore_errors=True)
    return True


def _text(data: bytes | None) -> str | None:
    return None if data is None else b64encode(data).decode()


def _data(text: str | None) -> bytes | None:
    return None if text is None else b64decode(text)


def save_copy(edited: EditedPool, place: str | None = None) -> tuple[Path, list[str]]:
    """A new pool folder, at the `place` that the user typed, if any, and what else to tell them."""
    saved = edited.saved
    beside = Path.cwd() if _is_bundled(saved) else saved.folder
    folder = _copy_in(beside, saved) if place is None else unused_folder(place)
    decks, notes = deck_files(edited)
    files = {name: data for name, data in saved.files.items() if name != saved.card_file} | decks
    files |= _rule_files(edited)
    try:
        files[_name_in_copy(saved)] = edited.card_file.written.data
        notes += edited.card_file.written.losses
    except CannotRewriteError:
        name = f"{CARDS_STEM}.csv"
        files[name] = pool_files(edited.pool, [])[name].encode()
        notes.append(f"The copy's cards are in {name}, with their other columns.")
    files |= _python_that_runs(saved)
    write_files(folder, files)
    if saved.pool.schema.python and (comes_trusted(saved.folder) or is_trusted(saved.folder)):
        grant_trust(folder)
    return folder, notes


def _python_that_runs(saved: SavedPool) -> dict[str, bytes]:
    """The copy is trusted as the pool is, so it may not get a stored `game.py` that never ran."""
    python, own = saved.pool.schema.python, (at for at in saved.files if at.lower() == PYTHON_FILE)
    return {name: python.encode() for name in own if decode(saved.files[name], name) != python}


def another_place(saved: SavedPool) -> Path:
    """Where to offer a copy, when the pool's own folder cannot be written to."""
    for folder in (Path.cwd(), Path.home() / "Documents"):
        if os.access(folder, os.W_OK) and not folder.is_relative_to(saved.folder.resolve()):
            return _copy_in(folder, saved)
    return _copy_in(Path.home(), saved)


def _is_bundled(saved: SavedPool) -> bool:
    return saved.folder.resolve() in (home.resolve() for home in bundled_pools().values())


def _name_in_copy(saved: SavedPool) -> str:
    """A card file alone may have a suffix that a folder's may not."""
    suffix = Path(saved.card_file).suffix
    if suffix.lower() not in (*TABLE_SUFFIXES, MACRO_SUFFIX):
        suffix = ".xlsx" if is_workbook(saved.files[saved.card_file]) else ".csv"
    return CARDS_STEM + suffix


def _copy_in(folder: Path, saved: SavedPool) -> Path:
    return _free_path(folder, f"{file_stem(saved.pool.name)}-copy")


def _free_path(folder: Path, name: str) -> Path:
    return folder / free_name(name, (path.name for path in folder.glob("*")))


def unused_folder(place: str) -> Path:
    check_storable(place)
    if not place.strip():
        raise InputError("Give the folder's path.")
    folder = Path(os.path.expanduser(place.strip())).absolute()  # noqa: PTH111 (it never raises)
    with writing_to(folder):
        if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
            raise InputError(f"{folder} is in use. Name a new folder, or an empty one.")
    return folder


def _replace(saved: SavedPool, files: Files, kept: Path) -> None:
    """The files as they were go into `kept` first, and stay there unless nothing has changed."""
    old = {name: saved.files.get(name) for name in files}
    write_files(saved.folder, {saved.name_of(kept / name): data for name, data in old.items()})
    try:
        write_files(saved.folder, files)
    except UnwritableError as error:
        if not _holds(saved.folder, old):
            raise UnwritableError(
                f"{error} Some files were changed, and could not be put back. They are in {kept} "
                "as they were."
            ) from None
        shutil.rmtree(kept, ignore_errors=True)
        with suppress(OSError):
            kept.parent.rmdir()
        raise


def _holds(folder: Path, files: Files) -> bool:
    paths = {folder / name: content for name, content in files.items()}
    with suppress(OSError):
        return all((at.read_bytes() if at.exists() else None) == paths[at] for at in paths)
    return False


def write_files(folder: Path, changes: Files) -> None:
    """If it fails it leaves nothing behind, not even an empty folder."""
    files = {name: content for name, content in changes.items() if content is not None}
    paths = [Path(os.path.realpath(folder / name)) for name in files]
    new_folders = {at for path in paths for at in path.parents if not os.path.lexists(at)}
    try:
        with writing_to(folder):
            stale = [at for name in changes if name not in files and (at := folder / name).exists()]
            for at in (at for path in (*paths, *stale) for at in (path.parent, path)):
                if at.exists() and not os.access(at, os.W_OK):
                    raise refuse(at, f"This {'folder' if at.is_dir() else 'file'} is read-only.")
            with drafts_of(paths, folder, stale) as drafts:
                for draft, path, content in zip(drafts, paths, files.values(), strict=True):
                    draft.write_bytes(content)
                    if path.exists():
                        shutil.copymode(path, draft)
    except InputError as error:
        for path in sorted(new_folders, reverse=True):
            with suppress(OSError):
                path.rmdir()
        raise UnwritableError(str(error)) from None
