"""Checking the values of a game's rule options, wherever they were typed."""

import json
from collections.abc import Mapping
from math import isclose
from numbers import Integral, Real

from decklab.errors import InputError, Problem
from decklab.model.escaping import quoted, shortened
from decklab.model.limits import MAX_PACK_SIZE
from decklab.model.schema import Option, PackSlots, Rules, RuleValue, Schema
from decklab.model.spelling import did_you_mean, fold, nearest

UNSET = "none"
_PACK_EXAMPLE = "{common = 10, uncommon = 3, rare = 1}"
_ROUNDING = 0.011  # So that three thirds may be written as 0.33.


def default_rules(schema: Schema) -> dict[str, RuleValue]:
    return {option.name: option.default for option in schema.options}


def rule_text(value: RuleValue) -> str:
    """As TOML, which writes booleans, numbers and plain strings as JSON does."""
    if isinstance(value, PackSlots):
        slots = (f"{_toml_key(rarity)} = {count}" for rarity, count in value.items())
        return f"{{{', '.join(slots)}}}"
    return UNSET if value is None else json.dumps(value, ensure_ascii=False)


def _toml_key(text: str) -> str:
    return text if text.isascii() and text.isalnum() else json.dumps(text, ensure_ascii=False)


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
            values[name] = _rule_value(options[name], value, schema)
        except ValueError as error:
            problems[name] = Problem("bad-option", bad_value(name, value, error))
    return values, problems


def bad_value(name: str, value: object, error: ValueError) -> str:
    """The error says what to write, and may add a sentence."""
    wanted, *hint = error.args
    return f"{shortened(name)} cannot be {_shown(value)}. Write {wanted}.{''.join(hint)}"


def _unknown_option(name: str, value: object, schema: Schema) -> Problem:
    names = [option.name for option in schema.options]
    hint = did_you_mean(nearest(name, names)) or f" Its options are {', '.join(names)}."
    if isinstance(value, dict):
        hint = " Write options at the top of the file, under no [heading]."
    return Problem("unknown-option", f"{quoted(name)} is not an option of {schema.title}.{hint}")


def _rule_value(option: Option, value: object, schema: Schema) -> RuleValue:
    """The value in the option's own type. Raises ValueError saying what it could have been."""
    word = UNSET if value is None else fold(value) if isinstance(value, str) else None
    if option.is_pack:
        return None if word == UNSET else _pack_slots(value, schema)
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


def _pack_slots(value: object, schema: Schema) -> PackSlots:
    if not isinstance(value, Mapping):
        raise ValueError(f"how many cards of each rarity a pack holds, as in {_PACK_EXAMPLE}")
    if strays := [option.name for option in schema.options if option.name in value]:
        raise ValueError(f"{strays[0]} above the [pack] heading, or it is taken for a rarity")
    slots = PackSlots()
    for rarity, count in value.items():
        if isinstance(count, bool) or not isinstance(count, Real):
            raise ValueError(f"a number for {quoted(str(rarity))}, as in {_PACK_EXAMPLE}")
        if not 0 <= count <= MAX_PACK_SIZE:  # type: ignore[operator]
            raise ValueError(f"a number from 0 to {MAX_PACK_SIZE} for {quoted(str(rarity))}")
        if fold(str(rarity)) in map(fold, slots):
            raise ValueError(f"{quoted(str(rarity))} only once")
        slots[str(rarity)] = int(count) if isinstance(count, Integral) else float(count)
    size = sum(slots.values())
    if not (isclose(size, round(size), abs_tol=_ROUNDING) and 1 <= round(size) <= MAX_PACK_SIZE):
        raise ValueError(
            f"counts that add up to a whole number from 1 to {MAX_PACK_SIZE}, and not to {size:g}"
        )
    return slots


def _shown(value: object) -> str:
    if isinstance(value, str):
        return quoted(value)
    if isinstance(value, bool | None):
        return str(value).lower()
    try:
        if isinstance(value, Mapping):
            return shortened(rule_text(PackSlots({str(k): v for k, v in value.items()})))
        return shortened(str(value))
    except ValueError:  # Python will not print an integer of thousands of digits.
        return "so long a number"
