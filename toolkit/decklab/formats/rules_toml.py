"""Reading a pool's `rules.toml`."""

from dataclasses import replace
from pathlib import Path

from decklab.errors import InputError
from decklab.formats.encodings import decode
from decklab.formats.files import read_bytes
from decklab.formats.toml_text import KeyLines, check_size, parse_toml
from decklab.model.limits import MAX_RULE_LENGTH
from decklab.model.rules import checked_rules, default_rules
from decklab.model.schema import Rules, Schema

_ADVICE = 'Write each option once, as name = 7, name = true or name = "word".'


def read_settings(path: Path) -> str:
    """The text of a `rules.toml` or a `game.toml`."""
    data = read_bytes(path)
    check_size(len(data), str(path))
    return decode(data, str(path))


def read_rules(path: Path, schema: Schema) -> Rules:
    """The game's default rules with those of a `rules.toml` applied."""
    file, text = str(path), read_settings(path)
    overrides = parse_toml(text, file, MAX_RULE_LENGTH, _ADVICE)
    try:
        return checked_rules(schema, default_rules(schema), overrides)
    except InputError as error:
        lines = KeyLines(text)
        located = (
            replace(at, file=file, line=lines.of(at.option)) if at.option is not None else at
            for at in error.problems
        )
        raise InputError(*located) from None
