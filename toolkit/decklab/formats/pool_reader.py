"""Reading a pool from a folder, a card file or a data frame."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from os import PathLike
from pathlib import Path

from decklab.errors import InputError, Problem
from decklab.formats import folders
from decklab.formats.decks.source import DeckFiles
from decklab.formats.files import is_file, is_folder, read_bytes, refusal
from decklab.formats.rules_toml import read_rules
from decklab.formats.tables.card_table import COMMON_COLUMNS, COMMON_HEADERS, read_cards
from decklab.formats.tables.reader import read_frame, read_sheet
from decklab.formats.tables.sheet import Sheet
from decklab.model.escaping import quoted
from decklab.model.headers import Headers
from decklab.model.pool import Pool
from decklab.model.rules import default_rules
from decklab.model.schema import Schema

_KEY_COLUMNS = ("name", "type")
_HEADER_ADVICE = 'Above the cards, a row must name the columns, "name" and "type" among them.'


def read_pool(source: object, schemas: Sequence[Schema]) -> Pool:
    """Read a pool folder, a card file, or a pandas or polars frame, as one of these games."""
    if not isinstance(source, str | PathLike):
        sheet = read_frame(source)
        if not _header_score(sheet.header.cells):
            raise _incomplete_header(sheet)
        return _pool(folders.CARDS_STEM, sheet, schemas)
    path = Path(source)
    return _read_folder(path, schemas) if is_folder(path) else _read_file(path, schemas)


def pool_folder_of(deck_file: Path) -> Path | None:
    """The pool folder that a deck file lies in, directly or one folder down."""
    folder = deck_file.parent
    above = folder.resolve().parent if folder.name in ("", "..") else folder.parent
    for candidate in (folder, above):
        with suppress(InputError):
            if folders.card_files(candidate):
                return candidate
    return None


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
    return replace(pool, path=paths[0], folder=folder)


def _pool(
    name: str,
    sheet: Sheet,
    schemas: Sequence[Schema],
    rules_file: Path | None = None,
    warnings: Sequence[Problem] = (),
) -> Pool:
    source, problems = read_cards(sheet, schemas)
    problems += warnings
    rules = default_rules(source.schema)
    # Without a single card the game is not known, and so neither are its options.
    if rules_file and source.cards:
        try:
            rules.update(read_rules(rules_file, source.schema))
        except InputError as error:
            problems += error.problems
    if any(problem.severity == "error" for problem in problems):
        raise InputError(*problems)
    cards = tuple(source.cards.values())
    return Pool(
        name,
        source.schema,
        cards,
        rules,
        source.drafts,
        tuple(problems),
        _source=source,
        _decks=DeckFiles(),
    )


def _header_score(cells: Sequence[str]) -> int:
    positions = COMMON_HEADERS.locate(cells)
    return len(positions) if all(name in positions for name in _KEY_COLUMNS) else 0


def _card_sheet(path: Path, schemas: Sequence[Schema]) -> Sheet:
    data, file = read_bytes(path), str(path)
    if sheet := read_sheet(data, file, _header_score):
        return sheet
    known = Headers([*COMMON_COLUMNS, *(column for game in schemas for column in game.columns)])
    if nearly := read_sheet(data, file, lambda cells: max(0, len(known.locate(cells)) - 1)):
        raise _incomplete_header(nearly)
    fault = "No header row was found." if data.strip() else "The file is empty."
    raise refusal("no-header", f"{fault} {_HEADER_ADVICE}", file, 1)


def _incomplete_header(sheet: Sheet) -> InputError:
    positions = COMMON_HEADERS.locate(sheet.header.cells)
    missing = " or ".join(f'"{name}"' for name in _KEY_COLUMNS if name not in positions)
    message = f"The header {quoted(', '.join(sheet.header.cells))} has no {missing} column."
    return refusal("no-header", f"{message} {_HEADER_ADVICE}", sheet.file, sheet.header.line)
