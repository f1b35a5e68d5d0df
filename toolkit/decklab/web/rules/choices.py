"""The rules as a form: a rulebook's keys in plain words, or else a game's named options."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, cast

from decklab.formats.balance_table import parted
from decklab.formats.folders import RULEBOOK_FILE, RULES_FILE
from decklab.model.rules import read_options
from decklab.model.schema import LIMITED_OPTIONS, Option, RuleValue
from decklab.rulebook.keys import ANY
from decklab.rulebook.options import COPIES, LEAST, MOST, Asked
from decklab.rulebook.schema import RulebookSchema
from decklab.rulebook.values import BASIC_ZONES
from decklab.web.saved import SavedPool

_OF_DECKS = {
    LEAST: "Fewest cards in a deck",
    MOST: "Most cards in a deck",
    COPIES: "Copies of one card",
}


@dataclass(frozen=True)
class Choice:
    """It sets the key `path` of `file`. Its `value` is as it is typed, and so are its `answers`."""

    path: str
    file: str
    label: str
    control: str
    value: str
    answers: Mapping[str, str] = field(default_factory=dict)
    blank: str = ""
    hint: str = ""
    within: str = ""
    """The declared name that it belongs to, if any."""
    is_fixed: bool = False
    """By the command line, which no file can overrule."""


@dataclass(frozen=True)
class Group:
    """More names may be declared in its `table`, each of which is a `noun`."""

    heading: str
    choices: Sequence[Choice]
    table: str = ""
    noun: str = ""


def groups_of(saved: SavedPool) -> list[Group]:
    schema = cast(RulebookSchema, saved.pool.schema)
    fixed, _ = read_options(schema, saved.overrides)
    groups = [*_option_groups(saved)] if schema.named else []
    groups += _key_groups(saved, schema) if schema.rulebook else ()
    return [
        replace(
            at, choices=[replace(c, is_fixed=c.is_fixed or c.path in fixed) for c in at.choices]
        )
        for at in groups
        if at.choices or at.table
    ]


def typed(value: RuleValue) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(str, value))
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


@cache
def wording() -> list[dict[str, Any]]:
    text = Path(__file__).with_name("wording.toml").read_text(encoding="utf-8")
    return list(tomllib.loads(text)["groups"])


def _key_groups(saved: SavedPool, schema: RulebookSchema) -> Iterator[Group]:
    """A key that `rules.toml` overrules is changed there, or the change would do nothing."""
    options, _ = parted(tomllib.loads(saved.rule_texts[RULES_FILE]), schema)
    overruled, values = {} if schema.named else read_options(schema, options)[0], schema.values
    for group in wording():
        choices = [
            Choice(
                path,
                RULES_FILE if path in overruled else RULEBOOK_FILE,
                words["label"].format(name),
                words.get("as", "one of"),
                typed(values.own(path)),
                words.get("words", {}),
                words.get("blank", "")
                if values[path] in (None, "", ()) or path in values.written
                else "",
                words.get("hint", ""),
                name if "declares" in group else "",
                is_fixed=bool(schema.named) and path in values.overridden,
            )
            for pattern, words in group["keys"].items()
            for path, name in _paths(pattern, schema)
            if path in values.written or _applies(words, schema)
        ]
        yield Group(group["heading"], choices, **group.get("declares", {}))


def _paths(pattern: str, schema: RulebookSchema) -> Iterator[tuple[str, str]]:
    """Each with the name that stands for the *."""
    shape = re.compile(re.escape(pattern).replace(re.escape(ANY), "([^.]+)"))
    for found in filter(None, map(shape.fullmatch, schema.values.keys)):
        name = found[1] if ANY in pattern else ""
        is_pile = pattern.startswith("zones.") and (
            name in BASIC_ZONES or name in schema.book.names.piles
        )
        if not is_pile:
            yield found[0], name


def _applies(words: Mapping[str, Any], schema: RulebookSchema) -> bool:
    return all(schema.values[path] in wanted for path, wanted in words.get("if", {}).items())


def _option_groups(saved: SavedPool) -> Iterator[Group]:
    options, rules = saved.pool.schema.options[: -len(LIMITED_OPTIONS)], saved.pool.rules
    numbers = [_number(at, rules[at.name]) for at in options if not isinstance(at, Asked)]
    yield Group("Options", numbers)
    yield Group("Rulings", [_ruling(at, rules[at.name]) for at in options if isinstance(at, Asked)])


def _number(option: Option, value: RuleValue) -> Choice:
    label = _OF_DECKS.get(option.name) or option.name.replace("_", " ").capitalize()
    control = "number" if option.span else "flag" if isinstance(option.default, bool) else "any"
    blank = typed(option.default) or "No limit"
    return Choice(option.name, RULES_FILE, label, control, typed(value), blank=blank)


def _ruling(option: Asked, value: RuleValue) -> Choice:
    answers = {typed(at): option.answer(at) for at in (option.default, option.other_reading, value)}
    return Choice(option.name, RULES_FILE, option.question, "answer", typed(value), answers)
