"""Compiles a kernel's expressions."""

import ast
import builtins
import inspect
from collections.abc import Callable, Sequence
from functools import reduce
from types import FunctionType
from typing import Any

from decklab.jit.compiler import memory
from decklab.jit.compiler.arithmetic import SIGNS, calculate, compare
from decklab.jit.compiler.built_ins import BUILT_INS
from decklab.jit.compiler.functions import Functions, signature_of
from decklab.jit.compiler.values import (
    BOOL,
    NOTHING,
    Group,
    Value,
    constant,
    flat,
    group_of,
    type_of,
)
from decklab.jit.compiler.writer import Variable, Writer
from decklab.jit.kernels import mark_of
from decklab.jit.records import Bundle, RecordClass, Shortcut, members_of

# Each is the same as a number, a sign, and then its operand.
_UNARY: dict[type, tuple[int, type]] = {ast.USub: (0, ast.Sub), ast.Invert: (-1, ast.BitXor)}


class Expressions:
    """Each sort of node has a method of its name."""

    def __init__(self, kernel: FunctionType, functions: Functions) -> None:
        self._kernel, self._functions = kernel, functions
        self.writer = Writer(functions.of(kernel), functions.is_checked)
        self.variables: dict[str, Variable] = {}

    def value(self, node: ast.expr) -> Value:
        if (known := self.outside(node)) is None:
            value: Value = getattr(self, f"_{type(node).__name__}")(node)
            return value
        return memory.table_of(self.writer, known) if isinstance(known, tuple) else constant(known)

    def test(self, node: ast.expr) -> Value:
        if isinstance(node, ast.BoolOp):
            return self._joined(node.op, node.values, self.test)
        return self.writer.convert(self.value(node), BOOL)

    def outside(self, node: ast.expr) -> Any:
        """What a node stands for, if that is settled before the kernel runs. Otherwise None."""
        match node:
            case ast.Constant(known):
                return known
            case ast.UnaryOp(ast.USub(), ast.Constant(int(known))):
                return -known
            case ast.Name(name) if name not in self._kernel.__code__.co_varnames:
                return self._kernel.__globals__.get(name, vars(builtins).get(name))
            case ast.Attribute(owner, name) if (known := self.outside(owner)) is not None:
                return getattr(known, name)
        return None

    def place(self, node: ast.expr) -> memory.Place:
        if isinstance(node, ast.Attribute):
            return memory.field_of(self.writer, self.value(node.value), node.attr)
        assert isinstance(node, ast.Subscript)
        return memory.item_of(self.writer, self.value(node.value), self.value(node.slice))

    def _Name(self, node: ast.Name) -> Value:
        return self.writer.get(self.variables[node.id])

    def _Tuple(self, node: ast.Tuple) -> Value:
        return group_of(tuple, *map(self.value, node.elts))

    def _Attribute(self, node: ast.Attribute) -> Value:
        return self._member(self.value(node.value), node.attr)

    def _member(self, owner: Value, name: str) -> Value:
        if not isinstance(owner.type, Group):
            return memory.load(self.writer, memory.field_of(self.writer, owner, name))
        if isinstance(shortcut := inspect.getattr_static(owner.type.sort, name, None), Shortcut):
            return reduce(self._member, shortcut.path, owner)
        member: Value = owner.code[list(members_of(owner.type.sort)).index(name)]
        return member

    def _Subscript(self, node: ast.Subscript) -> Value:
        items = self.value(node.value)
        if isinstance(items.type, Group):
            member: Value = items.code[self.outside(node.slice)]
            return member
        return memory.load(self.writer, memory.item_of(self.writer, items, self.value(node.slice)))

    def _BinOp(self, node: ast.BinOp) -> Value:
        return calculate(self.writer, self.value(node.left), type(node.op), self.value(node.right))

    def _UnaryOp(self, node: ast.UnaryOp) -> Value:
        if isinstance(node.op, ast.Not):
            return Value(BOOL, self.writer.not_(self.test(node.operand).code))
        number, sign = _UNARY[type(node.op)]
        return calculate(self.writer, constant(number), sign, self.value(node.operand))

    def _IfExp(self, node: ast.IfExp) -> Value:
        test = self.test(node.test)
        return self.writer.choice(
            test, lambda: self.value(node.body), lambda: self.value(node.orelse)
        )

    def _BoolOp(self, node: ast.BoolOp) -> Value:
        return self._joined(node.op, node.values, self.value)

    def _joined(
        self, word: ast.boolop, parts: Sequence[ast.expr], read: Callable[[ast.expr], Value]
    ) -> Value:
        """By halves, since a rule may have more parts than Python has room for calls."""
        if not (half := len(parts) // 2):
            return read(parts[0])
        first = self._joined(word, parts[:half], read)
        ways = (lambda: self._joined(word, parts[half:], read)), (lambda: first)
        return self.writer.choice(first, *(ways if isinstance(word, ast.And) else ways[::-1]))

    def _Compare(self, node: ast.Compare) -> Value:
        left = self.value(node.left)
        match node:
            case ast.Compare(_, [ast.In()], [ast.Tuple(options)]):
                return self.is_among(left, options)
        return self._compared(left, node.ops, node.comparators)

    def is_among(self, value: Value, options: Sequence[ast.expr]) -> Value:
        return self._joined(
            ast.Or(), options, lambda at: compare(self.writer, value, "==", self.value(at))
        )

    def _compared(self, left: Value, signs: list[ast.cmpop], others: list[ast.expr]) -> Value:
        right = self.value(others[0])
        holds = compare(self.writer, left, SIGNS[type(signs[0])], right)
        if len(signs) == 1:
            return holds
        return self.writer.choice(
            holds, lambda: self._compared(right, signs[1:], others[1:]), lambda: holds
        )

    def _Call(self, node: ast.Call) -> Value:
        called, writer = self.outside(node.func), self.writer
        arguments = list(map(self.value, node.args))
        if called in BUILT_INS:
            return BUILT_INS[called](writer, *arguments) or NOTHING
        if isinstance(called, RecordClass) and not (arguments or node.keywords):
            return memory.blank(writer, called)
        if isinstance(called, type) and issubclass(called, Bundle):
            return writer.convert(group_of(called, *arguments), type_of(called))
        if not mark_of(called):
            raise TypeError(f"{ast.unparse(node.func)} is not a kernel")
        parameters, result = signature_of(called)
        given = (writer.convert(*pair) for pair in zip(arguments, parameters, strict=True))
        return writer.call_kernel(self._functions.of(called), flat(*given), result)
