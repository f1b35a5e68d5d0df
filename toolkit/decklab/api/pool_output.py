"""The files of the pool folder that `tune` or `meta` writes."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from decklab.errors import DecklabError
from decklab.formats.files import read_bytes
from decklab.formats.folders import DECKS_FOLDER, RULES_FILE, deck_files, rules_file
from decklab.formats.rules_toml import read_rules
from decklab.formats.writing import deck_text, pool_files
from decklab.model.escaping import file_stem
from decklab.model.pool import Deck, Pool
from decklab.model.spelling import fold

SUMMARY = "summary.json"
POOL_NAMES = ("cards.csv", RULES_FILE, SUMMARY)


def pool_folder_files(pool: Pool, decks: Sequence[Deck]) -> dict[str, str | bytes]:
    """The designer's own deck files and rules are copied as they are, comments and all."""
    own = deck_files(pool.folder) if pool.folder else {}
    files: dict[str, str | bytes] = {**pool_files(pool, []), **dict(_outside_decks(decks, own))}
    with suppress(OSError, DecklabError):
        rules = pool.folder and rules_file(pool.folder)
        if rules and read_rules(rules, pool.schema) == pool.rules:
            files[RULES_FILE] = rules.read_bytes()
    return files | {f"{DECKS_FOLDER}/{path.name}": read_bytes(path) for path in own.values()}


def _outside_decks(decks: Sequence[Deck], own: Mapping[str, Path]) -> Iterator[tuple[str, str]]:
    """Files for decks that are not the pool's own, with names that no file system confuses."""
    taken, own_files = set(map(fold, own)), {path.resolve() for path in own.values()}
    for deck in decks:
        if deck.path is None or deck.path.resolve() not in own_files:
            stem = file_stem(deck.name)
            names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
            name = next(name for name in names if fold(name) not in taken)
            taken.add(fold(name))
            yield f"{DECKS_FOLDER}/{name}.txt", deck_text(deck)
