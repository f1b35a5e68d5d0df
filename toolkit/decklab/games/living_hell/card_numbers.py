"""The numbers in a card's text: which way each is better, and changing one as it is typed."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from decklab.engine.contract import Clause, Parameter
from decklab.games.living_hell.card_types import effect_of, requirement_of
from decklab.games.living_hell.effects import tree
from decklab.games.living_hell.effects.language import Trigger, Verb
from decklab.games.living_hell.effects.scanner import NUMBER, pieces_of
from decklab.games.living_hell.merits import way_of, way_of_more
from decklab.model.card import Card
from decklab.model.limits import MAX_STAT

# The label, value, floor and way of each number, in the order written.
_Numbers = Iterator[tuple[str, int, int, int]]
# Whether a larger number on the right makes a comparison easier to meet.
_EASING = {"<": 1, "<=": 1, "=": 0, ">=": -1, ">": -1}


def parameters_in_text(card: Card) -> list[Parameter]:
    requirement = requirement_of(card)
    required = sorted((*requirement.costs, *requirement.tests), key=lambda part: part.at)
    cells = {
        "effect": (number for at in effect_of(card).abilities for number in _in_ability(at)),
        "requires": (number for part in required for number in _required(part)),
    }
    return [
        Parameter(column, *number, index=index)
        for column, numbers in cells.items()
        for index, number in enumerate(numbers)
    ]


def clauses_in_text(card: Card) -> Iterator[Clause]:
    """One for each step of each ability, and for each thing that the card requires."""
    for ability in effect_of(card).abilities:
        for step in ability.steps:
            alone = replace(ability, steps=(step,))
            yield _clause(alone, way_of(step, ability.trigger), _in_ability(alone))
    requirement = requirement_of(card)
    for part in filter(None, (*requirement.costs, requirement.condition)):
        yield _clause(part, -1, _numbers(part, "", 1))


def _clause(part: object, way: int, numbers: _Numbers) -> Clause:
    wording = re.sub(r"[-+]?\d+", "N", str(part))
    return Clause(wording, way, tuple((value, its_way) for _, value, _, its_way in numbers))


def _required(part: tree.Cost | tree.Test) -> _Numbers:
    if isinstance(part, tree.Cost):
        return _numbers(part, "required ", 1)
    name = str(part).split()[0]
    return _numbers(part, f"required {name if name in ('graveyard', 'life') else 'number'}", 1)


def _in_ability(ability: tree.Ability) -> _Numbers:
    way = way_of(ability.steps, ability.trigger)
    yield from _numbers(ability.filters, str(ability.trigger), way)
    yield from _numbers(ability.costs, "cost in ", 1)
    yield from _numbers(ability.condition, "condition", way)
    yield from _in_steps(ability.steps, ability.trigger)


def _in_steps(steps: tree.Steps, trigger: Trigger) -> _Numbers:
    for part in steps:
        match part:
            case tree.Step():
                yield from _in_step(part, trigger)
            case tree.Branch():
                way = 0 if part.otherwise else way_of(part.then, trigger)
                yield from _numbers(part.condition, "condition", way)
                yield from _in_steps(part.then + part.otherwise, trigger)
            case tree.May():
                yield from _in_steps(part.steps, trigger)
            case tree.Choose():
                yield from _in_steps(sum(part.options, ()), trigger)


def _in_step(step: tree.Step, trigger: Trigger) -> _Numbers:
    name, way, more = str(step.verb), way_of(step, trigger), way_of_more(step, trigger)
    yield from _numbers(step.target, name, way)
    if step.verb == Verb.BUFF:
        for label, change in ("Attack buff", step.amount), ("Defense buff", step.defense):
            if isinstance(change, int):
                yield label, change, -MAX_STAT, more
            else:
                yield from _numbers(change, label, more)
    elif step.has_numbers:
        yield from _numbers(step.amount, name, more)
    yield from _numbers(step.each, name, way)


def _numbers(part: object, label: str, way: int) -> _Numbers:
    """`way` is that of the part's being larger, wider or more often true.

    Down to 1 only: at 0 the text would still promise something that it does not do.
    """
    match part:
        case int():
            yield label, part, min(1, part), way
        case tuple():
            for inner in part:
                yield from _numbers(inner, label, way)
        case tree.Cost() if part.price != tree.Price.SELF:
            yield from _numbers(part.amount, f"{label}{part.price}", -way)
            yield from _numbers(part.filters, "tribute", way)
        case tree.StatFilter(bound=int(bound)):
            yield f"{label}'s {part.stat} bound", bound, 0, way * _EASING[part.comparison]
        case _:
            for inner, its_way in _inner_parts(part):
                yield from _numbers(inner, label, way * its_way)


def _inner_parts(part: object) -> list[tuple[object, int]]:
    match part:
        case tree.Selector(filters=inner) | tree.Condition(ways=inner):
            return [(inner, 1)]
        case tree.Count() | tree.Half():
            return [(part.of, 1)]
        case tree.Minus() | tree.Absence():
            return [(part.of, -1)]
        case tree.StatOf():
            return [(part.of, 0)]
        case tree.StatFilter():
            return [(part.bound, _EASING[part.comparison])]
        case tree.Comparison():
            return [(part.left, -_EASING[part.comparison]), (part.right, _EASING[part.comparison])]
    return []


def with_number(card: Card, parameter: Parameter, value: int) -> Card:
    text = card.text(parameter.column)
    pieces = list(pieces_of(text))
    numbers = [pair for pair in pairwise([pieces[-1], *pieces]) if pair[1].word == NUMBER]
    before, number = numbers[parameter.index]
    has_sign = before.word in ("+", "-")
    written = f"{value:+}" if has_sign or value < 0 else str(value)
    start = before.start if has_sign else number.start
    return card.with_value(parameter.column, text[:start] + written + text[number.end :])
