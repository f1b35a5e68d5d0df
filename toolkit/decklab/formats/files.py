"""Getting a user's file into memory as bytes and lines, within the limits."""

import sys
from pathlib import Path

from decklab.errors import InputError, Problem
from decklab.model.limits import MAX_FILE_BYTES, MAX_LINES

STANDARD_INPUT = "<stdin>"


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


def split_lines(text: str, file: str) -> list[str]:
    if text.count("\n") > MAX_LINES:
        raise refusal("limit", f"The file is over the limit of {MAX_LINES:,} lines.", file)
    return text.split("\n")
