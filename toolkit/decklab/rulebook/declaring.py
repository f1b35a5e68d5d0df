"""The names that a rulebook declares, and whether a text could tell them apart."""

import re
from collections.abc import Iterator, Sequence
from unicodedata import category

from decklab.effects.names import words_of
from decklab.effects.words import COUNTERS, DAMAGE, NAME, TAG, Event, Gauge, Trait, Verb
from decklab.model.card import TAGS
from decklab.model.escaping import quoted
from decklab.model.headers import COMMON_COLUMNS, RARITY, header_key
from decklab.rulebook import limits
from decklab.rulebook.card_text import EFFECT, KEYWORDS, REQUIRES
from decklab.rulebook.script import Script
from decklab.rulebook.values import Values

Fault = tuple[str, str]
"""A dotted path, and what is wrong there."""
Checks = list[tuple[object, str, str]]
"""Whether something is amiss, the key at fault, and why."""

_NAME = re.compile(r"[^\W\d_]+(?:[ _'’-][^\W\d_]+){0,3}")
_LONGEST_NAME = 40
_OUR_COLUMNS = (
    *(column.name for column in (*COMMON_COLUMNS, RARITY)),
    *(EFFECT, KEYWORDS, REQUIRES, TAGS, TAG, NAME),
)
_MOST = {
    "type": limits.MAX_TYPES,
    "stat": limits.MAX_STATS,
    "label": limits.MAX_LABELS,
    "keyword": limits.MAX_KEYWORDS,
    "zone": limits.MAX_ZONES,
    "number": limits.MAX_NUMBERS,
    "phase": limits.MAX_PHASES,
    "rule": limits.MAX_RULES,
}
# Sorts of name that can stand in the same place in a text.
_RIVALS = [{"stat", "label"}, {"stat", "keyword"}, {"label", "keyword"}, {"number", "keyword"}]


def named(typed: str, names: Sequence[str]) -> str | None:
    """The name that some words stand for, as it was declared."""
    if typed in names:
        return typed
    return next((name for name in names if words_of(name) == words_of(typed)), None)


def declared(values: Values) -> dict[str, list[tuple[str, str]]]:
    """For each sort of thing, its names and the paths that declare them."""

    def under(table: str) -> list[tuple[str, str]]:
        return [(name, f"{table}.{name}") for name in values.names_in(table)]

    stats: dict[object, tuple[str, str]] = {}
    for _, path in under("types"):
        for stat in values[f"{path}.stats"]:
            stats.setdefault(words_of(stat) if is_name(stat) else stat, (stat, f"{path}.stats"))
    life = [("life", "player.life")] * (values["player.life"] is not None)
    return {
        "type": under("types"),
        "stat": list(stats.values()),
        "label": [(label, "cards.labels") for label in values["cards.labels"]],
        "keyword": under("keywords"),
        "zone": under("zones"),
        "number": [*under("resources"), *life, *under("player.numbers")],
        "phase": under("turn.phases"),
        "rule": under("rules"),
    }


def name_faults(values: Values, script: Script | None) -> Iterator[Fault]:
    sorts = declared(values)
    for sort, names in sorts.items():
        if len(names) > _MOST[sort]:
            yield names[_MOST[sort]][1], over_the_limit(len(names), sort, _MOST[sort])
            return
    taken: dict[tuple[str, ...], list[tuple[str, str]]] = {}
    for sort, names in sorts.items():
        for name, path in names if sort != "rule" else ():
            others = taken.setdefault(words_of(name), [])
            if fault := _fault_in(name, sort, others):
                yield path, f"{quoted(name)} cannot be the name of a {sort}: {fault}"
            others.append((sort, name))
    if script:
        endings = [name for key in ("win", "lose", "tie") for name in values.names_in(f"end.{key}")]
        others_of_rulebook = (name for names in sorts.values() for name, _ in names)
        yield from _faults_of_words(script, [*endings, *others_of_rulebook])


def _faults_of_words(script: Script, declared: list[str]) -> Iterator[Fault]:
    ours = [str(word) for word in (*Verb, *Event, *Gauge, *Trait)]
    for word in script.words:
        fault = _fault_in(word.name, "word", [])
        if not fault and named(word.name, [*declared, *ours]):
            fault = "the rulebook or the effect language has it already. Choose another."
        if fault:
            yield f"words.{word.name}", f"{quoted(word.name)} cannot be its name: {fault}"
        declared.append(word.name)


def over_the_limit(count: int, sort: str, most: int) -> str:
    return f"{count:,} {sort}s are over the limit of {most}."


def can_name_a_column(name: str) -> bool:
    return not _fault_in(name, "stat", [])


def is_name(name: str) -> bool:
    letters = "".join(sign for sign in name if not category(sign).startswith("M"))
    return len(name) <= _LONGEST_NAME and bool(_NAME.fullmatch(letters))


def _fault_in(name: str, sort: str, others: list[tuple[str, str]]) -> str:
    if not is_name(name):
        return f"a name is one to four words of letters, and at most {_LONGEST_NAME} in all."
    for other_sort, other in others:
        if other_sort == sort or {sort, other_sort} in _RIVALS:
            return f"a text could not tell it from the {other_sort} {quoted(other)}. Rename one."
    if sort in ("stat", "label") and header_key(name) in _OUR_COLUMNS:
        return "every card table has a column of that name. Choose another."
    if sort in ("stat", "label", "keyword") and named(name, (COUNTERS, DAMAGE)):
        return "every card has a number of that name. Choose another."
    if sort == "number" and named(name, (*Gauge, COUNTERS, "cards")):
        return "in a text that is one of the language's own amounts. Choose another."
    return ""
