"""The card table and the rule options that follow from a rulebook."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any

from decklab.effects import prose, rewording
from decklab.errors import InputError, Problem
from decklab.formats.folders import RULEBOOK_FILE
from decklab.model.card import TAGS, Card
from decklab.model.escaping import file_stem, shortened
from decklab.model.headers import header_key
from decklab.model.limits import MAX_STAT
from decklab.model.rules import UNSET, read_options
from decklab.model.schema import (
    ATTACK,
    DEFENSE,
    LIMITED_OPTIONS,
    TEXT_COLUMNS,
    CardType,
    Column,
    DeckLimits,
    Option,
    Rules,
    RuleValue,
    Schema,
)
from decklab.rulebook import card_checks
from decklab.rulebook.book import Rulebook, Type
from decklab.rulebook.card_text import EFFECT, KEYWORDS, REQUIRES
from decklab.rulebook.idle import idle_names
from decklab.rulebook.keys import QUESTIONS
from decklab.rulebook.mentioned import tokens_of
from decklab.rulebook.options import NamedOptions, asked, fault_of
from decklab.rulebook.reader import rulebook_of
from decklab.rulebook.script import Script
from decklab.rulebook.values import Values, in_order, read_values

_Overrides = tuple[tuple[str, RuleValue], ...]
_Class = Callable[..., "RulebookSchema"]

_KEYWORDS = Column(KEYWORDS, "text", ("keyword", "palabras clave", "palavras-chave"))
_OTHER_HEADERS = (
    (ATTACK.name, *ATTACK.aliases),
    (DEFENSE.name, *DEFENSE.aliases),
    ("health", "hp"),
    ("colour", "color", "colours", "colors"),
)
_SCHEMAS_KEPT = 64


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class RulebookSchema(Schema):
    """Its `book` has the `overrides` applied. The defaults of its options are the file's.

    Those options are `named`, or else they are its keys.
    """

    book: Rulebook
    values: Values
    overrides: _Overrides
    named: NamedOptions | None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, RulebookSchema) and self._source == other._source

    def __hash__(self) -> int:
        return hash(self._source)

    def __reduce__(self) -> tuple[Any, ...]:
        return _schema, (*self._origin, self.overrides)

    @property
    def _origin(self) -> "tuple[_Class, str, str, Script | None]":
        return type(self), self.values.text, self.values.file, self.book.script

    @property
    def _source(self) -> tuple[type, str, str, _Overrides]:
        return type(self), self.values.text, self.python, self.overrides

    def adapted(self) -> "RulebookSchema":
        """For a game that decklab comes with, to add what a rulebook cannot say."""
        return self

    def under(self, rules: Rules) -> "RulebookSchema":
        own = self.options[: -len(LIMITED_OPTIONS)]
        changed = tuple((at.name, rules[at.name]) for at in own if rules[at.name] != at.default)
        return _schema(*self._origin, changed)

    def is_version_of(self, other: Schema) -> bool:
        is_alike = (
            self.game == other.game or self.types_by_name.keys() == other.types_by_name.keys()
        )
        return is_alike and type(other) is type(self)

    def is_prose(self, cells: Sequence[str]) -> bool:
        return prose.is_prose(cells, self.book.names)

    def slip_in(self, cell: str) -> str:
        return prose.slip_in(cell, self.book.names)

    def no_option(self, name: str, value: object) -> str:
        return super().no_option(name, value) if self.named else self.values.no_option(name)

    def deck_limits(self, rules: Rules) -> DeckLimits:
        if self.named:
            return self.named.deck_limits(rules)
        deck, hand = self.book.deck, self.book.hand.start[0]
        keys = "player.hand.start", "deck.size", "deck.size", "deck.copies"
        return DeckLimits(min(hand, deck.least), deck.least, deck.most, deck.copies, *keys)

    def with_fewest_cards(self, count: int) -> Rules:
        if self.named:
            return super().with_fewest_cards(count)
        return {"deck.size": (count, max(count, self.book.deck.most))}

    def lacking(self, cards: Sequence[Card]) -> list[Problem]:
        faults = card_checks.lacked_by_rulebook(self.book, cards)
        return [self.values.problem(path, f"{shortened(path)}: {why}") for path, why in faults]

    def idle(self, cards: Sequence[Card]) -> list[Problem]:
        problems = (self.values.problem(*fault) for fault in idle_names(self.book, cards))
        return [replace(at, code="not-simulated", severity="warning") for at in problems]

    @property
    def written(self) -> Rules:
        if self.named:
            return read_values(self.values.text, self.values.file).written | dict(self.overrides)
        return self.values.written

    @cached_property
    def declarations(self) -> Sequence[object]:
        """In order, since that is the order in which abilities resolve."""
        declared = tuple(
            (path, self.values[path]) if key.fixed or (self.named and _is_stored(path)) else path
            for path, key in self.values.keys.items()
        )
        return (*declared, self.book.script.digest) if self.book.script else declared


class BuiltInSchema(RulebookSchema):
    """Of a game that decklab comes with. Its pools have no `rulebook`, so none is ever written."""

    @classmethod
    def beside(cls: _Class, module: Path) -> RulebookSchema:
        text = module.with_name(RULEBOOK_FILE).read_text("utf-8")
        return _schema(cls, text, "", None, ())

    @property
    def declarations(self) -> Sequence[object]:
        return ()


def rulebook_schema(
    text: str, file: str = RULEBOOK_FILE, script: Script | None = None
) -> RulebookSchema:
    """Raises InputError with all that is wrong with the rulebook."""
    return _schema(RulebookSchema, text, file, script, ())


@lru_cache(_SCHEMAS_KEPT)
def _schema(
    cls: _Class, text: str, file: str, script: Script | None, overrides: _Overrides
) -> RulebookSchema:
    plain = _schema(cls, text, file, script, ()) if overrides else None
    values = _values_under(plain, dict(overrides)) if plain else read_values(text, file)
    book = rulebook_of(values, script)
    named = plain.named if plain else None if values.options is None else NamedOptions(values)
    schema = cls(
        game=file_stem(book.name).lower(),
        title=book.name,
        columns=_columns(book),
        types=tuple(_card_type(name, type_, book) for name, type_ in book.types.items()),
        options=plain.options if plain else (*(named or _options(values)), *LIMITED_OPTIONS),
        check_card=partial(card_checks.check_card, book=book),
        check_names=partial(card_checks.check_names, book=book),
        tokens_of=partial(tokens_of, book=book),
        with_names=partial(rewording.with_names, names=book.names),
        without_lacking=partial(card_checks.without_lacking, book=book),
        check_together=partial(card_checks.check_together, book=book),
        rulebook=text if file else "",
        python=script.source if script else "",
        book=book,
        values=values,
        overrides=overrides,
        named=named,
    ).adapted()
    return schema if overrides else _with_questions(schema)


def _values_under(plain: RulebookSchema, changes: Rules) -> Values:
    return plain.values.with_overrides(plain.named.keys_under(changes) if plain.named else changes)


def _columns(book: Rulebook) -> tuple[Column, ...]:
    """A header that the rulebook declares stands for no other column."""
    names = book.names
    taken = {header_key(name) for name in (*names.stats, *names.labels)}

    def free(headers: Iterable[str]) -> tuple[str, ...]:
        return tuple(header for header in headers if header_key(header) not in taken)

    def others(name: str) -> tuple[str, ...]:
        alike = next((group for group in _OTHER_HEADERS if header_key(name) in group), ())
        return free(alike) if len(free(alike)) == len(alike) - 1 else ()

    return (
        *(Column(stat, "stat", others(stat)) for stat in names.stats),
        *(Column(label, "label", others(label)) for label in names.labels),
        *(
            replace(column, aliases=free(column.aliases), guesses=free(column.guesses))
            for column in (_KEYWORDS, *TEXT_COLUMNS)
        ),
    )


def _card_type(name: str, type_: Type, book: Rulebook) -> CardType:
    needs = tuple(stat for stat in type_.stats if type_.is_creature and stat in book.names.pair)
    rest = (stat for stat in type_.stats if stat not in needs)
    prices = {resource.stat for resource in book.resources.values()}
    # What an attached card gives to its bearer may be a loss.
    lent = [stat for stat in type_.stats if type_.attaches_to and stat not in prices]
    return CardType(
        name,
        needs,
        (*rest, *book.names.labels, KEYWORDS, EFFECT, REQUIRES, TAGS),
        floors=dict.fromkeys(lent, -MAX_STAT),
        is_token=type_.is_token,
        narrows=type_.like,
    )


def _options(values: Values) -> Iterator[Option]:
    for path, key in values.keys.items():
        read = partial(values.checked, path)
        if not key.fixed:
            yield Option(path, values.own(path), stored=_is_stored(path), read=read)


def _is_stored(path: str) -> bool:
    """Which decks are legal changes no game."""
    return not path.startswith("deck.")


def _with_questions(schema: RulebookSchema) -> RulebookSchema:
    options, problems = {option.name: option for option in schema.options}, list[Problem]()
    for name, named in schema.named.named.items() if schema.named else ():
        try:
            if named.sets:
                _other_reading(schema, name, named.option.other_reading)
        except InputError as error:
            problems += (fault_of(name, at.message, schema.values) for at in error.problems)
    for path, question in schema.values.questions.items():
        at_question = partial(schema.values.problem, f"{QUESTIONS}.{path}")
        try:
            name, other = _other_reading(schema, path, question.other)
        except InputError as error:
            problems += (at_question(f"Under [{QUESTIONS}]: {at.message}") for at in error.problems)
            continue
        if other == options[name].default:
            message = f"This question is not played, since other is the value that {name} has."
            problems.append(replace(at_question(message), code="no-question", severity="warning"))
        else:
            ask, other = (
                question.ask or f"What should {name} be?",
                UNSET if other is None else other,
            )
            options[name] = asked(options[name], ask, other, question.in_words)
    if any(problem.severity == "error" for problem in problems):
        raise InputError(*in_order(problems))
    return replace(schema, options=tuple(options.values()), warnings=tuple(problems))


def _other_reading(schema: RulebookSchema, path: str, other: object) -> tuple[str, RuleValue]:
    """The option and its value. Raises InputError if the rulebook could not have that."""
    values, problems = read_options(schema, {path: other})
    if problems:
        raise InputError(*problems)
    if len(values) != 1:
        raise InputError("A question is about one key of the rulebook.")
    rulebook_of(_values_under(schema, values), schema.book.script)
    return values.popitem()
