"""The ways to read one line of a deck list. The pool's names decide between them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from decklab.formats.decks.entries import parse_count
from decklab.formats.decks.marks import MOST_MARKS, Marks, find_marked, may_be_a_count, peeled
from decklab.model.card import Card
from decklab.model.card_names import CardNames, tagged
from decklab.model.spelling import one_line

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


class Reading(NamedTuple):
    """One way to split a line, the cards that its name could be, and what is left over.

    `number` is blank if the line has no count.
    """

    number: str
    name: str
    cards: Sequence[Card] = ()
    marks: Marks = ()

    def copies(self) -> int | None:
        try:
            return parse_count(self.number) if self.number else 1
        except ValueError:
            return None


def readings(line: str, names: CardNames) -> list[Reading]:
    """The readings that fit the pool. Ornaments are removed only if none fits with them."""
    for text, marks in _trimmed(line):
        if text.isdigit() and not names.named(text):
            break  # A number alone is likelier a stray count or a total than an id.
        if fitting := _fitting(list(_splits(text)), marks, names):
            return fitting
    for text, marks in _cut_short(line):
        # Only with a count: without one, it may be in what was cut off.
        *counted, _ = _splits(text)
        # Marks that follow the name itself have been tried, with more care.
        untried = [split for split in counted if "\t" in line or not text.endswith(split.name)]
        if fitting := _fitting(untried, marks, names):
            return fitting
    return []


def likeliest(line: str, names: CardNames) -> Reading:
    """How a line that fits no card was probably meant."""
    *_, (text, marks) = _trimmed(line)
    *counted, whole = _splits(text)
    drafts = (split for split in (whole, *counted) if names.draft(split.name))
    split = next(drafts, counted[0] if counted else whole)
    *_, (_, more) = (text, ()), *peeled(split.name)
    return split._replace(marks=more + marks)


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


def _fitting(splits: list[Reading], marks: Marks, names: CardNames) -> list[Reading]:
    found = [split._replace(cards=names.find(split.name), marks=marks) for split in splits]
    if not any(reading.cards for reading in found):
        marked = ((split, *find_marked(split.name, names)) for split in splits)
        found = [split._replace(cards=cards, marks=more + marks) for split, cards, more in marked]
    # "Imp - 3 of them" is not one Imp.
    sure = (at for at in found if at.number or not any(map(may_be_a_count, at.marks)))
    return _best([reading for reading in sure if reading.cards])


def _trimmed(line: str) -> Iterator[tuple[str, Marks]]:
    """The line, and then without its bullet, its remark and its trailing punctuation."""
    line = one_line(line)
    unbulleted = _BULLET.sub("", line)
    unremarked = _REMARK.sub("", unbulleted)
    remark = tuple(filter(None, [unbulleted[len(unremarked) :].strip()]))
    unpunctuated = unremarked.strip(",; ").rstrip(".")
    forms = (line, ()), (unbulleted, ()), (unremarked, remark), (unpunctuated, remark)
    return iter(dict.fromkeys(forms))


def _cut_short(line: str) -> Iterator[tuple[str, Marks]]:
    """The line without its further columns, or without the marks that follow a count."""
    cells = line.split("\t")
    for kept in range(min(len(cells) - 1, MOST_MARKS), 0, -1):
        yield " ".join(cells[:kept]), tuple(cells[kept:])
    *_, (text, remark) = _trimmed(line)
    for rest, marks in peeled(text) if len(cells) == 1 else ():
        yield rest, marks + remark


def _splits(text: str) -> Iterator[Reading]:
    for style in (*_STYLES, _BARE_NUMBER_LAST):
        if found := style.fullmatch(text):
            yield Reading(found["count"], found["name"].strip())
    yield Reading("", text)


def _meaning(reading: Reading) -> tuple[int | None, str, int]:
    return reading.copies(), reading.cards[0].id, len(reading.cards)


def _best(fitting: list[Reading]) -> list[Reading]:
    if len(fitting) <= 1:
        return fitting
    valid = [reading for reading in fitting if reading.copies() is not None] or fitting
    # In "Dread Spot (11)" the number settles which card is meant, so it is not a count.
    settled = {reading.cards[0].name for reading in valid if len(reading.cards) == 1}
    kept = (r for r in valid if len(r.cards) == 1 or r.cards[0].name not in settled)
    return list({_meaning(reading): reading for reading in kept}.values())
