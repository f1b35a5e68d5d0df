"""The values that a rulebook's file holds, each in its key's form, and where they stand."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any

from decklab.effects.names import words_of
from decklab.effects.words import DECK, DISCARD, EXILE, GRAVEYARD, HAND
from decklab.errors import InputError, Problem
from decklab.formats.toml_text import check_size, key_lines, parse_toml
from decklab.model.escaping import quoted, shortened
from decklab.model.limits import MAX_TEXT
from decklab.model.rules import UNSET, bad_value
from decklab.model.schema import RuleValue
from decklab.model.spelling import did_you_mean, fold, nearest, one_line
from decklab.rulebook.keys import ANY, FORMAT, KEYS, QUESTIONS, Key, keys_under

BASIC_ZONES = DECK, HAND, GRAVEYARD, EXILE
_LONGEST_LINE = MAX_TEXT + 200
_ADVICE = 'Write each key once, as key = 7, key = true or key = "words", with straight quotes.'
_QUESTION = '{ other = "heals", ask = "Does damage heal?" }'


@dataclass(frozen=True)
class Question:
    other: object
    ask: str


@dataclass(frozen=True)
class Values:
    """By dotted path. `tables` has the keys that are written in each, in order.

    `overridden` are the paths whose values are not the file's.
    """

    text: str
    file: str
    written: dict[str, RuleValue] = field(default_factory=dict)
    tables: dict[str, list[str]] = field(default_factory=dict)
    questions: dict[str, Question] = field(default_factory=dict)
    overridden: frozenset[str] = frozenset()

    @cached_property
    def keys(self) -> Mapping[str, Key]:
        """All that this rulebook could set without declaring another name."""
        return dict(self._keys_in("", ""))

    def _keys_in(self, table: str, pattern: str) -> Iterator[tuple[str, Key]]:
        if pattern in KEYS and table not in self.tables:
            yield table, KEYS[pattern]
        elif table != "combat" or table in self.tables:
            for key in keys_under(pattern):
                for name in self.names_in(table) if key == ANY else [key]:
                    yield from self._keys_in(_joined(table, name), _joined(pattern, key))

    def names_in(self, table: str) -> list[str]:
        basic = BASIC_ZONES if table == "zones" else ()
        return list(dict.fromkeys([*basic, *self.tables.get(table, ())]))

    def __getitem__(self, path: str) -> Any:
        return self.written.get(path, self.keys[path].default)

    def with_overrides(self, overrides: Mapping[str, object]) -> "Values":
        """None takes a key out. Raises InputError for all that cannot be set."""
        written, problems = dict(self.written), []
        for path, value in overrides.items():
            if path not in self.keys or self.keys[path].fixed:
                problems.append(Problem("unknown-option", self.not_an_option(path)))
            elif problem := _set(written, path, self.keys[path], value):
                problems.append(Problem("bad-option", problem))
        if problems:
            raise InputError(*problems)
        changed = {path for path in overrides if written.get(path) != self.written.get(path)}
        return replace(self, written=written, overridden=self.overridden | changed)

    def not_an_option(self, path: str) -> str:
        if path in self.keys:
            return f"{path} shapes the card table, so it is changed only in the rulebook itself."
        options = [path for path, key in self.keys.items() if not key.fixed]
        ending = [option for option in options if option.endswith(f".{path}")]
        hint = did_you_mean(next(iter(ending), None) or nearest(path, options))
        advice = hint or " Name one by its path, as in player.hand.start."
        return f"{quoted(path)} is not a key of the rulebook.{advice}"

    @cached_property
    def _lines(self) -> Mapping[str, int]:
        return {_line_key(path): line for path, line in reversed(key_lines(self.text).items())}

    def problem(self, path: str, message: str, code: str = "bad-rulebook") -> Problem:
        """At the line of a key, or else of the nearest table that would hold it."""
        if path in self.overridden:
            return Problem("bad-option", message)
        path = _line_key(path)
        while path and path not in self._lines:
            path = path.rpartition(".")[0]
        return Problem(code, message, file=self.file, line=self._lines.get(path))


@lru_cache(16)
def read_values(text: str, file: str) -> Values:
    """Raises InputError for every key that is unknown, and every value of the wrong form."""
    check_size(len(text.encode(errors="replace")), file)
    top, values = parse_toml(text, file, _LONGEST_LINE, _ADVICE), Values(text, file)
    if isinstance(version := top.get("format"), int) and version > FORMAT:
        message = (
            f"This rulebook is of format {shortened(str(version))}, and this decklab reads "
            f"format {FORMAT}. Upgrade decklab."
        )
        raise InputError(values.problem("format", message))
    faults = [*_read_questions(values, top.pop(QUESTIONS, {})), *_read_table(values, top, "", "")]
    if faults:
        raise InputError(*in_order([values.problem(*fault) for fault in faults]))
    return values


def in_order(problems: list[Problem]) -> list[Problem]:
    return sorted(dict.fromkeys(problems), key=lambda problem: problem.line or 0)


def _line_key(path: str) -> str:
    return ".".join(_key_word(part) for part in path.split("."))


def _key_word(key: str) -> str:
    return fold(key).replace("-", "_").replace(" ", "_")


def _joined(table: str, key: str) -> str:
    return f"{table}.{key}" if table else key


def _set(written: dict[str, RuleValue], path: str, key: Key, value: object) -> str | None:
    """Gives what is wrong with the value, if anything is."""
    if value is None or (isinstance(value, str) and fold(value) == UNSET and key.default is None):
        written.pop(path, None)
        return None
    try:
        written[path] = key.form(value)
    except ValueError as error:
        return bad_value(path, value, error)
    return None


def _read_table(
    values: Values, table: Mapping[str, object], above: str, pattern: str
) -> Iterator[tuple[str, str]]:
    known, names = keys_under(pattern), values.tables.setdefault(above, [])
    seen = set[str]()
    for typed, value in table.items():
        key = ANY if known == [ANY] else _key_word(typed)
        name = _declared(above, typed) if key == ANY else key
        path, inner = _joined(above, name), _joined(pattern, key)
        if key not in known:
            yield _joined(above, typed), _unknown_key(typed, above, known)
        elif "." in name or not name:
            yield path, f"{quoted(typed)} cannot be a name. Write a word or more, with no dot."
        elif fold(name) in seen:
            yield path, f"{shortened(path)} is there twice. Keep one."
        elif isinstance(value, dict) and keys_under(inner):
            names.append(name)
            yield from _read_table(values, value, path, inner)
        elif inner not in KEYS:
            yield path, _not_a_table(path, keys_under(inner))
        else:
            names.append(name)
            if fault := _set(values.written, path, KEYS[inner], value):
                yield path, fault
        seen.add(fold(name))


def _declared(table: str, typed: str) -> str:
    """The zones of every game keep their own spelling."""
    is_basic = table == "zones" and " ".join(words_of(typed)) in (*BASIC_ZONES, DISCARD)
    return fold(typed) if is_basic else one_line(typed)


def _unknown_key(key: str, table: str, known: list[str]) -> str:
    known = known + [QUESTIONS] * (not table)
    homes = [path for path in KEYS if path.rpartition(".")[2] == _key_word(key)]
    if homes:
        places = (path.rpartition(".")[0].replace(ANY, "NAME") for path in homes)
        under = (f"under [{place}]" if place else "above the first [heading]" for place in places)
        hint = f" It goes {' or '.join(under)}."
    else:
        hint = did_you_mean(nearest(key, known)) or f" Its keys are {', '.join(known)}."
    return (
        f"{quoted(key)} is not a key of {f'[{shortened(table)}]' if table else 'a rulebook'}.{hint}"
    )


def _not_a_table(path: str, keys: list[str]) -> str:
    holds = "each name and its value" if keys == [ANY] else f"any of {', '.join(keys)}"
    path = shortened(path)
    return f"{path} must be a table. Write the heading [{path}], and under it {holds}."


def _read_questions(values: Values, table: object, path: str = "") -> Iterator[tuple[str, str]]:
    """A path may be quoted whole, or not."""
    where = f"{QUESTIONS}.{path}".rstrip(".")
    if not isinstance(table, dict) or path.count(".") > max(key.count(".") for key in KEYS):
        yield where, f"{shortened(where)} must be a table, as in {_QUESTION}."
    elif not path or (table and all(isinstance(value, dict) for value in table.values())):
        for key, value in table.items():
            yield from _read_questions(values, value, _joined(path, key))
    elif "other" in table and set(table) <= {"other", "ask"}:
        if isinstance(ask := table.get("ask", ""), str):
            values.questions[path] = Question(table["other"], one_line(ask))
        else:
            yield where, f"{shortened(where)}: ask must be a text in quotes."
    else:
        yield where, f"{shortened(where)} takes other and ask, as in {_QUESTION}."
