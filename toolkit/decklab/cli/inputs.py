"""Opens the pools and decks that a command's arguments name, or guesses which are meant."""

from collections.abc import Sequence
from pathlib import Path

from decklab.api.pools import load_pool
from decklab.cli.options import Names
from decklab.errors import InputError, Problem, read_each
from decklab.formats.assignments import parse_assignments, parse_changes
from decklab.formats.files import is_file, is_folder
from decklab.formats.folders import DECKS_FOLDER, TABLE_SUFFIXES, card_files, deck_files
from decklab.formats.pool_reader import is_card_file, pool_folder_of
from decklab.formats.tables.type_column import OWN_GAME_HINT
from decklab.games.bundled import bundled_hint, bundled_pools
from decklab.games.registry import all_games
from decklab.model.pool import Deck, Pool


def open_pool(source: str | Path | Pool, rules: Names, changes: Names) -> Pool:
    overrides, edits = parse_assignments(rules or []), parse_changes(changes or [])
    return load_pool(source, rules=overrides, changes=edits)


def open_decks(
    names: Sequence[str], source: str | None, rules: Names, changes: Names
) -> list[Deck]:
    return read_decks(open_pool(source or pool_of_decks(names), rules, changes), names)


def read_decks(pool: Pool, names: Sequence[str]) -> list[Deck]:
    """Each deck is read once, so that `-` may stand twice, and all their faults come together."""
    distinct = list(dict.fromkeys(names))
    decks = dict(zip(distinct, read_each(pool.decks_in, distinct), strict=True))
    return [deck for name in names for deck in decks[name]]


def chosen_decks(pool: Pool, names: Names) -> list[Deck] | None:
    return read_decks(pool, list(dict.fromkeys(names or []))) or None


def can_only_be_a_pool(name: str) -> bool:
    schemas = [game.schema for game in all_games().values()]
    return is_folder(Path(name)) or name in bundled_pools() or is_card_file(Path(name), schemas)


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
    files = [file for file in map(_file_of, names) if file]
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
    missing = [name for name in names if name != "-" and not _file_of(name)]
    if missing:
        message = "No such file. For a deck of a pool, name the pool with --pool."
        raise InputError(*(Problem("missing-file", message, file=name) for name in missing))
    hint = f" {OWN_GAME_HINT}" * any(file.suffix.lower() in TABLE_SUFFIXES for file in files)
    raise InputError(f"Name the card pool with --pool. {bundled_hint('')}{hint}")


def _file_of(deck: str) -> Path | None:
    """The file of a deck that is named as FILE or FILE:NAME."""
    return next(filter(is_file, map(Path, (deck, deck.rpartition(":")[0]))), None)
