"""Checking the values of a game's rule options, wherever they were typed."""

from collections.abc import Mapping
from numbers import Integral

from decklab.errors import InputError, Problem
from decklab.model.escaping import quoted, shortened
from decklab.model.schema import Option, Rules, RuleValue, Schema
from decklab.model.spelling import did_you_mean, fold, nearest

UNSET = "none"


def default_rules(schema: Schema) -> dict[str, RuleValue]:
    return {option.name: option.default for option in schema.options}


def checked_rules(schema: Schema, rules: Rules, overrides: Mapping[str, object]) -> Rules:
    """`rules` with the overrides applied. Raises InputError for all that cannot be."""
    values, problems = read_options(schema, overrides)
    if problems:
        raise InputError(*problems.values())
    return {**rules, **values}


def read_options(
    schema: Schema, overrides: Mapping[str, object]
) -> tuple[dict[str, RuleValue], dict[str, Problem]]:
    """The sound values, and the problem with each of the others, by option."""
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
