"""The `[balance]` table of a `rules.toml`: telling it from the options, reading and writing it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from decklab.errors import InputError, Problem, read_each
from decklab.formats.toml_text import toml_string
from decklab.model.balance import USUAL_BAND, Balance
from decklab.model.balance_checks import (
    checked_band,
    checked_length,
    lock_named,
    lock_text,
    stat_named,
)
from decklab.model.escaping import quoted
from decklab.model.pool import Pool
from decklab.model.rules import option_key
from decklab.model.schema import Schema
from decklab.model.spelling import did_you_mean, nearest

BALANCE, LOCK = "balance", "lock"
_KEYS = LOCK, "only_stats", "length", "band"

T = TypeVar("T")


def parted(settings: Mapping[str, Any], schema: Schema) -> tuple[dict[str, Any], dict[str, Any]]:
    """The rule options, and the table. A game may have an option of the table's name."""
    has_option = any(option.name == BALANCE for option in schema.options)
    options, table = dict(settings), dict[str, Any]()
    for name, value in settings.items():
        is_table = option_key(name) == BALANCE and isinstance(value, dict)
        if is_table and (not has_option or not value or set(map(option_key, value)) & {*_KEYS}):
            table |= options.pop(name)
    return options, table


def with_hint(problem: Problem) -> Problem:
    """For an unknown option that may have been meant for the table."""
    if problem.code != "unknown-option" or not (name := problem.option):
        return problem
    if option_key(name) in _KEYS:
        return replace(problem, message=f"{quoted(name)} belongs under a [{BALANCE}] heading.")
    if nearest(name, [BALANCE], likeness=0.8):
        hint = f"Did you mean the heading [{BALANCE}]?"
        return replace(problem, message=f"{quoted(name)} is not an option. {hint}")
    return problem


def read_balance(table: Mapping[str, Any], pool: Pool) -> Balance:
    """Raises InputError with every fault, each with the path of its key as its `option`."""
    balance, problems = Balance(), list[Problem]()
    for key, value in table.items():
        try:
            balance = _with_setting(balance, key, value, pool)
        except InputError as error:
            path = f"{BALANCE}.{key}"
            problems += (
                replace(at, code="bad-balance", option=at.option or path) for at in error.problems
            )
    if problems:
        raise InputError(*problems)
    return balance


def _with_setting(balance: Balance, key: str, value: object, pool: Pool) -> Balance:
    match option_key(key):
        case "lock":
            return replace(balance, locks=frozenset(_each(key, value, partial(lock_named, pool))))
        case "only_stats":
            stats = _each(key, value, partial(stat_named, pool.schema))
            return replace(balance, only_stats=tuple(dict.fromkeys(stats)))
        case "length":
            return replace(balance, length=_range(key, value, checked_length))
        case "band":
            return replace(balance, band=_range(key, value, checked_band))
    known = f" Its keys are {', '.join(_KEYS)}. Rule options go above its heading."
    hint = did_you_mean(nearest(key, _KEYS)) or known
    raise InputError(f"{quoted(key)} is not a key of [{BALANCE}].{hint}")


def _each(key: str, value: object, read: Callable[[str], T]) -> list[T]:
    texts = [value] if isinstance(value, str) else value
    if not (isinstance(texts, list) and all(isinstance(text, str) for text in texts)):
        raise InputError(f'{key} is a list of names in quotes, as in {key} = ["one", "another"].')

    def noting_its_text(text: str) -> T:
        try:
            return read(text)
        except InputError as error:
            option = f"{BALANCE}.{key}.{text}"
            raise InputError(*(replace(at, option=option) for at in error.problems)) from None

    return read_each(noting_its_text, texts)


def _range(key: str, value: object, check: Callable[[object], T]) -> T:
    try:
        return check(value)
    except InputError as error:
        raise InputError(f"{error} Write {key} = [LOW, HIGH].") from None


def balance_lines(pool: Pool) -> Iterator[str]:
    balance = pool.balance
    if balance == Balance():
        return
    yield from ("", f"[{BALANCE}]")
    if locks := sorted(lock_text(pool, at) for at in balance.locks if at.card in pool.by_id):
        # One to a line, since a line's length is limited.
        yield from (f"{LOCK} = [", *(f"    {toml_string(text)}," for text in locks), "]")
    if balance.only_stats:
        yield f"only_stats = [{', '.join(map(toml_string, balance.only_stats))}]"
    if balance.length:
        yield "length = [{:.12g}, {:.12g}]".format(*balance.length)
    if balance.band != USUAL_BAND:
        yield "band = [{:.12g}, {:.12g}]".format(*(100 * edge for edge in balance.band))
