"""What a `for` can go through: a range, a list, an array or a chain, and `enumerate` of any."""

import ast
from collections.abc import Callable
from typing import Any

from decklab.jit.compiler import memory
from decklab.jit.compiler.arithmetic import calculate, compare
from decklab.jit.compiler.expressions import Expressions
from decklab.jit.compiler.values import INT, Group, Value, constant, group_of
from decklab.jit.compiler.writer import Writer
from decklab.jit.records import List

Walk = Callable[[Any], Value]
"""Gives the next item, or if there is none leaves for a block."""


def walk_of(node: ast.expr, reader: Expressions) -> Walk:
    writer = reader.writer
    match node:
        case ast.Call(ast.Name("range"), [end]):
            return _range(writer, constant(0), reader.value(end))
        case ast.Call(ast.Name("range"), [start, end, *step]):
            bounds = reader.value(start), reader.value(end)
            return _range(writer, *bounds, *map(reader.outside, step))
        case ast.Call(ast.Name("enumerate"), [inner], []):
            walk, count = walk_of(inner, reader), _counter(writer, constant(0), 1)
            return lambda done: group_of(tuple, count(), walk(done))
    items = reader.value(node)
    return _chain(writer, *items.code) if isinstance(items.type, Group) else _items(writer, items)


def _counter(writer: Writer, start: Value, step: int) -> Callable[[], Value]:
    following = writer.variable(INT)
    writer.set(following, start)

    def count() -> Value:
        number = writer.get(following)
        writer.set(following, calculate(writer, number, ast.Add, constant(step)))
        return number

    return count


def _range(writer: Writer, start: Value, end: Value, step: int = 1) -> Walk:
    count = _counter(writer, start, step)

    def walk(done: Any) -> Value:
        number = count()
        writer.go_on_if(compare(writer, number, "<" if step > 0 else ">", end).code, done)
        return number

    return walk


def _items(writer: Writer, items: Value) -> Walk:
    if issubclass(items.type, List):
        count = memory.load(writer, memory.field_of(writer, items, "count"))
    else:
        count = constant(items.type._length_)
    indices = _range(writer, constant(0), count)
    return lambda done: memory.load(writer, memory.item_of(writer, items, indices(done)))


def _chain(writer: Writer, items: Value, first: Value, count: Value) -> Walk:
    following, left = writer.variable(INT), _counter(writer, count, -1)
    writer.set(following, first)

    def walk(done: Any) -> Value:
        writer.go_on_if(compare(writer, left(), "!=", constant(0)).code, done)
        item = memory.load(writer, memory.item_of(writer, items, writer.get(following)))
        writer.set(following, memory.load(writer, memory.field_of(writer, item, "after")))
        return item

    return walk
