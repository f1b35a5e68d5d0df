"""The numbers in a text: which way each is better, and changing one as it is typed."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, fields, is_dataclass

from decklab.effects import tree
from decklab.effects.merits import Judge, Merits, sign, steps_within
from decklab.effects.words import Gauge, Verb
from decklab.model.limits import MAX_STAT
from decklab.model.spelling import fold

# Whether a larger number on the right makes a comparison easier to meet.
_EASING = {"<": 1, "<=": 1, "=": 0, ">=": -1, ">": -1}
_SIGN = re.compile(r"[-+−–]\s*$")


@dataclass(frozen=True)
class Figure:
    """A plain number, or something that stands for one, with the way of its being larger.

    A number stays at 1 or more where at 0 the text would promise what it does not do. Only one
    that `is_signed` may cross zero, and any other goes by its size.
    """

    part: tree.Number | Gauge | tree.StatOf | tree.Tally
    label: str
    way: int
    least: int = 1

    @property
    def is_signed(self) -> bool:
        return self.least < 0

    @property
    def value(self) -> int:
        assert isinstance(self.part, int)
        return int(self.part) if self.is_signed else abs(self.part)

    def written_in(self, text: str, value: int) -> str:
        assert isinstance(self.part, tree.Number)
        before, after = text[: self.part.span[0]], text[self.part.span[1] :]
        if self.is_signed and (_SIGN.search(before) or value < 0):
            return f"{_SIGN.sub('', before)}{value:+}{after}"
        return f"{before}{value}{after}"


def numbers_among(figures: Iterator[Figure]) -> list[Figure]:
    """The plain ones, in the order written."""
    found = {at.part.span: at for at in figures if isinstance(at.part, tree.Number)}
    return [found[span] for span in sorted(found)]


def in_effect(effect: tree.Effect, merits: Merits) -> Iterator[Figure]:
    for ability in effect.abilities:
        yield from in_ability(ability, Judge(ability, merits))


def in_ability(ability: tree.Ability, judge: Judge) -> Iterator[Figure]:
    way = judge.way_of(ability.steps)
    yield from figures(ability.filters, str(ability.event), way)
    yield from figures(ability.costs, "cost in ", 1)
    yield from figures(ability.condition, "condition", way)
    yield from _in_steps(ability.steps, judge, 1)


def in_requirement(requirement: tree.Requirement) -> Iterator[Figure]:
    yield from figures(requirement.costs, "required ", 1)
    for test in tree.every(tree.Comparison, requirement.condition):
        names = [tally.name for tally in tree.every(tree.Tally, test)]
        names += [cards.zone for cards in tree.every(tree.Selector, test)]
        name = next(filter(None, names), "number")
        yield from figures(test, f"required {name}", 1)
    presences = tuple(tree.every(tree.Presence, requirement.condition))
    yield from figures(presences, "required card", 1)
    yield from figures(requirement.bearer, "bearer", 1)


def _in_steps(steps: tree.Steps, judge: Judge, side: int) -> Iterator[Figure]:
    """`side` is that of the player who takes them."""
    for part in steps:
        if isinstance(part, tree.Step):
            yield from _in_step(part, judge, side)
        elif isinstance(part, tree.Does):
            yield from _in_steps(part.steps, judge, side * judge.side_of(part))
        else:
            if isinstance(part, tree.Branch | tree.While):
                has_else = isinstance(part, tree.Branch) and part.otherwise
                way = 0 if has_else else side * judge.way_of(part)
                yield from figures(part.condition, "condition", way)
            yield from _in_steps(steps_within(part), judge, side)


def _in_step(step: tree.Step, judge: Judge, side: int) -> Iterator[Figure]:
    name = step.own.name if step.own else step.name or str(step.keyword or step.verb)
    way = side * judge.way_of(step)
    yield from figures((step.target, step.other, step.each), name, way)
    for change in step.changes:
        label, more = f"{change.stat.title()} buff", side * judge.way_of_change(step, change)
        if isinstance(change.by, tree.Number):
            yield Figure(change.by, label, more, -MAX_STAT)
        else:
            yield from figures(change.by, label, more)
    least = int(step.verb is not Verb.SET)
    yield from figures(step.amount, name, side * judge.way_of_more(step), least)


def figures(part: object, label: str, way: int, least: int = 1) -> Iterator[Figure]:
    """`way` is that of the part's being larger, wider or more often true."""
    match part:
        case tree.Number():
            yield Figure(part, label, way * sign(part), min(least, abs(part)))
        case Gauge() | tree.Tally():
            yield Figure(part, label, way)
        case tree.StatOf():
            yield Figure(part, label, way)
            yield from figures(part.of, label, 0)
        case tree.Cost():
            yield from figures(part.among and part.among.filters, "tribute", way)
            yield from figures(part.amount, f"{label}{part.name or part.price}", -way)
        case tree.StatFilter():
            easing = _EASING[part.comparison]
            yield from figures(part.bound, f"{label}'s {part.stat} bound", way * easing, 0)
        case tree.Selector():
            yield from figures(part.count, f"{label}'s count", way)
            yield from figures(part.top, f"{label}'s depth", way)
            yield from figures(part.filters, label, way)
        case _:
            for inner, its_way in _inner_parts(part):
                yield from figures(inner, label, way * its_way)


def _inner_parts(part: object) -> list[tuple[object, int]]:
    match part:
        case tuple():
            return [(inner, 1) for inner in part]
        case tree.Condition():
            return [(part.ways, 1)]
        case tree.Count() | tree.Half():
            return [(part.of, 1)]
        case tree.Minus():
            return [(part.of, -1)]
        case tree.Presence():
            return [(part.of, 1 if part.wanted else -1)]
        case tree.Sum():
            return [(part.left, 1), (part.right, -1 if part.sign == "-" else 1)]
        case tree.Comparison():
            return [(part.left, -_EASING[part.comparison]), (part.right, _EASING[part.comparison])]
    return []


def wording(part: object) -> Hashable:
    """Equal for parts that differ in nothing but the size of their numbers."""
    if isinstance(part, tree.Change) and isinstance(part.by, tree.Number):
        return part.stat
    if isinstance(part, tree.Number):
        return "-N" if part < 0 else "N"
    if is_dataclass(part):
        inner = (getattr(part, field.name) for field in fields(part) if field.compare)
        return type(part).__name__, *map(wording, inner)
    return tuple(map(wording, part)) if isinstance(part, tuple) else fold(str(part))
