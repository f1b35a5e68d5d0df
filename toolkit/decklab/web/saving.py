"""Writes edits into a pool's own files, or the whole pool into a copy."""

import os
import shutil
import time
from collections.abc import Mapping
from pathlib import Path

from decklab.formats.drafts import drafts_of, writing_to
from decklab.formats.editing import CannotRewriteError
from decklab.formats.editing.card_file import edited_card_file
from decklab.formats.folders import CARDS_STEM
from decklab.formats.writing import pool_files
from decklab.games.bundled import bundled_pools
from decklab.model.escaping import file_stem
from decklab.web.deck_files import deck_files
from decklab.web.edits import EditedPool, free_name

PREVIOUS = "previous"


class NeedsCopyError(Exception):
    """The text says why the pool cannot be saved where it is."""


def save_in_place(edited: EditedPool) -> list[str]:
    """Returns what to tell the user. All the files are written, or none is."""
    saved = edited.saved
    if _is_bundled(edited):
        raise NeedsCopyError("A bundled pool is never changed.")
    if edited.edits.decks and not saved.pool.folder:
        raise NeedsCopyError("A card file alone has no place for decks.")
    files, notes = deck_files(edited)
    try:
        if edited.edits.cards:
            files[saved.card_file] = edited_card_file(
                saved.files[saved.card_file], edited.pool
            ).data
    except CannotRewriteError as error:
        raise NeedsCopyError(f"{saved.card_file} cannot be rewritten, since {error}.") from None
    kept = _free_path(saved.folder / PREVIOUS, time.strftime("%Y-%m-%d-%H%M%S"))
    older = {saved.name_of(kept / name): saved.files[name] for name in files if name in saved.files}
    for name in (*files, *older):
        if not (saved.folder / name).resolve().is_relative_to(saved.folder.resolve()):
            raise NeedsCopyError(f"{name} is a link that leads out of the pool's folder.")
    _write(saved.folder, older | files)
    previous = f" The previous version is in {saved.name_of(kept)}." * bool(older)
    written = sorted(name for name, content in files.items() if content is not None)
    deeds = ("Saved", written), ("Removed", sorted(files.keys() - written))
    done = " ".join(f"{deed} {', '.join(names)}." for deed, names in deeds if names)
    return [f"{done or 'The files needed no change.'}{previous}", *notes]


def save_copy(edited: EditedPool) -> tuple[Path, list[str]]:
    """A new pool folder, and what else to tell the user."""
    saved = edited.saved
    cards, (decks, notes) = saved.files[saved.card_file], deck_files(edited)
    files = {name: data for name, data in saved.files.items() if name != saved.card_file} | decks
    name = CARDS_STEM + Path(saved.card_file).suffix
    try:
        files[name] = edited_card_file(cards, edited.pool).data if edited.edits.cards else cards
    except CannotRewriteError:
        name = f"{CARDS_STEM}.csv"
        files[name] = pool_files(edited.pool, [])[name].encode()
        notes.append(f"The copy's cards are in {name}, with their other columns.")
    home = Path.cwd() if _is_bundled(edited) else saved.folder
    folder = _free_path(home, f"{file_stem(saved.pool.name)}-copy")
    _write(folder, files)
    return folder, notes


def _is_bundled(edited: EditedPool) -> bool:
    return edited.saved.folder.resolve() in (home.resolve() for home in bundled_pools().values())


def _free_path(folder: Path, name: str) -> Path:
    return folder / free_name(name, (path.name for path in folder.glob("*")))


def _write(folder: Path, changes: Mapping[str, bytes | None]) -> None:
    """None removes a file."""
    files = {name: content for name, content in changes.items() if content is not None}
    paths = [Path(os.path.realpath(folder / name)) for name in files]
    stale = [folder / name for name in changes if name not in files and (folder / name).exists()]
    with writing_to(folder), drafts_of(paths, folder, stale) as drafts:
        for draft, path, content in zip(drafts, paths, files.values(), strict=True):
            draft.write_bytes(content)
            if path.exists():
                shutil.copymode(path, draft)
