"""The values that a rulebook's file holds, each in its key's form, and where they stand."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any

from decklab.effects.names import words_of
from decklab.effects.words import DECK, DISCARD, EXILE, GRAVEYARD, HAND
from decklab.errors import InputError, Problem
from decklab.formats.toml_text import KeyLines, check_size, parse_toml
from decklab.model.escaping import quoted, shortened
from decklab.model.limits import MAX_TEXT
from decklab.model.rules import UNSET, bad_value, option_key
from decklab.model.schema import RuleValue
from decklab.model.spelling import did_you_mean, fold, nearest, one_line
from decklab.rulebook.keys import ANY, FORMAT, KEYS, OPTIONS, QUESTIONS, Key, keys_under

BASIC_ZONES = DECK, HAND, GRAVEYARD, EXILE
_LONGEST_LINE = MAX_TEXT + 200
_ADVICE = 'Write each key once, as key = 7, key = true or key = "words", with straight quotes.'
_ALIKE = 0.8  # Paths share so much that a looser likeness would suggest another thing's key.
# The options of games with no rulebook.
_ELSEWHERE = {
    "opening_hand": "player.hand.start",
    "hand_limit": "player.hand.limit",
    "max_copies": "deck.copies",
    **dict.fromkeys(["min_deck_size", "max_deck_size"], "deck.size"),
}
_QUESTION = '{ other = "heals", ask = "Does damage heal?" }'
IN_WORDS = "in_words"
BAD_WORDS = f'{IN_WORDS} is the answer as written and then the other, as in ["No", "Yes"].'


@dataclass(frozen=True)
class Question:
    other: object
    ask: str
    in_words: tuple[str, ...] = ()


@dataclass(frozen=True)
class Values:
    """By dotted path. `tables` has the keys that are written in each, in order.

    `options` is that table as it is written, if it is there.
    `overridden` are the paths whose values are not the file's.
    """

    text: str
    file: str
    written: dict[str, RuleValue] = field(default_factory=dict)
    tables: dict[str, list[str]] = field(default_factory=dict)
    questions: dict[str, Question] = field(default_factory=dict)
    options: dict[str, object] | None = None
    overridden: tuple[str, ...] = ()

    @cached_property
    def keys(self) -> Mapping[str, Key]:
        """All that this rulebook could set without declaring another name."""
        return dict(self._keys_in("", ""))

    def _keys_in(self, table: str, pattern: str) -> Iterator[tuple[str, Key]]:
        if pattern in KEYS and table not in self.tables:
            yield table, KEYS[pattern]
        elif table not in ("combat", "sites") or table in self.tables:
            for key in keys_under(pattern):
                for name in self.names_in(table) if key == ANY else [key]:
                    yield from self._keys_in(_joined(table, name), _joined(pattern, key))

    def names_in(self, table: str) -> list[str]:
        basic = BASIC_ZONES if table == "zones" else ()
        return list(dict.fromkeys([*basic, *self.tables.get(table, ())]))

    def __getitem__(self, path: str) -> Any:
        return self.written.get(path, self.keys[path].default)

    def own(self, path: str) -> RuleValue:
        """None where a type leaves the key to the one that it is like."""
        return self.written.get(path, self._unset(path))

    def checked(self, path: str, value: object) -> RuleValue:
        """As `own` would then give it. Raises ValueError, saying what to write."""
        read = _read(self.keys[path], value)
        return self._unset(path) if read is None else read

    def _unset(self, path: str) -> RuleValue:
        is_taken = f"{path.rpartition('.')[0]}.like" in self.written
        return None if is_taken else self.keys[path].default

    def with_overrides(self, overrides: Mapping[str, object]) -> "Values":
        """None takes a key out. Raises InputError for all that cannot be set."""
        written, problems = dict(self.written), []
        for path, value in overrides.items():
            if path not in self.keys or self.keys[path].fixed:
                problems.append(Problem("unknown-option", self.no_option(path), option=path))
            elif fault := _set(written, path, self.keys[path], value):
                problems.append(Problem("bad-option", fault, option=path))
        if problems:
            raise InputError(*problems)
        return replace(self, written=written, overridden=(*self.overridden, *overrides))

    def no_option(self, path: str) -> str:
        key, options = option_key(path), [at for at, key in self.keys.items() if not key.fixed]
        if any(option_key(at) == key and at not in options for at in self.keys):
            return f"{shortened(path)} shapes the card table, so change it in the rulebook itself."
        if inner := [at for at in options if option_key(at).startswith(f"{key}.")]:
            return f"{shortened(path)} is a table. Name one of its keys, as in {inner[0]}."
        ending = next((at for at in options if option_key(at).endswith(f".{key}")), None)
        hint = did_you_mean(ending or _ELSEWHERE.get(key) or nearest(path, options, _ALIKE))
        advice = " An option is the path of a key, such as turn.draw, and declares nothing new."
        return f"{quoted(path)} is not a key of the rulebook.{hint or advice}"

    @cached_property
    def _lines(self) -> KeyLines:
        return KeyLines(self.text)

    def problem(self, path: str, message: str) -> Problem:
        """Placed at a key's line, unless an option has set it."""
        for option in self.overridden:
            if option == path or option == path.rpartition(".")[0]:
                return Problem("bad-option", message, option=option)
        return Problem("bad-rulebook", message, file=self.file, line=self._lines.of(path))


