"""Reading a pool from a folder, a card file or a data frame."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from os import PathLike
from pathlib import Path

from decklab.errors import InputError, Problem
from decklab.formats import folders
from decklab.formats.decks import deck_columns
from decklab.formats.decks.source import DeckFiles
from decklab.formats.encodings import encoding_notes
from decklab.formats.files import is_file, is_folder, read_bytes, refusal
from decklab.formats.rules_toml import balance_in, placed_in, read_rules, read_settings
from decklab.formats.tables.card_sheets import card_sheet, header_score, incomplete_header
from decklab.formats.tables.reader import read_frame
from decklab.formats.tables.second_try import read_leniently
from decklab.formats.tables.sheet import Sheet
from decklab.model.escaping import quoted
from decklab.model.headers import Headers
from decklab.model.pool import Pool
from decklab.model.rules import default_rules
from decklab.model.schema import Schema

RulebookReader = Callable[[str, str], Schema]
"""Of a `game.toml`'s text and name."""


def read_pool(
    source: object,
    schemas: Sequence[Schema],
    read_rulebook: RulebookReader | None = None,
    rulebook: Path | None = None,
) -> Pool:
    """Read a pool folder, a card file, or a pandas or polars frame, as one of these games.

    A card file that lies beside a rulebook is read as that game. A frame is read by `rulebook`.
    """
    path, book, notes = Path(source) if isinstance(source, str | PathLike) else None, rulebook, []
    if path:
        book = folders.rulebook_file(path) if is_folder(path) else folders.rulebook_beside(path)
    if book and read_rulebook:
        schemas = [read_rulebook(read_settings(book), str(book))]
        notes = [*encoding_notes(read_bytes(book), str(book)), *schemas[0].warnings]
    if path:
        pool = _read_folder(path, schemas) if is_folder(path) else _read_file(path, schemas)
    elif header_score((sheet := read_frame(source)).header.cells):
        pool = _pool(folders.CARDS_STEM, sheet, schemas)
    else:
        raise incomplete_header(sheet)
    return replace(pool, warnings=(*notes, *pool.warnings))


def with_card_file(pool: Pool, data: bytes) -> Pool:
    """The pool as it would be if its card file held this."""
    sheet = card_sheet(data, str(pool.path), [pool.schema])
    read = _pool(pool.name, sheet, [pool.schema])
    return replace(read, rules=pool.rules, path=pool.path, folder=pool.folder, balance=pool.balance)


def pool_folder_of(deck_file: Path) -> Path | None:
    """The pool folder that a deck file lies in, directly or one folder down."""
    folder = deck_file.parent
    above = folder.resolve().parent if folder.name in ("", "..") else folder.parent
    for candidate in (folder, above):
        with suppress(InputError):
            if folders.card_files(candidate):
                return candidate
    return None


def is_card_file(path: Path, schemas: Sequence[Schema]) -> bool:
    """Whether a table that could be a deck is a pool's cards. Only a deck lies among decks."""
    if path.suffix.lower() not in folders.TABLE_SUFFIXES or not is_file(path):
        return False
    if path.absolute().parent.name.lower() == folders.DECKS_FOLDER:
        return False
    if path.stem.lower() == folders.CARDS_STEM:
        return True
    with suppress(InputError):
        cells = _card_sheet(path, schemas).header.cells
        known = any(Headers(schema.columns).locate(cells) for schema in schemas)
        has_values = known or bool(folders.rulebook_beside(path))
        return has_values and not (deck_columns.header_score(cells) and pool_folder_of(path))
    return False


def _read_file(path: Path, schemas: Sequence[Schema]) -> Pool:
    warnings = []
    rules = path.parent / folders.RULES_FILE
    if path.stem.lower() == folders.CARDS_STEM and is_file(rules):
        message = "These rules are not used with the card file alone. Give the folder as the pool."
        warnings.append(Problem("unread-file", message, "warning", str(rules)))
    return replace(_pool(path.stem, _card_sheet(path, schemas), schemas, None, warnings), path=path)


def _read_folder(folder: Path, schemas: Sequence[Schema]) -> Pool:
    paths = folders.card_files(folder)
    if not paths:
        names = ", ".join(folders.CARDS_STEM + suffix for suffix in folders.TABLE_SUFFIXES)
        message = f"This folder is not a pool: it needs one of {names}."
        raise refusal("no-card-file", message, str(folder))
    if len(paths) > 1:
        names = " and ".join(quoted(path.name) for path in paths)
        message = f"The folder has {names}. Keep one card file, and rename or remove the rest."
        raise refusal("several-card-files", message, str(folder))
    folders.deck_files(folder)  # Too many decks are refused before any work is done.
    sheet = _card_sheet(paths[0], schemas)
    rules, warnings = folders.rules_file(folder), folders.unread_file_warnings(folder)
    pool = _pool(folder.resolve().name, sheet, schemas, rules, warnings)
    balance = balance_in(rules, pool) if rules else pool.balance
    return replace(pool, path=paths[0], folder=folder, balance=balance)


def _pool(
    name: str,
    sheet: Sheet,
    schemas: Sequence[Schema],
    rules_file: Path | None = None,
    warnings: Sequence[Problem] = (),
) -> Pool:
    if rules_file and schemas[0].rulebook:  # Its options decide what a card may say.
        schemas = [schemas[0].under(read_rules(rules_file, schemas[0]))]
    try:
        source, problems = read_leniently(sheet, schemas)
    except InputError as error:  # A rulebook under the wrong name may be the cause.
        raise InputError(*error.problems, *warnings) from None
    problems += warnings
    schema, rules = source.schema, default_rules(source.schema)
    # Without a single card the game is not known, and so neither are its options.
    if rules_file and source.cards:
        try:
            rules.update(read_rules(rules_file, schema))
            schema = schema.under(rules)
            problems += encoding_notes(read_bytes(rules_file), str(rules_file))
        except InputError as error:
            problems += error.problems
    cards = tuple(source.cards.values())
    if cards and (lacking := schema.lacking(cards)):
        problems += placed_in(rules_file, lacking) if rules_file else lacking
    if any(problem.severity == "error" for problem in problems):
        raise InputError(*problems)
    problems += schema.idle(cards)
    return Pool(
        name,
        schema,
        cards,
        rules,
        source.drafts,
        tuple(problems),
        _source=source,
        _decks=DeckFiles(),
    )


def _card_sheet(path: Path, schemas: Sequence[Schema]) -> Sheet:
    return card_sheet(read_bytes(path), str(path), schemas)
