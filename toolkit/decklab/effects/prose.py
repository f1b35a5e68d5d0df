"""Telling texts in the language, with a slip or without, from prose."""

import re
from collections.abc import Sequence

from decklab.effects.names import Names
from decklab.effects.parser import parse_effect
from decklab.effects.scanner import EffectError

_SUGGESTION = re.compile(r'(?:Did you mean|Here that is called) "([^"]+)"')
_WORD = re.compile(r"\w+")


def is_prose(texts: Sequence[str], names: Names) -> bool:
    """Unless all are in the language, or most are and one has a trigger: "Guard" may be prose."""
    written = [text for text in texts if _is_written(text, names)]
    has_trigger = any(":" in text for text in written)
    return len(written) < len(texts) and not (has_trigger and 2 * len(written) > len(texts))


def slip_in(text: str, names: Names) -> str:
    """What is wrong with a text that begins as an ability does, or "" for any other."""
    trigger, colon, _ = text.partition(":")
    error = _error_in(text, names) if colon and not _error_in(f"{trigger}: draw 1", names) else None
    return str(error or "")


def _is_written(text: str, names: Names) -> bool:
    """Whether it parses, or would with the one word that its error suggests."""
    if not (error := _error_in(text, names)):
        return True
    meant, at = _SUGGESTION.search(str(error)), error.position - 1
    return bool(meant and not _error_in(text[:at] + _WORD.sub(meant[1], text[at:], 1), names))


def _error_in(text: str, names: Names) -> EffectError | None:
    try:
        parse_effect(text, names)
    except EffectError as error:
        return error
    return None
