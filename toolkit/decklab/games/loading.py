"""Opens a pool by path, by bundled name or from a frame, for whichever game its cards belong to."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from decklab.errors import InputError, Problem
from decklab.formats.files import is_file, is_folder
from decklab.formats.folders import DECKS_FOLDER, TABLE_SUFFIXES, card_files, deck_files
from decklab.formats.outputs import OutputFile, PathLike, check_writable, refuse
from decklab.formats.pool_reader import pool_folder_of, read_pool
from decklab.games.registry import all_games
from decklab.model.escaping import quoted
from decklab.model.pool import Deck, Pool
from decklab.model.spelling import nearest

_PACKAGE = Path(__file__).parents[1]


def _bundled_home() -> Path:
    """Inside the package once it is built, and beside it in a checkout."""
    home = _PACKAGE / "card_pools"
    return home if home.is_dir() else _PACKAGE.parents[1] / "card_pools"


def bundled_pools() -> dict[str, Path]:
    return {folder.name: folder for folder in sorted(_bundled_home().iterdir()) if folder.is_dir()}


def shown_path(file: str) -> str:
    """A bundled file by its pool's name, so that results do not depend on where decklab lives."""
    path, home = Path(file), _bundled_home()
    return path.relative_to(home).as_posix() if path.is_relative_to(home) else file


def load_pool(
    source: Any,
    *,
    rules: Mapping[str, object] | None = None,
    changes: Mapping[str, int | str] | None = None,
) -> Pool:
    """Read a pool from a folder, a card file, a bundled pool's name, or a pandas or polars frame.

    `rules` overrides rule options, and `changes` cards' values, as in `{"Name.attack": 3}`.
    """
    if not isinstance(source, Pool):
        located = locate_pool(source) if isinstance(source, str | os.PathLike) else source
        source = read_pool(located, [game.schema for game in all_games().values()])
    pool: Pool = source.with_rules(rules) if rules else source
    return pool.with_changes(changes) if changes else pool


def locate_pool(source: PathLike) -> Path:
    path, bundled = Path(source), bundled_pools()
    if source in bundled and not (path.is_file() or any(path.glob("[Cc]ards.*"))):
        # A folder of reports named after a bundled pool does not hide that pool.
        return bundled[str(source)]
    if os.path.lexists(path):
        return path
    message = f"No such file or folder. {_bundled_hint(str(source))}"
    raise InputError(Problem("missing-file", message, file=str(source)))


def _bundled_hint(name: str) -> str:
    guess = nearest(name, bundled_pools())
    return (
        f"Did you mean {guess}?"
        if guess
        else f"The bundled pools are: {', '.join(bundled_pools())}."
    )


def input_files(decks: Iterable[Deck], *pools: Pool) -> list[Path]:
    """The files that decks and pools were read from, which no output may overwrite."""
    decks = list(decks)
    distinct = {id(pool): pool for pool in (*pools, *(deck.pool for deck in decks))}
    files = [file for pool in distinct.values() for file in pool.input_files()]
    return files + [deck.path for deck in decks if deck.path]


def init(folder: PathLike, pool: str | None = None) -> Path:
    """Copy a bundled pool, by default the first, into a folder to edit."""
    bundled = bundled_pools()
    name = next(iter(bundled)) if pool is None else pool
    if name not in bundled:
        raise InputError(f"There is no bundled pool {quoted(name)}. {_bundled_hint(name)}")
    source, target = bundled[name], Path(folder)
    files = {
        file.relative_to(source).as_posix(): file.read_bytes()
        for file in sorted(source.rglob("*"))
        if file.is_file()
    }
    check_writable(target)
    taken = [*(target / file for file in files), *target.glob("[Cc]ards.*")]
    if existing := next(filter(os.path.lexists, taken), None):
        raise refuse(existing, "This already exists, and init never overwrites. Use a new folder.")
    for file, content in files.items():
        OutputFile(target / file, inputs=[]).write(content)
    return target


def names_a_pool(name: str) -> bool:
    """Whether an argument that could be either is a pool. A table in a pool's decks/ is a deck."""
    path = Path(name)
    is_table = path.suffix.lower() in TABLE_SUFFIXES and path.absolute().parent.name != DECKS_FOLDER
    return is_table or is_folder(path) or name in bundled_pools()


def pool_of_decks(names: Sequence[str]) -> Path:
    """The pool that decks belong to when none is named.

    That is the pool their files lie in; or else the current folder, if it is a pool; or else the
    bundled pool that has decks of those names.
    """
    files = [Path(name) for name in names if is_file(Path(name))]
    homes = {home.resolve(): home for home in map(pool_folder_of, files) if home}
    if len(homes) > 1:
        listed = " and ".join(map(str, homes.values()))
        raise InputError(f"The decks lie in different pools: {listed}. Choose one with --pool.")
    if homes:
        return next(iter(homes.values()))
    if card_files(Path()):
        return Path()
    for folder in bundled_pools().values():
        if names and not files and any(name in deck_files(folder) for name in names):
            return folder
    missing = [name for name in names if name != "-" and Path(name) not in files]
    if missing:
        message = "No such file. For a deck of a pool, name the pool with --pool."
        raise InputError(*(Problem("missing-file", message, file=name) for name in missing))
    raise InputError(f"Name the card pool with --pool. {_bundled_hint('')}")
