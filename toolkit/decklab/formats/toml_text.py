"""TOML text as tables, and the line on which each key stands."""

import json
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from decklab.formats.files import refusal
from decklab.model.escaping import quoted, shortened
from decklab.model.limits import MAX_RULES_BYTES
from decklab.model.rules import option_key

Keys = tuple[str, ...]

_AT_LINE = re.compile(r"at line (\d+)")
# Strings and comments are taken whole, so that the brackets and line ends left are TOML's own.
_QUOTED = r"""(?:"{3}(?:\\.|[^\\])*?"{3,5}|"(?:\\.|[^"\\])*"|'{3}.*?'{3,5}|'[^']*')"""
_PIECE = re.compile(rf"{_QUOTED}|#[^\n]*|[][{{}}\n]", re.DOTALL)
_COMMA = r"(?:\s|#[^\n]*\n)*,[ \t]*"
_STRING = re.compile(rf"(?P<string>{_QUOTED})(?P<comma>{_COMMA})?|#[^\n]*", re.DOTALL)


def check_size(size: int, file: str) -> None:
    if size > MAX_RULES_BYTES:
        raise refusal("limit", f"The file is over the limit of {MAX_RULES_BYTES // 1024} KB.", file)


def parse_toml(text: str, file: str, longest_line: int, advice: str) -> dict[str, Any]:
    """Raises InputError, with `advice` if the text is not TOML."""
    lines = text.rstrip().split("\n")
    # tomllib's time and memory grow with the square of a dotted key's length.
    for number, line in enumerate(lines, 1):
        if len(line) > longest_line and not line.lstrip().startswith("#"):
            message = f"The line is over the limit of {longest_line:,} characters."
            raise refusal("limit", message, file, number)
    try:
        return tomllib.loads(text.rstrip())
    except (ValueError, RecursionError) as error:
        found = _AT_LINE.search(str(error))
        number = int(found[1]) if found else len(lines)
        message = f"{quoted(lines[number - 1])} is not valid TOML: {shortened(str(error))}."
        raise refusal("bad-toml", f"{message} {advice}", file, number) from None


class KeyLines:
    """Where each key and table of some valid TOML is first written.

    A text in a list is found as if it were a key of that list.
    """

    def __init__(self, text: str) -> None:
        self._lines: dict[str, int] = {}
        table: Keys = ()
        for number, statement in statements_of(text):
            paths = list(_paths(tomllib.loads(statement)))
            if statement.lstrip().startswith("["):
                table = paths[-1]
            else:
                paths = [table + path for path in paths]
            for path in paths:
                self._lines.setdefault(option_key(".".join(path)), number)
            for found in _STRING.finditer(statement) if "\n" in statement.strip() else ():
                if found["string"]:
                    line = number + statement.count("\n", 0, found.start())
                    self._lines.setdefault(option_key(".".join((*paths[-1], _value(found)))), line)

    def of(self, path: str) -> int | None:
        """The line of a dotted path, or else of the nearest table that would hold it."""
        path = option_key(path)
        while path and path not in self._lines:
            path = path.rpartition(".")[0]
        return self._lines.get(path)


def toml_string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def with_strings(text: str, path: str, new: Callable[[str], str | None]) -> str:
    """The text with other strings under one key, and its comments. None takes a string out."""
    line, statements = KeyLines(text).of(path), []

    def replaced(found: re.Match[str]) -> str:
        if not found["string"] or (value := new(old := _value(found))) == old:
            return found[0]
        is_in_list = not found.string[: found.start()].rstrip(" \t").endswith("=")
        if value is None and is_in_list:
            return ""
        return ("[]" if value is None else toml_string(value)) + (found["comma"] or "")

    for number, statement in statements_of(text):
        statements.append(_STRING.sub(replaced, statement) if number == line else statement)
    return "".join(statements)[:-1]


def _value(found: re.Match[str]) -> str:
    return str(tomllib.loads(f"text = {found['string']}")["text"])


def statements_of(text: str) -> Iterator[tuple[int, str]]:
    text, start, number, depth = text + "\n", 0, 1, 0
    for piece in _PIECE.finditer(text):
        depth += (piece[0] in "[{") - (piece[0] in "]}")
        if piece[0] == "\n" and not depth:
            yield number, text[start : piece.end()]
            start, number = piece.end(), number + text.count("\n", start, piece.end())


def _paths(table: Mapping[str, object], above: Keys = ()) -> Iterator[Keys]:
    for key, value in table.items():
        yield (*above, key)
        if isinstance(value, dict) and len(above) < 8:  # No key of ours lies deeper.
            yield from _paths(value, (*above, key))
