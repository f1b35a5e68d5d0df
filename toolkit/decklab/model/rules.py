"""Checking the values of a game's rule options, wherever they were typed."""

import json
from collections.abc import Collection, Iterator, Mapping
from math import isclose
from numbers import Integral, Real

from decklab.errors import InputError, Problem
from decklab.model.escaping import quoted, shortened
from decklab.model.limits import MAX_PACK_SIZE
from decklab.model.schema import Option, PackSlots, Rules, RuleValue, Schema
from decklab.model.spelling import fold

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


def rule_line(name: str, value: RuleValue) -> str:
    """As `rules.toml` sets it."""
    path = ".".join(map(_toml_key, name.split(".")))
    return f"{path} = {rule_text(UNSET if value is None else value)}"


def _toml_key(text: str) -> str:
    is_bare = text.isascii() and text.replace("_", "").isalnum()
    return text if is_bare else json.dumps(text, ensure_ascii=False)


def option_key(name: str) -> str:
    """The same for all the ways to spell an option, or any key of a rulebook."""
    return fold(name).replace("-", "_").replace(" ", "_")


def checked_rules(schema: Schema, rules: Rules, overrides: Mapping[str, object]) -> Rules:
    """`rules` with the overrides applied. Raises InputError for all that cannot be."""
    values, problems = read_options(schema, overrides)
    if problems:
        raise InputError(*problems)
    schema.under(rules := {**rules, **values})
    return rules


def read_options(
    schema: Schema, overrides: Mapping[str, object]
) -> tuple[dict[str, RuleValue], list[Problem]]:
    """The sound values by option, and the problem with each of the others."""
    options = {option_key(option.name): option for option in schema.options}
    values: dict[str, RuleValue] = {}
    problems: list[Problem] = []
    for name, value in flattened(overrides, options):
        if not (option := options.get(option_key(name))):
            problems.append(Problem("unknown-option", schema.no_option(name, value), option=name))
            continue
        try:
            values[option.name] = _rule_value(option, value, schema)
        except ValueError as error:
            problems.append(Problem("bad-option", bad_value(name, value, error), option=name))
    return values, problems


def flattened(
    table: Mapping[str, object], options: Collection[str], above: str = ""
) -> Iterator[tuple[str, object]]:
    """A table of options stands for each of them, by its dotted path."""
    for key, value in table.items():
        start = option_key(path := f"{above}{key}") + "."
        if isinstance(value, Mapping) and any(option.startswith(start) for option in options):
            yield from flattened(value, options, f"{path}.")
        else:
            yield path, value


def bad_value(name: str, value: object, error: ValueError) -> str:
    """The error says what to write, and may add a sentence."""
    wanted, *hint = error.args
    return f"{shortened(name)} cannot be {_shown(value)}. Write {wanted}.{''.join(hint)}"


def _rule_value(option: Option, value: object, schema: Schema) -> RuleValue:
    """The value in the option's own type. Raises ValueError saying what it could have been."""
    if option.read:
        return option.read(value)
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
