"""Opens a pool by path, by bundled name or from a frame, for whichever game its cards belong to."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from decklab.cards.pool import Pool
from decklab.cards.pool_reader import read_pool
from decklab.cards.text import nearest
from decklab.errors import InputError, Problem
from decklab.games.registry import all_games

_PACKAGE = Path(__file__).parents[1]


def bundled_pools() -> dict[str, Path]:
    """The pools that come with decklab: inside the package once built, beside it in a checkout."""
    home = _PACKAGE / "card_pools"
    if not home.is_dir():
        home = _PACKAGE.parents[1] / "card_pools"
    return {folder.name: folder for folder in sorted(home.iterdir()) if folder.is_dir()}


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
        located = _locate(source) if isinstance(source, str | os.PathLike) else source
        source = read_pool(located, [game.schema for game in all_games().values()])
    pool: Pool = source.with_rules(rules) if rules else source
    return pool.with_changes(changes) if changes else pool


def _locate(source: str | os.PathLike[str]) -> Path:
    path, bundled = Path(source), bundled_pools()
    if source in bundled and not (path.is_file() or any(path.glob("[Cc]ards.*"))):
        # A folder of reports named after a bundled pool does not hide that pool.
        return bundled[str(source)]
    if os.path.lexists(path):
        return path
    guess = nearest(str(source), list(bundled))
    hint = f"Did you mean {guess}?" if guess else f"The bundled pools are: {', '.join(bundled)}."
    raise InputError(Problem("missing-file", f"No such file or folder. {hint}", file=str(source)))
