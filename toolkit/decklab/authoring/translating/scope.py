"""What is known while one function is being translated."""

from __future__ import annotations

import ast
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from types import FunctionType
from typing import Any, NamedTuple, Protocol

from decklab.authoring.loading import Source, refuse
from decklab.authoring.members.kinds import CARD, LIST, NOTHING, NUMBER, PLAYER, TEXT, TRUTH
from decklab.authoring.vocabulary import Vocabulary
from decklab.model.escaping import quoted

NEW_LIST = "Found()"
_TOLD = {NOTHING: "None", TRUTH: "a mixed test", LIST: "a list", LIST + NOTHING: "a list"}


class Code(NamedTuple):
    """An expression of a kernel."""

    text: str
    kind: str = NUMBER

    def __format__(self, _: str) -> str:
        return self.text

    @property
    def is_list(self) -> bool:
        return self.kind.startswith(LIST)

    @property
    def kind_of_items(self) -> str:
        return self.kind.removeprefix(LIST)

    @property
    def as_test(self) -> str:
        if self.kind.startswith(TEXT):
            return str(self.kind != TEXT)
        return f"({self.text}{'.items.count' * self.is_list} != 0)"


NONE = Code("0", NOTHING)


class Unit(Protocol):
    """The program that is being written."""

    source: Source
    vocabulary: Vocabulary

    def name_for(self, kernel: Callable[..., Any]) -> str: ...

    def call(self, function: FunctionType, arguments: Sequence[Code], may_act: bool) -> Code: ...

    def listed(self, scope: Scope, item: ast.expr, loops: Sequence[ast.comprehension]) -> Code: ...


@dataclass
class Scope:
    """A name that it has not `assigned` is looked for `outside`.

    Of its `variables`, only those that are `settled` surely have a value by now.
    """

    unit: Unit
    outside: Mapping[str, object]
    may_act: bool
    assigned: frozenset[str]
    variables: dict[str, Code] = field(default_factory=dict)
    settled: frozenset[str] = frozenset()

    def calling(self, kernel: Callable[..., Any], *arguments: object) -> str:
        return f"{self.unit.name_for(kernel)}({', '.join(map(format, arguments))})"

    def checking(
        self, kernel: Callable[..., Any], node: ast.expr | ast.stmt, *values: object
    ) -> str:
        """A call of one that can fail."""
        return self.calling(kernel, "game", *values, node.lineno)

    def check_acting(self, node: ast.AST) -> None:
        why = "changes the game. Only a move, a step or an on may, outside any comprehension."
        refuse(not self.may_act, f"{written(node)} {why}")


def written(node: ast.AST) -> str:
    return quoted(ast.unparse(node).partition("\n")[0])


def common_kind(*kinds: str) -> str:
    """Or "". None can stand for a card or a player, and an empty list for any list."""
    distinct = set(kinds)
    if all(kind.startswith(LIST) for kind in distinct):
        distinct = distinct - {LIST + NOTHING} or distinct
    if TRUTH in distinct and distinct <= {TRUTH, NUMBER, NOTHING}:
        return TRUTH
    if distinct in ({CARD, NOTHING}, {PLAYER, NOTHING}):
        distinct.remove(NOTHING)
    return distinct.pop() if len(distinct) == 1 else ""


def one_kind(*kinds: str) -> str:
    kind = common_kind(*kinds)
    refuse(not kind, f"This mixes {' with '.join(map(told, dict.fromkeys(kinds)))}.")
    return kind


def list_of(kind: str) -> str:
    refuse(kind.startswith((LIST, TEXT)), "A list holds only numbers, cards or players.")
    return LIST + kind


def told(kind: str) -> str:
    if kind.startswith(TEXT):
        return f"the text {quoted(kind.removeprefix(TEXT))}"
    return _TOLD.get(kind) or f"a {kind}" + "s" * kind.startswith(LIST)
