"""The texts of `--rule NAME=VALUE` and `--set CARD.STAT=VALUE`."""

import re
import tomllib
from collections.abc import Iterable

from decklab.errors import InputError, Problem
from decklab.model.escaping import quoted
from decklab.model.rules import UNSET

_BARE_WORDS = {UNSET: None, "true": True, "false": False}
_RULE = re.compile(r"\s*(?P<key>[^=\s][^=]*)=\s*(?P<value>\S.*)", re.DOTALL)
# The key ends at the first "=" after a dot and a word: names and values may both hold "=".
_CHANGE = re.compile(r"(?P<key>.+?\. *[^\W\d][\w ]*)=(?P<value>.*)", re.DOTALL)
_INTEGER = re.compile(r"[+-]?(0|[1-9][0-9]{0,17})")


def parse_assignments(texts: Iterable[str]) -> dict[str, object]:
    """The values of repeated `--rule NAME=VALUE`. The last of one name counts."""
    advice = "does not set a rule option. Write NAME=VALUE."
    pairs = _split(texts, _RULE, "bad-option", advice)
    return {name: _toml_value(value) for name, value in pairs}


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
    pairs = _split(texts, _CHANGE, "bad-change", "does not change a card. Write CARD.STAT=VALUE.")
    return {key: int(value) if _INTEGER.fullmatch(value) else value for key, value in pairs}


def _split(
    texts: Iterable[str], form: re.Pattern[str], code: str, advice: str
) -> list[tuple[str, str]]:
    """The key and value of each text. Raises InputError for all that are not of the form."""
    matches = [(text, form.fullmatch(text)) for text in texts]
    if misfits := [text for text, found in matches if not found]:
        raise InputError(*(Problem(code, f"{quoted(text)} {advice}") for text in misfits))
    return [(found["key"].strip(), found["value"].strip()) for _, found in matches if found]
