"""Finds and changes the numbers in a card's text, leaving the rest as the designer typed it."""

import re

from decklab.engine.contract import Parameter
from decklab.games.living_hell.card_types import effect_of, requirement_of
from decklab.games.living_hell.effects.language import COUNTED, Step, Verb
from decklab.model.card import Card
from decklab.model.limits import MAX_STAT

_NUMBER = re.compile(r"([-+−–]\s*)?[0-9]+")
_CONDITION = re.compile(r"graveyard|tribute|life", re.IGNORECASE)


def parameters_in_text(card: Card) -> list[Parameter]:
    in_effect = [number for step in effect_of(card).steps() for number in _numbers_of(step)]
    parameters = [
        Parameter("effect", *number, index=index) for index, number in enumerate(in_effect)
    ]
    for index, word in enumerate(_CONDITION.findall(card.text("requires"))):
        number = getattr(requirement_of(card), word.lower())
        parameters.append(
            Parameter("requires", f"required {word.lower()}", number, min(1, number), index)
        )
    return parameters


def _numbers_of(step: Step) -> list[tuple[str, int, int]]:
    """The label, value and floor of each number of a step, in the order they are written."""
    numbers = []
    if step.verb in COUNTED:
        # Down to 1 only: at 0 the text would still promise something that it does not do.
        numbers.append((str(step.verb), step.amount, min(1, step.amount)))
    if step.filter:
        numbers.append((f"{step.verb!s}'s {step.filter.stat} bound", step.filter.bound, 0))
    if step.verb == Verb.BUFF:
        numbers += [
            ("Attack buff", step.amount, -MAX_STAT),
            ("Defense buff", step.defense, -MAX_STAT),
        ]
    return numbers


def with_number(card: Card, parameter: Parameter, value: int) -> Card:
    text = card.text(parameter.column)
    found = list(_NUMBER.finditer(text))[parameter.index]
    number = f"{value:+}" if found[1] or value < 0 else str(value)
    return card.with_value(parameter.column, text[: found.start()] + number + text[found.end() :])
