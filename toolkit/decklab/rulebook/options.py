"""The rule options that a rulebook names under `[options]`, and the keys that they set."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from decklab.errors import InputError, Problem
from decklab.model.escaping import quoted, shortened
from decklab.model.limits import MAX_DECK_SIZE, MAX_STAT
from decklab.model.rules import UNSET, bad_value, flattened, option_key, rule_text
from decklab.model.schema import LIMITED_OPTIONS, DeckLimits, Option, Rules, RuleValue
from decklab.model.spelling import fold, one_line
from decklab.rulebook import forms
from decklab.rulebook.keys import OPTIONS
from decklab.rulebook.values import BAD_WORDS, IN_WORDS, Values, answers_in_words

LEAST, MOST, COPIES = "min_deck_size", "max_deck_size", "max_copies"
_HAND, _OF_DECKS = "player.hand.start", ("deck.size", "deck.copies")
_TAKEN = LEAST, MOST, COPIES, *(option.name for option in LIMITED_OPTIONS)
_FORMS = (
    'write key and any span, as in { key = "player.life", span = [1, 99] }, '
    "or else ask, answers and sets."
)


@dataclass(frozen=True)
class Asked(Option):
    """An open question. `in_words` tells its default, and then its other reading, as answers."""

    in_words: tuple[str, ...] = ()

    def answer(self, value: RuleValue) -> str:
        values = self.default, None if self.other_reading == UNSET else self.other_reading
        known = zip(values, self.in_words, strict=True)
        told = (words for at, words in known if at == (None if value == UNSET else value))
        return next(told, f"Changed to {_plain(value)}")


def asked(option: Option, question: str, other: RuleValue, in_words: tuple[str, ...]) -> Asked:
    """Without words, the values must speak: a key's "true" need not be the question's "yes"."""
    words = in_words or (f"As written: {_plain(option.default)}", f"Changed to {_plain(other)}")
    return replace(Asked(**vars(option)), question=question, other_reading=other, in_words=words)


def _plain(value: RuleValue) -> str:
    return value if isinstance(value, str) else rule_text(value)


@dataclass(frozen=True)
class Named:
    """It stands for a `key`, or else its other reading `sets` some."""

    option: Option
    key: str
    sets: Mapping[str, object]

    def keys_for(self, value: object) -> Mapping[str, object]:
        if value == self.option.default:
            return {}
        return {self.key: value} if self.key else self.sets


class NamedOptions:
    """Raises InputError with all that is wrong in the table."""

    def __init__(self, values: Values) -> None:
        self._values, self.named, problems = values, dict[str, Named](), list[Problem]()
        for name, table in (values.options or {}).items():
            try:
                self.named[name] = self._read(name, table)
            except InputError as error:
                problems += (fault_of(name, at.message, values) for at in error.problems)
        if problems:
            raise InputError(*problems)

    def __iter__(self) -> Iterator[Option]:
        yield from (named.option for named in self.named.values())
        sizes, (least, most) = (1, MAX_DECK_SIZE), forms.ends(self._values["deck.size"])
        floor = least if least > forms.ends(self._values[_HAND])[0] else None
        yield Option(LEAST, floor, span=sizes, stored=False)
        yield Option(MOST, most, span=sizes)
        yield Option(COPIES, self._values["deck.copies"], span=sizes)

    def keys_under(self, changes: Rules) -> dict[str, object]:
        """The values of the keys that some changed options set."""
        rules = {option.name: option.default for option in self} | dict(changes)
        keys = self._set_by(rules)
        limits = self.deck_limits(rules)
        size = min(limits.least, limits.most), limits.most
        of_decks = zip(_OF_DECKS, (size, limits.copies), strict=True)
        return keys | {path: value for path, value in of_decks if value != self._values[path]}

    def _set_by(self, rules: Rules) -> dict[str, Any]:
        changes = (named.keys_for(rules[name]) for name, named in self.named.items())
        return {path: value for keys in changes for path, value in keys.items()}

    def deck_limits(self, rules: Mapping[str, Any]) -> DeckLimits:
        values, changes = self._values, self._set_by(rules)
        hands = values.checked(_HAND, changes[_HAND]) if _HAND in changes else values[_HAND]
        hand = forms.ends(hands)[0]
        least = max(hand, rules[LEAST] or 1)
        floor = "the opening hand" if least == hand else LEAST
        option = next((name for name, at in self.named.items() if at.key == _HAND), _HAND)
        return DeckLimits(hand, least, rules[MOST], rules[COPIES], option, floor, MOST, COPIES)

    def _read(self, name: str, table: Any) -> Named:
        if not name.isidentifier() or name != option_key(name):
            raise InputError("an option's name is in small letters, with _ between its words.")
        if name in _TAKEN:
            raise InputError("every game has that option. Leave it out.")
        fields = set(table) if isinstance(table, dict) else set()
        if fields in ({"key"}, {"key", "span"}) and isinstance(table["key"], str):
            return self._for_key(name, table["key"], table.get("span"))
        if fields - {IN_WORDS} != {"ask", "answers", "sets"} or not isinstance(table["ask"], str):
            raise InputError(_FORMS)
        if not isinstance(table["sets"], dict) or not table["sets"]:
            raise InputError('sets is a table of keys, as in { "turn.first_draw" = false }.')
        sets = dict(flattened(table["sets"], [option_key(at) for at in self._values.keys]))
        self._check(sets)
        option = _with_answers(name, table["answers"])
        if (words := answers_in_words(table)) is None:
            raise InputError(BAD_WORDS)
        words = words or tuple(map(_as_answer, table["answers"]))
        return Named(asked(option, one_line(table["ask"]), option.other_reading, words), "", sets)

    def _for_key(self, name: str, path: str, span: object) -> Named:
        self._check({path: None})
        default = self._values.own(path)
        if span is None:
            return Named(Option(name, default, read=partial(self._values.checked, path)), path, {})
        try:
            low, high = forms.ends(forms.span(-MAX_STAT, 10**6)(span))
        except ValueError:
            raise InputError(bad_value("span", span, ValueError("[least, most]"))) from None
        self._check({path: low})
        self._check({path: high})
        if not (default is None or (isinstance(default, int) and low <= default <= high)):
            raise InputError(f"the span leaves out the value that {path} has.")
        return Named(Option(name, default, span=(low, high)), path, {})

    def _check(self, keys: Mapping[str, object]) -> None:
        if path := next((path for path in keys if path in _OF_DECKS), None):
            raise InputError(f"{quoted(path)} has the options {LEAST}, {MOST} and {COPIES}.")
        self._values.with_overrides(keys)


def fault_of(name: str, why: str, values: Values) -> Problem:
    path = f"{OPTIONS}.{name}"
    return values.problem(path, f"{shortened(path)}: {why}")


def _as_answer(value: RuleValue) -> str:
    return ("No", "Yes")[value] if isinstance(value, bool) else _plain(value)


def _with_answers(name: str, answers: object) -> Option:
    match answers:
        case [bool(first), bool(second)] if first != second:
            return Option(name, first, other_reading=second)
        case [int(first), int(second)] if abs(first - second) == 1:
            span = min(first, second), max(first, second)
            return Option(name, first, span=span, other_reading=second)
        case [str(one), str(other)] if len({fold(one), fold(other), UNSET, ""}) == 4:
            words = fold(one), fold(other)
            return Option(name, words[0], words=words, other_reading=words[1])
    raise InputError("answers are true and false, two words, or two numbers in a row.")
