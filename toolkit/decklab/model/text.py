"""Comparing the names people type, and keeping them harmless wherever they are shown."""

import re
import unicodedata
from collections.abc import Iterable

_SIMILAR_ENOUGH = 0.6
_LONGEST_COMPARED = 60
_LONGEST_QUOTED = 80
_LONGEST_STEM_BYTES = 120

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‘’‚‛ʼ′`´", "'") | dict.fromkeys("“”„‟″«»", '"') | dict.fromkeys("‐‑‒–—―−", "-")
)
_INVISIBLE = re.compile("[\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufeff]")
# Only the accents of European scripts: in Japanese or Hindi a mark makes another letter.
_ACCENTS = re.compile("[\u0300-\u036f]")
_UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)
# Apostrophes count as part of a formula's start, so that a guard can be told from a name's own.
_FORMULA = re.compile(r"'*[\t\r]|['\s]*[=+\-@]")
_HARMLESS = re.compile(r"-|[+-][0-9]+([.,][0-9]+)?")


def one_line(text: str) -> str:
    """The text with every run of spaces and line breaks made one space."""
    return " ".join(text.split())


def fold_case(text: str) -> str:
    """A key that ignores letter case, spacing and the style of quotes, but not accents."""
    if text.isascii():
        return one_line(text.lower().replace("`", "'"))
    plain = _INVISIBLE.sub("", text).translate(_TYPOGRAPHY)
    return one_line(unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", plain).casefold()))


def fold(text: str) -> str:
    """A key that ignores letter case, accents, spacing and the style of quotes and dashes."""
    key = fold_case(text)
    return key if key.isascii() else one_line(_ACCENTS.sub("", key))


def nearest(word: str, candidates: Iterable[str]) -> str | None:
    """The candidate that `word` is most likely a misspelling of, if any is close."""
    import difflib

    spellings: dict[str, str] = {}
    for candidate in candidates:
        spellings.setdefault(fold(candidate)[:_LONGEST_COMPARED], candidate)
    key = fold(word)[:_LONGEST_COMPARED]
    close = difflib.get_close_matches(key, spellings, n=1, cutoff=_SIMILAR_ENOUGH)
    return spellings[close[0]] if close else None


def did_you_mean(suggestion: str | None) -> str:
    """A sentence to append to a message, or nothing."""
    return f" Did you mean {quoted(suggestion)}?" if suggestion else ""


def printable(text: str) -> str:
    """The text with control, escape and direction-changing characters spelled out."""
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def shortened(text: str) -> str:
    """The text made printable and cut to a length that fits in a message."""
    return printable(text if len(text) <= _LONGEST_QUOTED else text[:_LONGEST_QUOTED] + "...")


def quoted(text: str) -> str:
    """A user's value as a message shows it."""
    return f'"{shortened(text)}"'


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
