"""What a choice in the Rules area does to the text of a file of rules."""

import re

from decklab.errors import InputError
from decklab.formats.assignments import parse_assignments
from decklab.formats.folders import RULEBOOK_FILE, RULES_FILE
from decklab.model.escaping import quoted
from decklab.model.rules import UNSET, default_rules, option_key
from decklab.model.spelling import one_line
from decklab.web.card_changes import check_storable
from decklab.web.rereading import RuleTexts
from decklab.web.rules.choices import Choice, Group, groups_of, typed
from decklab.web.rules.toml_keys import with_key, without_key
from decklab.web.saved import SavedPool

_NUMBERS = re.compile(r"[-+]?\d{1,9}(?:(?:\s*,\s*|\s+)[-+]?\d{1,9})*")
_TABLES_OF_TEXTS = "keywords", "rules"


def choice_at(saved: SavedPool, path: str) -> Choice:
    choices = (choice for group in groups_of(saved) for choice in group.choices)
    if not (choice := next((at for at in choices if at.path == path), None)):
        raise InputError(f"The rules have no {quoted(path)}.")
    if choice.is_fixed:
        raise InputError("A rule option overrules this, so a change here would do nothing.")
    return choice


def chosen(saved: SavedPool, choice: Choice, text: str) -> RuleTexts:
    """The file as it is with `text` typed for the choice. A blank takes the key out."""
    check_storable(text)
    before, value = saved.rule_texts[choice.file], _value(choice, text.strip())
    if text.strip() == choice.value:
        return {choice.file: before}
    if choice.file == RULES_FILE:
        usual = typed(default_rules(saved.pool.schema)[choice.path])
        if text.strip() == usual:
            value = None
        elif value is None and "." in choice.path:  # It overrules the rulebook's key.
            value = UNSET
    after = (
        without_key(before, choice.path) if value is None else with_key(before, choice.path, value)
    )
    return {choice.file: after}


def declared(saved: SavedPool, table: str, name: str, text: str) -> RuleTexts:
    """With a new keyword or rule that says `text`, or a new resource, zone or type."""
    check_storable(name + text)
    group, name = _group(saved, table), one_line(name)
    if not name or "." in name:
        raise InputError(f"Give the {group.noun} a name, with no dot in it.")
    if option_key(name) in (option_key(choice.within) for choice in group.choices):
        raise InputError(f"There is already a {group.noun} {quoted(name)}.")
    value = text.strip() if table in _TABLES_OF_TEXTS else {}
    return {RULEBOOK_FILE: with_key(saved.rule_texts[RULEBOOK_FILE], f"{table}.{name}", value)}


def undeclared(saved: SavedPool, table: str, name: str) -> RuleTexts:
    if name not in (choice.within for choice in _group(saved, table).choices):
        raise InputError(f"The rules have no {quoted(name)}.")
    return {RULEBOOK_FILE: without_key(saved.rule_texts[RULEBOOK_FILE], f"{table}.{name}")}


def _group(saved: SavedPool, table: str) -> Group:
    if not (group := next((at for at in groups_of(saved) if table and at.table == table), None)):
        raise InputError(f"Nothing can be declared under {quoted(table)}.")
    return group


def _value(choice: Choice, text: str) -> object:
    """What is no number stays a text, so that the rulebook's reader says what is wrong."""
    if not text:
        return "" if choice.control == "effect" else None
    if choice.control in ("number", "numbers") and _NUMBERS.fullmatch(text.rstrip(", ")):
        numbers = list(map(int, text.replace(",", " ").split()))
        return numbers if numbers[1:] else numbers[0]
    if choice.control in ("flag", "answer", "any"):
        return parse_assignments([f"value={text}"])["value"]
    if choice.path.endswith(".stats"):
        return [word for at in text.split(",") if (word := one_line(at))]
    return text
