"""The texts of `--rule NAME=VALUE` and `--set CARD.STAT=VALUE`."""

import re
import tomllib
from collections.abc import Iterable

from decklab.errors import InputError, Problem
from decklab.model.escaping import quoted
from decklab.model.rules import UNSET

_BARE_WORDS = {UNSET: None, "true": True, "false": False}
# The key ends at the first "=" after a dot and a word: names and values may both hold "=".
_CHANGE = re.compile(r"(?P<key>.+?\. *[^\W\d][\w ]*)=(?P<value>.*)", re.DOTALL)
_INTEGER = re.compile(r"[+-]?(0|[1-9][0-9]{0,17})")


def parse_assignments(texts: Iterable[str]) -> dict[str, object]:
    """The values of repeated `--rule NAME=VALUE`. The last of one name counts."""
    values: dict[str, object] = {}
    problems: list[Problem] = []
    for text in texts:
        name, _, value = (part.strip() for part in text.partition("="))
        if name and value:
            values[name] = _toml_value(value)
        else:
            message = f"{quoted(text)} does not set a rule option. Write NAME=VALUE."
            problems.append(Problem("bad-option", message))
    if problems:
        raise InputError(*problems)
    return values


def _toml_value(text: str) -> object:
    if text.lower() in _BARE_WORDS:
        return _BARE_WORDS[text.lower()]
    if "\n" in text:
        return text
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return text


def parse_changes(texts: Iterable[str]) -> dict[str, int | str]:
    """The values of repeated `--set CARD.STAT=VALUE`. The last of one key counts."""
    changes: dict[str, int | str] = {}
    problems: list[Problem] = []
    for text in texts:
        if found := _CHANGE.fullmatch(text):
            value = found["value"].strip()
            changes[found["key"].strip()] = int(value) if _INTEGER.fullmatch(value) else value
        else:
            message = f"{quoted(text)} does not change a card. Write CARD.STAT=VALUE."
            problems.append(Problem("bad-change", message))
    if problems:
        raise InputError(*problems)
    return changes
