"""Merges two edits of one text, line by line."""

from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

Chooser = Callable[[int, str, str], bool]
"""Given a clash's first line, their text and mine, says whether mine wins."""


class _Change(NamedTuple):
    start: int
    end: int
    lines: Sequence[str]
    is_mine: bool


def merged_text(base: str, theirs: str, mine: str, mine_wins: Chooser) -> str:
    old = _lines(base)
    changes = [*_changes(old, _lines(theirs), False), *_changes(old, _lines(mine), True)]
    merged, done = list[str](), 0
    for group in _overlapping(sorted(changes)):
        start, end = group[0].start, max(change.end for change in group)
        same = old[start:end]
        other, own = (_applied(old, start, end, group, is_mine) for is_mine in (False, True))
        if own == same or other in (same, own):
            chosen = other if own == same else own
        elif start == end:  # Each has added something of its own.
            chosen = [*other, *own]
        else:
            chosen = own if mine_wins(start + 1, "\n".join(other), "\n".join(own)) else other
        merged, done = [*merged, *old[done:start], *chosen], end
    return "\n".join([*merged, *old[done:]])


def _lines(text: str) -> list[str]:
    return text.split("\n")


def _changes(old: list[str], new: list[str], is_mine: bool) -> Iterator[_Change]:
    for tag, start, end, first, last in SequenceMatcher(None, old, new, False).get_opcodes():
        if tag == "replace" and end - start == last - first:  # So only the very line clashes.
            for at, line in enumerate(new[first:last], start):
                yield _Change(at, at + 1, [line], is_mine)
        elif tag != "equal":
            yield _Change(start, end, new[first:last], is_mine)


def _overlapping(changes: Sequence[_Change]) -> list[list[_Change]]:
    groups: list[list[_Change]] = []
    for change in changes:
        if groups and any(change.start < at.end or change[:2] == at[:2] for at in groups[-1]):
            groups[-1].append(change)
        else:
            groups.append([change])
    return groups


def _applied(
    old: list[str], start: int, end: int, changes: Sequence[_Change], is_mine: bool
) -> list[str]:
    lines: list[str] = []
    for change in (at for at in changes if at.is_mine == is_mine):
        lines, start = [*lines, *old[start : change.start], *change.lines], change.end
    return lines + old[start:end]
