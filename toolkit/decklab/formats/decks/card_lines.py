"""The ways to read one line of a deck list. The pool's names decide between them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from decklab.formats.decks.entries import parse_count
from decklab.model.card import Card
from decklab.model.card_names import CardNames, tagged

# Wider than a valid count, so that "-1" and "2.5" are refused as counts rather than as names.
# Every repeat is bounded, which keeps matching linear in the length of the line.
_COUNT = r"(?P<count>[-+−–]?\d{1,40}(?:[.,]\d{1,40}){0,9})"
_TIMES = "[x×✕*]"
_NAME = "(?P<name>.+?)"
_COUNT_FIRST = (
    rf"{_COUNT} ?{_TIMES} {_NAME}",
    rf"{_COUNT} (?:[-–—:] |(?:copies|copy) of )?{_NAME}",
    rf"(?P<count>[-+−–]?\d{{41,}}) {_NAME}",
    rf"{_COUNT} {_NAME}",
    rf"{_COUNT}{_TIMES}{_NAME}",
    rf"{_TIMES} ?{_COUNT} {_NAME}",
    rf"[\[(] ?x?{_COUNT}x? ?[\])] ?{_NAME}",
    rf"{_COUNT} ?[,;:|] ?{_NAME}",
    r"(?P<count>\d{1,4}),(?P<name>\d.*)",
)
_COUNT_LAST = (
    rf"{_NAME}(?: x| ?[×✕*]) ?{_COUNT}",
    rf"{_NAME} {_COUNT}{_TIMES}",
    rf"{_NAME} ?[\[(] ?{_TIMES}? ?{_COUNT}{_TIMES}? ?[\])]",
    rf"{_NAME}(?: ?[,;:|=] ?| [-–—] ){_COUNT}",
)
_STYLES = tuple(re.compile(style, re.IGNORECASE) for style in (*_COUNT_FIRST, *_COUNT_LAST))
# Not after a number or a bracket: "3 13" is three of id 13, and "(SET) 12" is a collector number.
_BARE_NUMBER_LAST = re.compile(rf"(?P<name>.*[^\d)\]]) {_COUNT}")

_BULLET = re.compile(r"^(?:[-–—*+>] |[•·◦▪‣] ?|-(?=[^\W\d])|\d{1,3}[.)] (?=\d))")
_REMARK = re.compile(r" (?:#|//).*")
_SET = r"(?P<set>[A-Z0-9]{2,8}|[a-z0-9]{2,5})"
_COLLECTOR = r"[\w-]{0,6}\d[\w★/]{0,6}"
_EXPORT_MARKS = (
    re.compile(rf" ?[(\[]{_SET}(?:[: -]\w{{1,8}})?[)\]](?: {_COLLECTOR})?(?: \*\w\*)?$"),
    re.compile(r" ?\| ?(?P<set>\w{1,20})(?:\|\w{1,20})?$"),
    re.compile(rf"^\[{_SET}(?::\w{{1,8}})?\] "),
)


class Reading(NamedTuple):
    """One way to split a line, and the cards that its name could be."""

    number: str
    name: str
    cards: Sequence[Card] = ()

    def copies(self) -> int | None:
        try:
            return parse_count(self.number)
        except ValueError:
            return None


def readings(line: str, names: CardNames) -> list[Reading]:
    """The readings that fit the pool. Ornaments are removed only if none fits with them."""
    for text in _trimmed(line):
        if text.isdigit() and not names.named(text):
            break  # A number alone is likelier a stray count or a total than an id.
        splits = list(_splits(text))
        for find in (names.find, lambda name: find_exported(name, names)):
            if fitting := [s._replace(cards=cards) for s in splits if (cards := find(s.name))]:
                return _best(fitting)
    return []


def likeliest(line: str, names: CardNames) -> Reading:
    """How a line that fits no card was probably meant."""
    *_, text = _trimmed(line)
    *counted, whole = _splits(text)
    for split in (whole, *counted):
        if names.draft(split.name):
            return split
    return counted[0] if counted else whole


def find_exported(name: str, names: CardNames) -> Sequence[Card]:
    """The cards meant by a name in quotes, or with the set code that another program added."""
    if len(name) > 2 and name[0] == name[-1] == '"':
        return names.find(name[1:-1].replace('""', '"'))
    for mark in _EXPORT_MARKS:
        # A number or an id in brackets is not a set: it contradicts the name, and must be told.
        found = mark.search(name)
        if found and not found["set"].isdigit() and not names.with_id(found["set"]):
            return names.find(mark.sub("", name))
    return ()


def line_for(card: Card, count: int, names: CardNames) -> str:
    """The plainest line that can only be read as so many of this card."""
    lines = [
        f"{prefix} {name}"
        for prefix in (count, f"{count}x", f"[{count}]")
        for name in (names.label(card), tagged(card), card.id)
    ]
    for line in lines:
        found = readings(line, names)
        if len(found) == 1 and _meaning(found[0]) == (count, card.id, 1):
            return line
    return lines[0]


def _trimmed(line: str) -> Iterator[str]:
    """The line, and then without its bullet, its remark and its trailing punctuation."""
    unbulleted = _BULLET.sub("", line)
    unremarked = _REMARK.sub("", unbulleted)
    return iter(dict.fromkeys((line, unbulleted, unremarked, unremarked.strip(",; ").rstrip("."))))


def _splits(text: str) -> Iterator[Reading]:
    for style in (*_STYLES, _BARE_NUMBER_LAST):
        if found := style.fullmatch(text):
            yield Reading(found["count"], found["name"].strip())
    yield Reading("1", text)


def _meaning(reading: Reading) -> tuple[int | None, str, int]:
    return reading.copies(), reading.cards[0].id, len(reading.cards)


def _best(fitting: list[Reading]) -> list[Reading]:
    if len(fitting) == 1:
        return fitting
    valid = [reading for reading in fitting if reading.copies() is not None] or fitting
    # In "Dread Spot (11)" the number settles which card is meant, so it is not a count.
    settled = {reading.cards[0].name for reading in valid if len(reading.cards) == 1}
    kept = (r for r in valid if len(r.cards) == 1 or r.cards[0].name not in settled)
    return list({_meaning(reading): reading for reading in kept}.values())
