"""Parses cells, and a rulebook's texts. No text is ever evaluated as Python."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from decklab.effects.names import Names
from decklab.effects.scanner import Piece
from decklab.effects.tree import Amount, Condition, Effect, Requirement, Selector, Steps
from decklab.model.limits import MAX_POOL_CARDS

if TYPE_CHECKING:
    from decklab.effects.grammar import Grammar

_STARTS = {"effect": "effect", "requires": "requirement", "keywords": "keywords"}


def parse_effect(text: str, names: Names) -> Effect:
    return _parse(text, "effect", names) if text else Effect()


def parse_keywords(text: str, names: Names) -> Effect:
    """A list such as "Taunt, Armour 2", as the `always` ability that it stands for."""
    return _parse(text, "keywords", names) if text else Effect()


def parse_requirement(text: str, names: Names) -> Requirement:
    return _parse(text, "requirement", names) if text else Requirement()


def parse_steps(text: str, names: Names) -> Steps:
    steps: Steps = _parse(text, "steps", names)
    return steps


def parse_condition(text: str, names: Names) -> Condition:
    condition: Condition = _parse(text, "condition", names)
    return condition


def parse_selector(text: str, names: Names) -> Selector:
    selector: Selector = _parse(text, "selector", names)
    return selector


def parse_amount(text: str, names: Names) -> Amount:
    amount: Amount = _parse(text, "formula", names)
    return amount


def pieces_of(text: str, names: Names, column: str) -> list[Piece]:
    """Of a cell in the language, each with its meaning there. The last is END."""
    return _grammar().read(text, _STARTS[column], names)


def source_of(part: object, text: str, names: Names, column: str) -> Piece:
    """The words that some part of an `effect` or `requires` cell was made from."""
    return _grammar().source_of(part, text, _STARTS[column], names)


@lru_cache(3 * MAX_POOL_CARDS)
def _parse(text: str, start: str, names: Names) -> Any:
    return _grammar().parse(text, start, names)


@cache
def _grammar() -> "Grammar":
    # Only a pool with some text waits for Lark to be imported.
    from decklab.effects.grammar import Grammar

    return Grammar()
