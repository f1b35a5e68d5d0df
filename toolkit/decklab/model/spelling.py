"""Comparing the names people type, whatever their case, accents and spacing."""

import re
import unicodedata
from collections.abc import Iterable

from decklab.model.escaping import quoted

_SIMILAR_ENOUGH = 0.6
_LONGEST_COMPARED = 60

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‘’‚‛ʼ′`´", "'") | dict.fromkeys("“”„‟″«»", '"') | dict.fromkeys("‐‑‒–—―−", "-")
)
_INVISIBLE = re.compile("[\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufeff]")
# Only the accents of European scripts: in Japanese or Hindi a mark makes another letter.
_ACCENTS = re.compile("[\u0300-\u036f]")


def one_line(text: str) -> str:
    """The text with every run of spaces and line breaks made one space."""
    return " ".join(text.split())


def with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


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


def nearest(word: str, candidates: Iterable[str], likeness: float = _SIMILAR_ENOUGH) -> str | None:
    """The candidate that `word` is most likely a misspelling of, if any is close."""
    import difflib

    spellings: dict[str, str] = {}
    for candidate in candidates:
        spellings.setdefault(fold(candidate)[:_LONGEST_COMPARED], candidate)
    key = fold(word)[:_LONGEST_COMPARED]
    close = difflib.get_close_matches(key, spellings, n=1, cutoff=likeness)
    return spellings[close[0]] if close else None


def did_you_mean(suggestion: str | None) -> str:
    """A sentence to append to a message, or nothing."""
    return f" Did you mean {quoted(suggestion)}?" if suggestion else ""
