"""Getting a user's file into memory as bytes, text and lines, within the limits."""

import sys
from pathlib import Path

from charset_normalizer import CharsetMatch, from_bytes

from decklab.errors import InputError, Problem
from decklab.model.limits import MAX_FILE_BYTES, MAX_LINES
from decklab.model.spelling import with_line_feeds

STANDARD_INPUT = "<stdin>"

_USUAL = ["utf_8", "cp1252"]
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
# Lets through the oddest names, but not a wide encoding's zero bytes read as characters.
_MOST_MESS = 3.0
_SAVE_AS_TEXT = 'Save it as UTF-8 text (in a spreadsheet, "CSV UTF-8"), XLSX or ODS.'


def refusal(code: str, message: str, file: str | None, line: int | None = None) -> InputError:
    """The error for a fault after which nothing more of the file can be read."""
    return InputError(Problem(code, message, file=file, line=line))


def too_large(what: str, file: str) -> InputError:
    limit = f"{MAX_FILE_BYTES // 2**20} MB"
    return refusal("limit", f"{what} is over the limit of {limit}. Remove what is not cards.", file)


def is_file(path: Path) -> bool:
    """Whether there is something to read at `path`. A pipe counts; an impossible name does not."""
    try:
        return path.exists() and not path.is_dir()
    except OSError:
        return False


def is_folder(path: Path) -> bool:
    try:
        return path.is_dir()
    except OSError:
        return False


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise refusal("unreadable-file", f"Cannot read it: {reason}.", str(path)) from None
    return _within_limit(data, str(path))


def read_standard_input() -> bytes:
    # A notebook's standard input is text only, and a service may have none.
    stream = getattr(sys.stdin, "buffer", sys.stdin)
    data = stream.read(MAX_FILE_BYTES + 1) if stream else b""
    return _within_limit(data.encode() if isinstance(data, str) else data, STANDARD_INPUT)


def _within_limit(data: bytes, file: str) -> bytes:
    if len(data) > MAX_FILE_BYTES:
        raise too_large("The file", file)
    return data


def decode(data: bytes, file: str) -> str:
    """The file's text, with every kind of line end made a line feed."""
    # Old DOS programs end a file with Ctrl-Z.
    return with_line_feeds(str(_reading(data, file)).lstrip("\ufeff").removesuffix("\x1a"))


def encoding_of(data: bytes, file: str) -> str:
    return _reading(data, file).encoding


def _reading(data: bytes, file: str) -> CharsetMatch:
    readings = from_bytes(data, cp_isolation=_USUAL + _WIDE, threshold=_MOST_MESS)
    # Readings are ranked by their likeness to prose, which says little of a short list of names.
    best = min(readings, key=lambda at: [at.encoding != usual for usual in _USUAL], default=None)
    if best is None or "\0" in str(best):
        raise refusal("bad-encoding", f"This is not a text file. {_SAVE_AS_TEXT}", file)
    return best


def split_lines(text: str, file: str) -> list[str]:
    if text.count("\n") > MAX_LINES:
        raise refusal("limit", f"The file is over the limit of {MAX_LINES:,} lines.", file)
    return text.split("\n")
