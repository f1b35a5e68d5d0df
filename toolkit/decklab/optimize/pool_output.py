"""The files of a pool folder that `tune` or `meta` writes."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from decklab.errors import DecklabError
from decklab.formats.files import read_bytes
from decklab.formats.folders import DECKS_FOLDER, RULES_FILE, deck_files, rules_file
from decklab.formats.writing import pool_files
from decklab.model.deck import Deck
from decklab.model.options import read_rules
from decklab.model.pool import Pool

POOL_NAMES = ("cards.csv", RULES_FILE, "summary.json")


def pool_folder_files(pool: Pool, decks: Sequence[Deck]) -> dict[str, str | bytes]:
    """The designer's own deck files and rules are copied as they are, comments and all."""
    own = deck_files(pool.folder) if pool.folder else {}
    others = [
        replace(deck, name=f"{deck.name}-2") if deck.name in own else deck
        for deck in decks
        if deck.path not in own.values()
    ]
    files: dict[str, str | bytes] = {**pool_files(pool, others)}
    with suppress(OSError, DecklabError):
        rules = pool.folder and rules_file(pool.folder)
        if rules and read_rules(rules, pool.schema) == pool.rules:
            files[RULES_FILE] = rules.read_bytes()
    return files | {f"{DECKS_FOLDER}/{path.name}": read_bytes(path) for path in own.values()}
