"""`init`: starting a pool, from a bundled one or from a designer's own card sheet."""

import logging
import os
from collections.abc import Mapping
from pathlib import Path

from decklab.errors import InputError
from decklab.formats.drafts import check_writable, refuse
from decklab.formats.folders import PYTHON_FILE, RULEBOOK_FILE
from decklab.formats.outputs import OutputFile, PathLike
from decklab.formats.tables.delimited import BYTE_ORDER_MARK
from decklab.formats.trust import grant_trust
from decklab.games.bundled import bundled_hint, bundled_pools, comes_trusted, default_pool
from decklab.model.escaping import printable, quoted
from decklab.start.game import NewGame, new_game


def init(folder: PathLike, pool: str | None = None, *, sheet: PathLike | None = None) -> Path:
    """Copy a bundled pool, or else the default one, into a folder to edit.

    Given a card `sheet` of your own, start a game from that, and log what is left to decide.
    `pool` is then the example to take the rules from, and by default the nearest.
    """
    if sheet is not None:
        for point in init_from(folder, sheet, pool).left:
            logging.getLogger("decklab").warning(f"Left to decide: {point}")
        return Path(folder)
    bundled = bundled_pools()
    name = default_pool() if pool is None else pool
    if name not in bundled:
        raise InputError(f"There is no bundled pool {quoted(name)}. {bundled_hint(name)}")
    files = {
        file.relative_to(bundled[name]).as_posix(): BYTE_ORDER_MARK * (file.suffix == ".csv")
        + file.read_text(encoding="utf-8")
        for file in sorted(bundled[name].rglob("*"))
        if file.is_file() and "__pycache__" not in file.parts
    }
    _write(Path(folder), files)
    if comes_trusted(bundled[name]):
        grant_trust(Path(folder))
    return Path(folder)


def init_from(folder: PathLike, sheet: PathLike, example: str | None) -> NewGame:
    name = printable(Path(folder).resolve().name).replace("-", " ").replace("_", " ").strip()
    game = new_game(name.title() or "My Game", Path(sheet), example)
    _write(Path(folder), game.files)
    return game


def _write(target: Path, files: Mapping[str, str | bytes]) -> None:
    check_writable(target)
    taken = [*(target / file for file in files), *target.glob("[Cc]ards.*")]
    # Above all, no stranger's Python may be trusted along with ours.
    names = RULEBOOK_FILE, PYTHON_FILE if RULEBOOK_FILE in files else ""
    taken += (path for path in target.glob("*") if path.name.lower() in names)
    if existing := next(filter(os.path.lexists, taken), None):
        raise refuse(existing, "This already exists, and init never overwrites. Use a new folder.")
    for file, content in files.items():
        OutputFile(target / file, inputs=[]).write(content)
