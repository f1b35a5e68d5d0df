"""`load_pool`: opening a pool."""

import logging
import os
from collections.abc import Collection, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from decklab.errors import InputError, Problem
from decklab.formats.files import is_folder
from decklab.formats.folders import RULEBOOK_FILE, rulebook_file
from decklab.formats.outputs import PathLike
from decklab.formats.pool_reader import read_pool
from decklab.games.bundled import locate_pool
from decklab.games.opening import open_rulebook
from decklab.games.registry import all_games
from decklab.model.pool import Pool

_MOST_TOLD = 200


def load_pool(
    source: Any,
    *,
    rules: Mapping[str, object] | None = None,
    changes: Mapping[str, int | str] | None = None,
    rulebook: PathLike | None = None,
    trust: bool = False,
) -> Pool:
    """Read a pool from a folder, a card file, a bundled pool's name, or a pandas or polars frame.

    `rules` overrides rule options, and `changes` cards' values, as in `{"Name.attack": 3}`.
    A frame of your own game needs its `rulebook`: a `game.toml`, or a pool that has one.
    With `trust`, a `game.py` beside it runs this once, though its folder has not been trusted.
    The pool's warnings are logged, so whatever plays it has named what is not played.
    """
    pool = load_quietly(source, rules, changes, rulebook, trust)
    tell_about(pool, source.warnings if isinstance(source, Pool) else ())
    return pool


def tell_about(pool: Pool, told: Collection[Problem] = ()) -> None:
    known, log = set(told), logging.getLogger("decklab")
    # Those of the whole table first, so that no flood of others hides them.
    problems = [at for at in dict.fromkeys((*pool.unplayed, *pool.warnings)) if at not in known]
    for problem in problems[:_MOST_TOLD]:
        log.warning(problem.told())
    if len(problems) > _MOST_TOLD:
        log.warning(f"... and {len(problems) - _MOST_TOLD:,} more.")


def load_quietly(
    source: Any,
    rules: Mapping[str, object] | None = None,
    changes: Mapping[str, int | str] | None = None,
    rulebook: PathLike | None = None,
    trust: bool = False,
) -> Pool:
    """For reading a pool again."""
    if rulebook is not None and isinstance(source, Pool | str | os.PathLike):
        raise InputError("rulebook is for a data frame. A card file is read by the one beside it.")
    if not isinstance(source, Pool):
        located = locate_pool(source) if isinstance(source, str | os.PathLike) else source
        schemas = [game.schema for game in all_games().values()]
        source = read_pool(
            located, schemas, partial(open_rulebook, trust=trust), _rulebook_file(rulebook)
        )
    pool: Pool = source.with_rules(rules) if rules else source
    return pool.with_changes(changes) if changes else pool


def _rulebook_file(given: PathLike | None) -> Path | None:
    if given is None:
        return None
    path = locate_pool(given)
    if not (file := rulebook_file(path) if is_folder(path) else path):
        raise InputError(f"{given} has no {RULEBOOK_FILE}. Its game needs no rulebook.")
    return file
