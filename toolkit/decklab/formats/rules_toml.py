"""Reading a pool's `rules.toml`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from decklab.errors import InputError, Problem
from decklab.formats.balance_table import parted, read_balance, with_hint
from decklab.formats.encodings import decode
from decklab.formats.files import read_bytes
from decklab.formats.toml_text import KeyLines, check_size, parse_toml
from decklab.model.balance import Balance
from decklab.model.limits import MAX_RULE_LENGTH
from decklab.model.pool import Pool
from decklab.model.rules import checked_rules, default_rules
from decklab.model.schema import Rules, Schema

_ADVICE = 'Write each option once, as name = 7, name = true or name = "word".'


def read_settings(path: Path) -> str:
    """The text of a `rules.toml`, a `game.toml` or a `game.py`."""
    data = read_bytes(path)
    check_size(len(data), str(path))
    return decode(data, str(path))


def read_rules(path: Path, schema: Schema) -> Rules:
    """The game's default rules with those of a `rules.toml` applied."""
    overrides, _ = parted(_settings(path), schema)
    try:
        return checked_rules(schema, default_rules(schema), overrides)
    except InputError as error:
        raise InputError(*placed_in(path, list(map(with_hint, error.problems)))) from None


def balance_in(path: Path, pool: Pool) -> Balance:
    """The `[balance]` table of a `rules.toml`, which names the cards of a pool."""
    _, table = parted(_settings(path), pool.schema)
    try:
        return read_balance(table, pool)
    except InputError as error:
        raise InputError(*placed_in(path, error.problems)) from None


def _settings(path: Path) -> dict[str, Any]:
    return parse_toml(read_settings(path), str(path), MAX_RULE_LENGTH, _ADVICE)


def placed_in(path: Path, problems: Sequence[Problem]) -> list[Problem]:
    """Those with an option get its line of the file."""
    lines = KeyLines(read_settings(path))
    return [
        at if at.option is None else replace(at, file=str(path), line=lines.of(at.option))
        for at in problems
    ]