@lru_cache(16)
def read_values(text: str, file: str) -> Values:
    """Raises InputError for every key that is unknown, and every value of the wrong form."""
    check_size(len(text.encode(errors="replace")), file)
    top = parse_toml(text, file, _LONGEST_LINE, _ADVICE)
    options = top.pop(OPTIONS, None)
    values = Values(text, file, options=options if isinstance(options, dict) else None)
    if isinstance(version := top.get("format"), int) and version > FORMAT:
        message = (
            f"This rulebook is of format {shortened(str(version))}, and this decklab reads "
            f"format {FORMAT}. Upgrade decklab."
        )
        raise InputError(values.problem("format", message))
    faults = [*_read_questions(values, top.pop(QUESTIONS, {})), *_read_table(values, top, "", "")]
    if options is not values.options:
        faults.append((OPTIONS, _not_a_table(OPTIONS, [ANY])))
    if faults:
        raise InputError(*in_order([values.problem(*fault) for fault in faults]))
    return values


def in_order(problems: list[Problem]) -> list[Problem]:
    return sorted(dict.fromkeys(problems), key=lambda problem: problem.line or 0)


def _joined(table: str, key: str) -> str:
    return f"{table}.{key}" if table else key


def _read(key: Key, value: object) -> RuleValue:
    is_unset = isinstance(value, str) and fold(value) == UNSET and not key.default
    return None if value is None or is_unset else key.form(value)


def _set(written: dict[str, RuleValue], path: str, key: Key, value: object) -> str | None:
    """Gives what is wrong with the value, if anything is."""
    try:
        written[path] = _read(key, value)
    except ValueError as error:
        return bad_value(path, value, error)
    if written[path] is None:
        del written[path]
    return None


def _read_table(
    values: Values, table: Mapping[str, object], above: str, pattern: str
) -> Iterator[tuple[str, str]]:
    known, names = keys_under(pattern), values.tables.setdefault(above, [])
    seen = set[str]()
    for typed, value in table.items():
        key = ANY if known == [ANY] else option_key(typed)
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
    known = known + [QUESTIONS, OPTIONS] * (not table)
    homes = [path for path in KEYS if path.rpartition(".")[2] == option_key(key)]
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
    elif "other" in table and set(table) <= {"other", "ask", IN_WORDS}:
        if not isinstance(ask := table.get("ask", ""), str):
            yield where, f"{shortened(where)}: ask must be a text in quotes."
        elif (words := answers_in_words(table)) is None:
            yield where, f"{shortened(where)}: {BAD_WORDS}"
        else:
            values.questions[path] = Question(table["other"], one_line(ask), words)
    else:
        why = f"takes other and ask, as in {_QUESTION}, and may have {IN_WORDS}."
        yield where, f"{shortened(where)} {why}"


def answers_in_words(question: Mapping[str, object]) -> tuple[str, ...] | None:
    """Both answers, or none if it gives none. None if they are not two texts."""
    match question.get(IN_WORDS):
        case None:
            return ()
        case [str(one), str(other)] if one.strip() and other.strip():
            return one_line(one), one_line(other)
    return None
