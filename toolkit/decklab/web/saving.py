"""Writes edits into a pool's own files, or the whole pool into a copy."""

import os
import shutil
import time
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path

from decklab.formats.decks.writer import deck_text
from decklab.formats.drafts import drafts_of, writing_to
from decklab.formats.editing import CannotRewriteError
from decklab.formats.editing.card_file import edited_card_file
from decklab.formats.editing.deck_list import edited_deck_list
from decklab.formats.folders import CARDS_STEM, DECKS_FOLDER
from decklab.formats.writing import pool_files
from decklab.games.bundled import bundled_pools
from decklab.model.escaping import file_stem
from decklab.model.spelling import fold
from decklab.web.edits import EditedPool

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
    files, notes = _deck_files(edited)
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
    return [f"Saved {', '.join(sorted(files))}.{previous}", *notes]


def save_copy(edited: EditedPool) -> tuple[Path, list[str]]:
    """A new pool folder, and what else to tell the user."""
    saved = edited.saved
    cards, (decks, notes) = saved.files[saved.card_file], _deck_files(edited)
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


def _deck_files(edited: EditedPool) -> tuple[dict[str, bytes], list[str]]:
    """The edited decks' files, and a note on each that had to be saved under another name."""
    saved, files, notes = edited.saved, dict[str, bytes](), []
    folder = next((name.partition("/")[0] for name in saved.files if "/" in name), DECKS_FOLDER)
    for name in edited.edits.decks:
        deck, old, stem = edited.decks[name], edited.saved_decks.get(name), name
        if old and old.path:
            file = saved.name_of(old.path)
            try:
                files[file] = edited_deck_list(saved.files[file], old, deck)
                continue
            except CannotRewriteError as error:
                stems = (Path(taken).stem for taken in (*saved.files, *files))
                stem = _free_name(f"{file_stem(name)}-copy", [*edited.decks, *stems])
                notes.append(f"{file} cannot be rewritten, since {error}. Your deck is {stem}.")
        files[f"{folder}/{stem}.txt"] = deck_text(deck).encode()
    return files, notes


def _free_name(name: str, taken: Iterable[str]) -> str:
    folded = set(map(fold, taken))
    names = (name if number == 1 else f"{name}-{number}" for number in count(1))
    return next(candidate for candidate in names if fold(candidate) not in folded)


def _free_path(folder: Path, name: str) -> Path:
    return folder / _free_name(name, (path.name for path in folder.glob("*")))


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    paths = [Path(os.path.realpath(folder / name)) for name in files]
    with writing_to(folder), drafts_of(paths, folder) as drafts:
        for draft, path, content in zip(drafts, paths, files.values(), strict=True):
            draft.write_bytes(content)
            if path.exists():
                shutil.copymode(path, draft)
