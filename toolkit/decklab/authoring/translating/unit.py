"""Puts the kernels of a whole `game.py` together, with the entry that the engine calls."""

import ast
import builtins
import inspect
from collections.abc import Callable, Iterable, Sequence
from types import FunctionType
from typing import Any

from decklab.authoring.describing import Call
from decklab.authoring.loading import Source, refuse
from decklab.authoring.members.kinds import NOTHING, NUMBER
from decklab.authoring.translating.scope import NEW_LIST, Code, Scope, common_kind, told
from decklab.authoring.translating.statements import Body, Item
from decklab.authoring.vocabulary import Vocabulary

_HEADING = """\
from decklab.authoring.members.kinds import Found
from decklab.engine.records.position import FIRST_PLAYER, Game, Position, Scratch
from decklab.engine.records.setup import Setup
from decklab.jit.kernels import entry, kernel"""
_ENTRY = """\
@entry
def run(
    setup: Setup, board: Position, scratch: Scratch, rule: int, first: int, second: int, number: int
) -> int:
    game, me = Game(setup, board, scratch), FIRST_PLAYER + scratch.own.side"""
_SLOTS = "me", "first", "second", "number"


class Translation:
    """None of the author's own names or texts is written into the kernels."""

    def __init__(self, source: Source, vocabulary: Vocabulary) -> None:
        self.source, self.vocabulary = source, vocabulary
        self._imports: dict[Callable[..., Any], str] = {}
        self._known: dict[object, Code] = {}
        self._kernels, self._branches = list[str](), list[str]()
        self._callers: list[FunctionType] = []

    @property
    def text(self) -> str:
        names = self._imports.items()
        imports = (f"from {at.__module__} import {at.__name__} as {name}" for at, name in names)
        parts = _HEADING, *imports, *self._kernels, _ENTRY, *self._branches, "    return 0\n"
        return "\n".join(parts)

    def add_rule(self, index: int, call: Call, kinds: Sequence[str]) -> None:
        """`kinds` are by slot."""
        self._callers, arguments = [], [Code(_SLOTS[at], kinds[at]) for at in call.slots.values()]
        with self.source.at_line(call.function.__code__.co_firstlineno):
            code = self.call(call.function, arguments, call.may_act)
            why = f"An amount is a number, and this gives {told(code.kind)}."
            refuse(call.is_amount and code.kind != NUMBER, why)
        result = code.text if call.is_amount else code.as_test
        self._branches.append(f"    if rule == {index}: return {result}")

    def name_for(self, kernel: Callable[..., Any]) -> str:
        return self._imports.setdefault(kernel, f"{kernel.__name__}_{len(self._imports)}")

    def call(self, function: FunctionType, arguments: Sequence[Code], may_act: bool) -> Code:
        why = f"{function.__name__} calls itself, which cannot be compiled. Write a loop."
        refuse(function in self._callers, why)
        key = function, may_act, *(at.kind for at in arguments)
        if key not in self._known:
            self._callers.append(function)
            self._known[key] = self._function(function, arguments, may_act)
            self._callers.pop()
        return _calling(self._known[key], arguments)

    def _function(self, function: FunctionType, arguments: Sequence[Code], may_act: bool) -> Code:
        node, code = self.source.definition_of(function), function.__code__
        assert node
        cells = (cell.cell_contents for cell in function.__closure__ or ())
        closure = dict(zip(code.co_freevars, cells, strict=True))
        assigned = frozenset([*code.co_varnames, *code.co_cellvars])
        scope = Scope(self, vars(builtins) | function.__globals__ | closure, may_act, assigned)
        lines = node.body if isinstance(node.body, list) else [_near(node, ast.Return(node.body))]
        with self.source.at_line(node.lineno):
            refuse(node.args.vararg or node.args.kwarg, "Name each parameter, with no * or **.")
            names = inspect.signature(function).parameters
            body = Body(scope, dict(zip(names, arguments, strict=True)), lines)
            why = "This can reach its end with no return. Give it a last one."
            refuse(body.can_run_off and not common_kind(body.gives, NOTHING), why)
        return self._added(body)

    def listed(self, scope: Scope, item: ast.expr, loops: Sequence[ast.comprehension]) -> Code:
        """A comprehension is a kernel of its own, so that it stays an expression."""
        body = _near(item, Item(item))
        for loop in reversed(loops):
            for test in reversed(loop.ifs):
                body = _near(item, ast.If(test, [body], []))
            body = _near(item, ast.For(loop.target, loop.iter, [body], []))
        own = _names_in(loop.target for loop in loops)
        read = _names_in([body]) - own | _names_in([loops[0].iter])
        taken = {name: scope.variables[name] for name in sorted(read & scope.settled)}
        inner = Scope(self, scope.outside, False, scope.assigned | own)
        return _calling(self._added(Body(inner, taken, [body])), list(taken.values()))

    def _added(self, body: Body) -> Code:
        name = f"f{len(self._kernels)}"
        self._kernels.append(body.as_kernel(name))
        return Code(name, body.gives)


def _near(node: ast.AST, statement: ast.stmt) -> ast.stmt:
    return ast.copy_location(statement, node)


def _names_in(nodes: Iterable[ast.AST]) -> set[str]:
    return {at.id for node in nodes for at in ast.walk(node) if isinstance(at, ast.Name)}


def _calling(kernel: Code, arguments: Sequence[Code]) -> Code:
    words = ["game", *(at.text for at in arguments), *[NEW_LIST] * kernel.is_list]
    return Code(f"{kernel}({', '.join(words)})", kernel.kind)
