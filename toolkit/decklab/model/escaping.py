"""Keeping users' text harmless in messages, file names and spreadsheet cells."""

import re
import unicodedata
from collections.abc import Sequence

_MOST_LISTED = 5
_LONGEST_QUOTED = 80
_LONGEST_STEM_BYTES = 120

_UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)
# Apostrophes count as part of a formula's start, so that a guard can be told from a name's own.
_FORMULA = re.compile(r"'*[\t\r]|['\s]*[=+\-@]")
_HARMLESS = re.compile(r"-|[+-][0-9]+([.,][0-9]+)?")


def printable(text: str) -> str:
    """The text with control, escape and direction-changing characters spelled out."""
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def shortened(text: str) -> str:
    """The text made printable and cut to a length that fits in a message."""
    return printable(text if len(text) <= _LONGEST_QUOTED else text[:_LONGEST_QUOTED] + "...")


def quoted(text: str) -> str:
    """A user's value as a message shows it."""
    return f'"{shortened(text)}"'


def some_of(texts: Sequence[str]) -> str:
    """The first few of a user's values, and how many more there are."""
    more = len(texts) - _MOST_LISTED
    return ", ".join(map(quoted, texts[:_MOST_LISTED])) + f" and {more:,} more" * (more > 0)


def file_stem(name: str) -> str:
    """A file name for a card or deck, without suffix, that is safe on every system."""
    kept = "".join(
        character if unicodedata.category(character)[0] in "LMN" or character in "-_." else " "
        for character in unicodedata.normalize("NFC", name)
    )
    words = (word.strip("-.") for word in re.sub(r"\.{2,}", ".", kept).split())
    stem = "-".join(word for word in words if word)
    stem = stem.encode()[:_LONGEST_STEM_BYTES].decode(errors="ignore").rstrip("-.")
    if _WINDOWS_DEVICE.fullmatch(stem.partition(".")[0]):
        return f"_{stem}"
    return stem or "unnamed"


def spreadsheet_text(text: str) -> str:
    """The text as a CSV cell that a spreadsheet will show, and not run as a formula."""
    return f"'{text}" if _FORMULA.match(text) and not _HARMLESS.fullmatch(text) else text


def unguarded(cell: str) -> str:
    """Undo `spreadsheet_text`."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell
