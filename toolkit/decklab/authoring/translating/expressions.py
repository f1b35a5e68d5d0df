"""Translates names, lists and operators."""

import ast
from collections.abc import Sequence

from decklab.authoring.loading import Refusal, refuse
from decklab.authoring.members.kinds import CARD, LIST, NOTHING, NUMBER, PLAYER, TEXT, TRUTH
from decklab.authoring.translating import support
from decklab.authoring.translating.scope import (
    NEW_LIST,
    NONE,
    Code,
    Scope,
    common_kind,
    list_of,
    one_kind,
    told,
    written,
)
from decklab.model.escaping import quoted
from decklab.model.spelling import did_you_mean, nearest

_MOST_WRITTEN = 100
_SIGNS: dict[type, str] = {ast.Add: "+", ast.Sub: "-", ast.And: " and ", ast.Or: " or "}
_ORDERINGS: dict[type, str] = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_CHECKED = {ast.Mult: support.times, ast.FloorDiv: support.divided, ast.Mod: support.remainder}
_INSTEAD: dict[type, str] = {
    ast.GeneratorExp: "Put it in [square brackets], or straight into sum, any, all, min or max.",
    ast.JoinedStr: "Text is only for names. The story tells itself.",
    ast.Lambda: "Write a function with def, outside this one.",
    ast.NamedExpr: "Assign on a line of its own.",
    ast.Slice: "Write a comprehension over a range instead.",
    ast.Yield: "Return a list instead.",
    ast.Div: "Numbers are whole. Write // to divide and round down.",
    ast.Pow: "Write it as a product.",
}
_KINDS = "A rule has whole numbers, cards, players, and lists of those."


def _cannot(node: ast.AST, cause: ast.AST | None = None) -> Refusal:
    instead = _INSTEAD.get(type(cause or node), _KINDS)
    return Refusal(f"{written(node)} cannot be compiled. {instead}")


def as_kind(code: Code, node: ast.expr, kind: str) -> Code:
    """LIST stands for any list."""
    fits = code.is_list if kind == LIST else common_kind(code.kind, kind) == kind
    refuse(not fits, f"{written(node)} is {told(code.kind)}, and {told(kind)} is needed here.")
    return code


class Expressions:
    """Each sort of node has a method of its name. `calls` adds those for members and functions."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope

    def value(self, node: ast.expr) -> Code:
        with self.scope.unit.source.at_line(node.lineno):
            if not (method := getattr(self, f"_{type(node).__name__}", None)):
                raise _cannot(node)
            code: Code = method(node)
        return code

    def of_kind(self, node: ast.expr, kind: str = NUMBER) -> Code:
        return as_kind(self.value(node), node, kind)

    def test(self, node: ast.expr) -> str:
        return self.value(node).as_test

    # Names and constants

    def _Constant(self, node: ast.Constant) -> Code:
        return self._constant(node.value, node)

    def _constant(self, value: object, node: ast.expr) -> Code:
        if isinstance(value, int) and abs(value) <= support.LARGEST:
            return Code(f"({int(value)})")
        if isinstance(value, str):
            return Code("0", TEXT + value)
        if isinstance(value, tuple | list | range):
            return self._list([self._constant(at, node) for at in value[: _MOST_WRITTEN + 1]], node)
        if value is not None:
            raise _cannot(node)
        return NONE

    def _Name(self, node: ast.Name) -> Code:
        if node.id not in self.scope.assigned:
            return self._constant(self.outside(node.id), node)
        why = f"{node.id} may have no value here. Give it one before the if or loop that sets it."
        refuse(node.id not in self.scope.settled, why)
        return self.scope.variables[node.id]

    def outside(self, name: str) -> object:
        if name not in self.scope.outside:
            hint = did_you_mean(nearest(name, [*self.scope.variables, *self.scope.outside]))
            raise Refusal(f"Nothing is called {quoted(name)}.{hint}")
        return self.scope.outside[name]

    # Lists

    def _List(self, node: ast.List | ast.Tuple) -> Code:
        return self._list(list(map(self.value, node.elts)), node)

    _Tuple = _List

    def _list(self, items: Sequence[Code], node: ast.expr) -> Code:
        refuse(len(items) > _MOST_WRITTEN, f"A fixed list has at most {_MOST_WRITTEN} items.")
        kinds, text = [at.kind for at in items or [NONE]], NEW_LIST
        for item in items:
            text = self.scope.checking(support.appended, node, text, item)
        return Code(text, one_kind(*map(list_of, kinds)))

    def _ListComp(self, node: ast.ListComp | ast.GeneratorExp) -> Code:
        return self.scope.unit.listed(self.scope, node.elt, node.generators)

    def _Subscript(self, node: ast.Subscript) -> Code:
        items, index = self.of_kind(node.value, LIST), self.of_kind(node.slice)
        return Code(self.scope.checking(support.item, node, items, index), items.kind_of_items)

    # Operators

    def _BinOp(self, node: ast.BinOp) -> Code:
        left = self.value(node.left)
        if not (left.is_list and isinstance(node.op, ast.Add)):
            return self.calculated(as_kind(left, node.left, NUMBER), node.op, node.right, node)
        right, scope = self.of_kind(node.right, LIST), self.scope
        text = scope.checking(
            support.joined, node, scope.calling(support.kept, NEW_LIST, left), right
        )
        return Code(text, one_kind(left.kind, right.kind))

    def calculated(
        self, left: Code, sign: ast.operator, other: ast.expr, node: ast.expr | ast.stmt
    ) -> Code:
        right = self.of_kind(other)
        if type(sign) in _SIGNS:
            return Code(f"({left} {_SIGNS[type(sign)]} {right})")
        if type(sign) not in _CHECKED:
            raise _cannot(node, sign)
        return Code(self.scope.checking(_CHECKED[type(sign)], node, left, right))

    def _UnaryOp(self, node: ast.UnaryOp) -> Code:
        if isinstance(node.op, ast.Not):
            return Code(f"(not {self.test(node.operand)})")
        if isinstance(node.op, ast.Invert):
            raise _cannot(node)
        return Code(
            f"(0 {'-' if isinstance(node.op, ast.USub) else '+'} {self.of_kind(node.operand)})"
        )

    def _BoolOp(self, node: ast.BoolOp) -> Code:
        values, word = list(map(self.value, node.values)), _SIGNS[type(node.op)]
        if (kind := common_kind(*(at.kind for at in values))) in (NUMBER, CARD, PLAYER):
            return Code(f"({word.join(at.text for at in values)})", kind)
        return Code(f"({word.join(at.as_test for at in values)})", TRUTH)

    def _IfExp(self, node: ast.IfExp) -> Code:
        test, yes, no = self.test(node.test), self.value(node.body), self.value(node.orelse)
        return Code(f"({yes} if {test} else {no})", one_kind(yes.kind, no.kind))

    def _Compare(self, node: ast.Compare) -> Code:
        if all(type(sign) in _ORDERINGS for sign in node.ops):
            text = self.of_kind(node.left).text
            for sign, right in zip(node.ops, node.comparators, strict=True):
                text += f" {_ORDERINGS[type(sign)]} {self.of_kind(right)}"
            return Code(f"({text})")
        refuse(len(node.ops) > 1, 'Write each comparison apart, and join them with "and".')
        is_denied = isinstance(node.ops[0], ast.NotEq | ast.IsNot | ast.NotIn)
        text = self._match(self.value(node.left), node.ops[0], node.comparators[0])
        return Code(f"({'not ' * is_denied}{text})")

    def _match(self, left: Code, sign: ast.cmpop, other: ast.expr) -> str:
        if isinstance(sign, ast.In | ast.NotIn):
            items = self.of_kind(other, LIST)
            one_kind(list_of(left.kind), items.kind)
            return f"{self.scope.calling(support.copies, items, left)} != 0"
        right = self.value(other)
        if left.kind.startswith(TEXT) and right.kind.startswith(TEXT):
            return str(left.kind == right.kind)
        is_identity = isinstance(sign, ast.Is | ast.IsNot)
        refuse(is_identity and right != NONE, 'Write == or !=, since "is" is only for None.')
        kind = one_kind(left.kind, right.kind)
        refuse(kind not in (NUMBER, CARD, PLAYER, NOTHING), f"This cannot compare {told(kind)}.")
        return f"{left} == {right}"
