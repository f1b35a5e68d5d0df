"""Finds and changes the numbers in a card's text, leaving the rest as the designer typed it."""

from collections.abc import Iterator
from itertools import pairwise

from decklab.engine.contract import Parameter
from decklab.games.living_hell.card_types import effect_of, requirement_of
from decklab.games.living_hell.effects import tree
from decklab.games.living_hell.effects.language import Verb
from decklab.games.living_hell.effects.scanner import NUMBER, pieces_of
from decklab.model.card import Card
from decklab.model.limits import MAX_STAT

# The label, value and floor of each number, in the order written.
_Numbers = Iterator[tuple[str, int, int]]


def parameters_in_text(card: Card) -> list[Parameter]:
    requirement = requirement_of(card)
    required = sorted((*requirement.costs, *requirement.tests), key=lambda part: part.at)
    cells = {
        "effect": _numbers(effect_of(card).abilities, ""),
        "requires": (number for part in required for number in _required(part)),
    }
    return [
        Parameter(column, *number, index=index)
        for column, numbers in cells.items()
        for index, number in enumerate(numbers)
    ]


def _required(part: tree.Cost | tree.Test) -> _Numbers:
    if isinstance(part, tree.Cost):
        return _numbers(part, "required ")
    name = str(part).split()[0]
    return _numbers(
        part, f"required {name}" if name in ("graveyard", "life") else "required number"
    )


def _numbers(part: object, label: str) -> _Numbers:
    """Down to 1 only: at 0 the text would still promise something that it does not do."""
    match part:
        case int():
            yield label, part, min(1, part)
        case tuple():
            for inner in part:
                yield from _numbers(inner, label)
        case tree.Ability():
            yield from _numbers(part.filters, str(part.trigger))
            yield from _numbers(part.costs, "cost in ")
            yield from _numbers((part.condition, part.steps), "condition")
        case tree.Step():
            yield from _in_step(part)
        case tree.Cost() if part.price != tree.Price.SELF:
            yield from _numbers(part.amount, f"{label}{part.price}")
            yield from _numbers(part.filters, "tribute")
        case tree.StatFilter(bound=int(bound)):
            yield f"{label}'s {part.stat} bound", bound, 0
        case _:
            yield from _numbers(_inner_parts(part), label) if part else ()


def _inner_parts(part: object) -> tuple[object, ...]:
    match part:
        case tree.StatFilter(bound=inner) | tree.Selector(filters=inner) | tree.May(steps=inner):
            return (inner,)
        case tree.Count() | tree.StatOf() | tree.Half() | tree.Minus() | tree.Absence():
            return (part.of,)
        case tree.Comparison():
            return part.left, part.right
        case tree.Branch():
            return part.condition, part.then, part.otherwise
        case tree.Condition(ways=blocks) | tree.Choose(options=blocks):
            return blocks
    return ()


def _in_step(step: tree.Step) -> _Numbers:
    name = str(step.verb)
    yield from _numbers(step.target, name)
    if step.verb == Verb.BUFF:
        for label, change in ("Attack buff", step.amount), ("Defense buff", step.defense):
            yield from (
                [(label, change, -MAX_STAT)] if isinstance(change, int) else _numbers(change, label)
            )
    elif step.has_numbers:
        yield from _numbers(step.amount, name)
    yield from _numbers(step.each, name)


def with_number(card: Card, parameter: Parameter, value: int) -> Card:
    text = card.text(parameter.column)
    pieces = list(pieces_of(text))
    numbers = [pair for pair in pairwise([pieces[-1], *pieces]) if pair[1].word == NUMBER]
    before, number = numbers[parameter.index]
    has_sign = before.word in ("+", "-")
    written = f"{value:+}" if has_sign or value < 0 else str(value)
    start = before.start if has_sign else number.start
    return card.with_value(parameter.column, text[:start] + written + text[number.end :])
