"""Which files of a pool folder are its cards, its rules and its decks."""

from contextlib import suppress
from pathlib import Path

from decklab.errors import InputError, Problem
from decklab.formats.files import is_file, is_folder, refusal
from decklab.model.escaping import quoted
from decklab.model.limits import MAX_POOL_DECKS

CARDS_STEM = "cards"
RULES_FILE = "rules.toml"
RULEBOOK_FILE = "game.toml"
PYTHON_FILE = "game.py"
DECKS_FOLDER = "decks"
TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".ods")
MACRO_SUFFIX = ".xlsm"
DECK_SUFFIXES = (".txt", ".cod", ".dec", ".dck", *TABLE_SUFFIXES)

_DECK_ADVICE = f"A deck is a file in {DECKS_FOLDER}/ that ends in {', '.join(DECK_SUFFIXES)}."
# What editors, office programs and file managers leave beside the files that people save.
_LITTER_PREFIXES = (".", "~$", "#")
_LITTER_SUFFIXES = ("~", ".bak", ".tmp", ".swp", ".md", ".db", ".ini")


def _entries(folder: Path) -> list[Path]:
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        message = f"Cannot list the folder: {error.strerror}."
        raise refusal("unreadable-file", message, str(folder)) from None
    return [
        path
        for path in paths
        if not path.name.startswith(_LITTER_PREFIXES) and not path.name.endswith(_LITTER_SUFFIXES)
    ]


def _called(folder: Path, *names: str) -> list[Path]:
    """Letter case is free, so that a pool made on Windows or macOS is the same pool on Linux."""
    return [path for path in _entries(folder) if path.name.lower() in names]


def card_files(folder: Path) -> list[Path]:
    """A workbook with macros gives way to another card file, which they may well have made."""
    plain = _called(folder, *(CARDS_STEM + suffix for suffix in TABLE_SUFFIXES))
    return plain or _called(folder, CARDS_STEM + MACRO_SUFFIX)


def rules_file(folder: Path) -> Path | None:
    return next(iter(_called(folder, RULES_FILE)), None)


def rulebook_file(folder: Path) -> Path | None:
    return next(iter(_called(folder, RULEBOOK_FILE)), None)


def rulebook_beside(card_file: Path) -> Path | None:
    """A file can be read in a folder that cannot be listed."""
    with suppress(InputError):
        return rulebook_file(card_file.parent)
    return None


def python_beside(rulebook: Path) -> Path | None:
    """Only a file named as a rulebook has one."""
    is_rulebook = rulebook.name.lower() == RULEBOOK_FILE
    return next(iter(_called(rulebook.parent, PYTHON_FILE)), None) if is_rulebook else None


def _deck_folder_entries(folder: Path) -> list[Path]:
    folders = filter(is_folder, _called(folder, DECKS_FOLDER))
    return [path for decks in folders for path in _entries(decks)]


def _is_deck(path: Path) -> bool:
    return path.suffix.lower() in DECK_SUFFIXES and is_file(path)


def deck_files(folder: Path) -> dict[str, Path]:
    """The pool's deck files by deck name, in order of name."""
    paths = [path for path in _deck_folder_entries(folder) if _is_deck(path)]
    if len(paths) > MAX_POOL_DECKS:
        message = f"{len(paths):,} decks are over the limit of {MAX_POOL_DECKS}. Move some out."
        raise refusal("limit", message, str(paths[0].parent))
    files: dict[str, Path] = {}
    for path in sorted(paths, key=lambda path: path.stem):
        if (first := files.setdefault(path.stem, path)) != path:
            message = f"{quoted(first.name)} is a deck of the same name. Rename or remove one."
            raise refusal("duplicate-deck", message, str(path))
    return files


def unread_file_warnings(folder: Path) -> list[Problem]:
    """Warnings for files that look meant for the pool, but are not read."""
    advice = {
        path: _DECK_ADVICE
        if is_file(path) or is_folder(path)
        else "It is a link that leads to nothing."
        for path in _deck_folder_entries(folder)
        if not _is_deck(path)
    }
    for path in _called(folder, "rule.toml", "rules.txt", f"{RULES_FILE}.txt"):
        advice[path] = f"Rule options go in {RULES_FILE}."
    for path in _called(folder, "games.toml", "rulebook.toml", f"{RULEBOOK_FILE}.txt"):
        advice[path] = f"A rulebook is named {RULEBOOK_FILE}."
    for path in _called(folder, "rules.py", f"{PYTHON_FILE}.txt") if rulebook_file(folder) else ():
        advice[path] = f"Rules in Python go in {PYTHON_FILE}."
    return [
        Problem("unread-file", f"This is not read. {text}", "warning", str(path))
        for path, text in advice.items()
    ]
