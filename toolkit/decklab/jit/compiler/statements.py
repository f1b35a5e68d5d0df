"""Compiles the body of one kernel."""

import ast
from collections.abc import Callable, Sequence
from types import FunctionType
from typing import Any, NamedTuple

from decklab.jit.compiler import memory
from decklab.jit.compiler.arithmetic import calculate
from decklab.jit.compiler.expressions import Expressions
from decklab.jit.compiler.functions import Functions, signature_of
from decklab.jit.compiler.loops import walk_of
from decklab.jit.compiler.values import NOTHING, Value, constant, gathered, widened
from decklab.jit.kernels import Mark, mark_of


class _Loop(NamedTuple):
    """The blocks that `continue` and `break` lead to."""

    again: Any
    after: Any


class Body:
    """Each sort of statement has a method of its name. A variable keeps its first value's type."""

    def __init__(self, kernel: FunctionType, functions: Functions) -> None:
        self._file, self._reader = kernel.__code__.co_filename, Expressions(kernel, functions)
        self._writer, self._loops = self._reader.writer, list[_Loop]()
        self._parameters, self._result = signature_of(kernel)

    def write(self, definition: ast.FunctionDef) -> None:
        given = iter(self._writer.function.args)
        for parameter, type_ in zip(definition.args.args, self._parameters, strict=True):
            self._assign(ast.Name(parameter.arg), gathered(type_, given))
        self._block(definition.body)
        if self._result == NOTHING.type:
            self._writer.give(NOTHING)
        else:
            self._writer.unreachable()

    def _block(self, body: Sequence[ast.stmt]) -> None:
        for node in body:
            try:
                getattr(self, f"_{type(node).__name__}")(node)
            except Exception as error:
                error.add_note(f"{self._file}:{node.lineno}: {ast.unparse(node).splitlines()[0]}")
                raise

    def _leave(self, block: Any, go_on_at: Any = None) -> None:
        """What follows a jump is written to a block that nothing leads to, unless one is given."""
        self._writer.branch(block)
        self._writer.position_at_end(go_on_at or self._writer.append_basic_block())

    def _assign(self, target: ast.expr, value: Value) -> None:
        variables = self._reader.variables
        if isinstance(target, ast.Tuple):
            for part, member in zip(target.elts, value.code, strict=True):
                self._assign(part, member)
        elif not isinstance(target, ast.Name):
            memory.store(self._writer, self._reader.place(target), value)
        elif target.id != "_":
            if target.id not in variables:
                variables[target.id] = self._writer.variable(widened(value.type))
            self._writer.set(variables[target.id], value)

    def _Assign(self, node: ast.Assign) -> None:
        value = self._reader.value(node.value)
        for target in node.targets:
            self._assign(target, value)

    def _AugAssign(self, node: ast.AugAssign) -> None:
        def changed(old: Value) -> Value:
            return calculate(self._writer, old, type(node.op), self._reader.value(node.value))

        if isinstance(node.target, ast.Name):
            self._assign(node.target, changed(self._reader.value(node.target)))
        else:
            place = self._reader.place(node.target)
            memory.store(self._writer, place, changed(memory.load(self._writer, place)))

    def _Expr(self, node: ast.Expr) -> None:
        match node.value:
            case ast.Call(called) if mark_of(self._reader.outside(called)) is Mark.PYTHON_ONLY:
                pass
            case value if not isinstance(value, ast.Constant):  # As a docstring is.
                self._reader.value(value)

    def _Pass(self, _: ast.Pass) -> None:
        pass

    def _Return(self, node: ast.Return) -> None:
        value = self._reader.value(node.value) if node.value else NOTHING
        self._writer.give(self._writer.convert(value, self._result))
        self._writer.position_at_end(self._writer.append_basic_block())

    def _If(self, node: ast.If) -> None:
        otherwise, after = self._writer.append_basic_block(), self._writer.append_basic_block()
        self._writer.go_on_if(self._reader.test(node.test).code, otherwise)
        self._block(node.body)
        self._leave(after, otherwise)
        self._block(node.orelse)
        self._leave(after, after)

    def _Match(self, node: ast.Match) -> None:
        subject, after = self._reader.value(node.subject), self._writer.append_basic_block()
        for case in node.cases:
            otherwise = self._writer.append_basic_block()
            self._writer.go_on_if(self._fits(subject, case.pattern).code, otherwise)
            if case.guard:
                self._writer.go_on_if(self._reader.test(case.guard).code, otherwise)
            self._block(case.body)
            self._leave(after, otherwise)
        self._leave(after, after)

    def _fits(self, subject: Value, pattern: Any) -> Value:
        match pattern:
            case ast.MatchAs(None, None):
                return constant(True)
        options: Any = pattern.patterns if isinstance(pattern, ast.MatchOr) else [pattern]
        return self._reader.is_among(subject, [option.value for option in options])

    def _While(self, node: ast.While) -> None:
        self._loop(
            node, lambda done: self._writer.go_on_if(self._reader.test(node.test).code, done)
        )

    def _For(self, node: ast.For) -> None:
        walk = walk_of(node.iter, self._reader)
        self._loop(node, lambda done: self._assign(node.target, walk(done)))

    def _loop(self, node: ast.While | ast.For, begin_round: Callable[[Any], None]) -> None:
        again, done, after = (self._writer.append_basic_block() for _ in range(3))
        self._leave(again, again)
        begin_round(done)
        self._loops.append(_Loop(again, after))
        self._block(node.body)
        self._loops.pop()
        self._leave(again, done)
        self._block(node.orelse)
        self._leave(after, after)

    def _Break(self, _: ast.Break) -> None:
        self._leave(self._loops[-1].after)

    def _Continue(self, _: ast.Continue) -> None:
        self._leave(self._loops[-1].again)
