"""Getting a user's file into memory as bytes, text and lines, within the limits."""

import json
import re
import sys
from pathlib import Path

from decklab.errors import InputError, Problem
from decklab.model.limits import MAX_FILE_BYTES, MAX_LINES
from decklab.model.spelling import with_line_feeds

STANDARD_INPUT = "<stdin>"

_LINE_END = re.compile(rb"\r\n?|\n")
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
    encoding = _encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        bad = error.object[error.start : error.end].hex(" ")
        message = f"The bytes {bad} are not {encoding} text like the rest. {_SAVE_AS_TEXT}"
        line = len(_LINE_END.findall(error.object, 0, error.start)) + 1
        raise refusal("bad-encoding", message, file, line) from None
    if "\0" in text:
        raise refusal("bad-encoding", f"This is not a text file. {_SAVE_AS_TEXT}", file)
    # Old DOS programs end a file with Ctrl-Z.
    return with_line_feeds(text.lstrip("\ufeff").removesuffix("\x1a"))


def split_lines(text: str, file: str) -> list[str]:
    if text.count("\n") > MAX_LINES:
        raise refusal("limit", f"The file is over the limit of {MAX_LINES:,} lines.", file)
    return text.split("\n")


def _encoding_of(data: bytes) -> str:
    # This tells the Unicode encodings apart, by byte-order mark or else by their zero bytes.
    # Detectors will not do. charset-normalizer takes a short UTF-8 "Pokémon™" for Windows-1252.
    # chardet does the same to UTF-8 with one stray byte, and takes "BMX Bandit x3" for a picture.
    if (encoding := json.detect_encoding(data)) != "utf-8":
        return encoding.removesuffix("-sig")
    # UTF-8 with a stray byte must fail as UTF-8: as Windows-1252 its accents would be garbled.
    valid = data.decode("utf-8", errors="ignore")
    stray_bytes = len(data) - len(valid.encode())
    accented = len(valid) - len(valid.encode("ascii", errors="ignore"))
    return "utf-8" if stray_bytes <= accented else "windows-1252"
