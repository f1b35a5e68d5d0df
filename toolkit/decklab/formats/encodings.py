"""Bytes as text. A file that is not Unicode does not say what it is, so chardet guesses."""

import re
from codecs import BOM_UTF8
from contextlib import suppress
from functools import lru_cache

from decklab.errors import Problem
from decklab.formats.files import refusal
from decklab.model.escaping import quoted
from decklab.model.limits import MAX_FILE_BYTES
from decklab.model.spelling import with_line_feeds

_UNICODE = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be"
# What Excel saves as plain "CSV".
_CODE_PAGES = {
    "cp1252": "Western European (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp932": "Japanese (Shift JIS)",
}
# An accent or two fit several code pages about as well, and are nearly always Western.
_HANDICAPS = {"cp1250": 0.008, "cp1251": 0.012}
_FOREIGN_WORD = re.compile(r"\w{0,20}[^\x00-\x7f][\w\x80-\U0010ffff]*")


@lru_cache(2)
def encoding_of(data: bytes, letters: str = "") -> str:
    """`letters` are some that the file is likely to hold, as a deck does those of its pool."""
    # Loading chardet's models takes longer than the rest of `validate`.
    if b"\0" not in data and data.decode(errors="replace").encode() == data:
        return "utf-8-sig" if data.startswith(BOM_UTF8) else "utf-8"
    import chardet

    pages = [page for page in _CODE_PAGES if letters.encode(page, "ignore").decode(page) == letters]
    guesses = chardet.detect_all(
        data,
        ignore_threshold=True,
        max_bytes=MAX_FILE_BYTES,
        compat_names=False,
        include_encodings=[*_UNICODE.split(), *(pages or _CODE_PAGES)],
        no_match_encoding=None,
    )
    best = max(guesses, key=lambda at: at["confidence"] - _HANDICAPS.get(at["encoding"] or "", 0))
    return (best["encoding"] or "utf-8").replace("ascii", "utf-8")


def decode(data: bytes, file: str, letters: str = "") -> str:
    """The file's text, with every kind of line end made a line feed."""
    with suppress(UnicodeDecodeError):
        if "\0" not in (text := data.decode(encoding_of(data, letters))):
            # Old DOS programs end a file with Ctrl-Z.
            return with_line_feeds(text.lstrip("\ufeff").removesuffix("\x1a"))
    advice = 'Save it as UTF-8 text (in a spreadsheet, "CSV UTF-8"), XLSX or ODS.'
    raise refusal("bad-encoding", f"This is not a text file. {advice}", file)


def encoding_notes(data: bytes, file: str, letters: str = "") -> list[Problem]:
    """A note on a guessed encoding, with a word by which its author can judge the guess."""
    page, text = _CODE_PAGES.get(encoding_of(data, letters)), decode(data, file, letters)
    if not page or not (word := _FOREIGN_WORD.search(text)):
        return []
    message = (
        f"The file is not Unicode, and is read as {page}. If {quoted(word[0])} is not what you "
        'typed, save it as UTF-8 (in a spreadsheet, "CSV UTF-8").'
    )
    return [Problem("encoding", message, "note", file, text.count("\n", 0, word.start()) + 1)]
