"""Rule options from `rules.toml` and the command line, and what-if changes from the latter."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from numbers import Integral
from pathlib import Path

from decklab.errors import InputError, Problem
from decklab.formats.files import decode, read_bytes, refusal
from decklab.model.limits import MAX_RULE_LENGTH, MAX_RULES_BYTES
from decklab.model.schema import Option, Rules, RuleValue, Schema
from decklab.model.text import did_you_mean, fold, nearest, quoted, shortened

UNSET = "none"

_BARE_WORDS = {UNSET: None, "true": True, "false": False}
# The key ends at the first "=" after a dot and a word: names and values may both hold "=".
_CHANGE = re.compile(r"(?P<key>.+?\. *[^\W\d][\w ]*)=(?P<value>.*)", re.DOTALL)
_INTEGER = re.compile(r"[+-]?(0|[1-9][0-9]{0,17})")
_TOML_KEY = re.compile(r"""[\s\["']*([\w-]+)""")
_TOML_LINE = re.compile(r"at line (\d+)")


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


def default_rules(schema: Schema) -> dict[str, RuleValue]:
    return {option.name: option.default for option in schema.options}


def checked_rules(schema: Schema, rules: Rules, overrides: Mapping[str, object]) -> Rules:
    """`rules` with the overrides applied. Raises InputError for all that cannot be."""
    values, problems = _check(schema, overrides)
    if problems:
        raise InputError(*problems.values())
    return {**rules, **values}


def read_rules(path: Path, schema: Schema) -> Rules:
    """The game's default rules with those of a `rules.toml` applied."""
    file = str(path)
    lines = _rule_lines(path)
    try:
        overrides = tomllib.loads("\n".join(lines))
    except (ValueError, RecursionError) as error:
        found = _TOML_LINE.search(str(error))
        number = int(found[1]) if found else len(lines)
        message = (
            f"{quoted(lines[number - 1])} is not valid TOML: {shortened(str(error))}. Write each "
            'option once, as name = 7, name = true or name = "word".'
        )
        raise refusal("bad-toml", message, file, number) from None
    values, problems = _check(schema, overrides)
    if problems:
        keys = {found[1]: n for n, line in enumerate(lines, 1) if (found := _TOML_KEY.match(line))}
        raise InputError(*(replace(p, file=file, line=keys.get(k)) for k, p in problems.items()))
    return default_rules(schema) | values


def _rule_lines(path: Path) -> list[str]:
    # tomllib's time and memory grow with the square of a dotted key's length.
    data, file = read_bytes(path), str(path)
    if len(data) > MAX_RULES_BYTES:
        raise refusal("limit", f"The file is over the limit of {MAX_RULES_BYTES // 1024} KB.", file)
    lines = decode(data, file).rstrip().split("\n")
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_RULE_LENGTH and not line.lstrip().startswith("#"):
            message = f"The line is over the limit of {MAX_RULE_LENGTH:,} characters."
            raise refusal("limit", message, file, number)
    return lines


def _check(
    schema: Schema, overrides: Mapping[str, object]
) -> tuple[dict[str, RuleValue], dict[str, Problem]]:
    options = {option.name: option for option in schema.options}
    values: dict[str, RuleValue] = {}
    problems: dict[str, Problem] = {}
    for name, value in overrides.items():
        if name not in options:
            problems[name] = _unknown_option(str(name), value, schema)
            continue
        try:
            values[name] = _rule_value(options[name], value)
        except ValueError as error:
            message = f"{name} cannot be {_shown(value)}. Write {error}."
            problems[name] = Problem("bad-option", message)
    return values, problems


def _unknown_option(name: str, value: object, schema: Schema) -> Problem:
    names = [option.name for option in schema.options]
    hint = did_you_mean(nearest(name, names)) or f" Its options are {', '.join(names)}."
    if isinstance(value, dict):
        hint = " Write options at the top of the file, under no [heading]."
    return Problem("unknown-option", f"{quoted(name)} is not an option of {schema.title}.{hint}")


def _rule_value(option: Option, value: object) -> RuleValue:
    """The value in the option's own type. Raises ValueError saying what it could have been."""
    word = UNSET if value is None else fold(value) if isinstance(value, str) else None
    if option.words:
        if word in option.words:
            return word
        raise ValueError(" or ".join(f'"{each}"' for each in option.words))
    if option.span is None:
        if isinstance(value, bool):
            return value
        raise ValueError("true or false, without quotes")
    low, high = option.span
    if word == UNSET and option.default is None:
        return None
    if isinstance(value, Integral) and not isinstance(value, bool) and low <= int(value) <= high:
        return int(value)
    unset = f', or "{UNSET}"' if option.default is None else ""
    raise ValueError(f"a whole number from {low:,} to {high:,}{unset}")


def _shown(value: object) -> str:
    if isinstance(value, str):
        return quoted(value)
    if isinstance(value, bool | None):
        return str(value).lower()
    try:
        return shortened(str(value))
    except ValueError:  # Python will not print an integer of thousands of digits.
        return "so long a number"
