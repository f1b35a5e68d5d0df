"""The files of the pool folder that `tune` or `meta` writes."""

from collections.abc import Sequence
from contextlib import suppress

from decklab.errors import DecklabError
from decklab.formats.files import read_bytes
from decklab.formats.folders import (
    DECKS_FOLDER,
    PYTHON_FILE,
    RULEBOOK_FILE,
    RULES_FILE,
    deck_files,
    rules_file,
)
from decklab.formats.rules_toml import balance_in, read_rules
from decklab.formats.writing import pool_files
from decklab.model.pool import Deck, Pool

SUMMARY = "summary.json"


def pool_names(pool: Pool) -> list[str]:
    python = [PYTHON_FILE] * bool(pool.schema.python)
    return ["cards.csv", RULEBOOK_FILE, *python, RULES_FILE, SUMMARY]


def pool_folder_files(
    pool: Pool, decks: Sequence[Deck], refitted: Sequence[Deck] = ()
) -> dict[str, str | bytes]:
    """The designer's own deck files and rules are copied as they are, comments and all.

    A `refitted` list is written in place of the deck of its name, and of that deck's file.
    """
    new = {deck.name: deck for deck in refitted}
    stale = {deck.path.resolve() for deck in decks if deck.path and deck.name in new}
    own = deck_files(pool.folder) if pool.folder else {}
    own = {stem: path for stem, path in own.items() if path.resolve() not in stale}
    own_paths = {path.resolve() for path in own.values()}
    others = [
        new.get(at.name, at) for at in decks if not (at.path and at.path.resolve() in own_paths)
    ]
    files: dict[str, str | bytes] = {**pool_files(pool, others, reserved=own)}
    with suppress(OSError, DecklabError):
        rules = pool.folder and rules_file(pool.folder)
        wanted = pool.rules, pool.balance
        if rules and (read_rules(rules, pool.schema), balance_in(rules, pool)) == wanted:
            files[RULES_FILE] = rules.read_bytes()
    return files | {f"{DECKS_FOLDER}/{path.name}": read_bytes(path) for path in own.values()}
