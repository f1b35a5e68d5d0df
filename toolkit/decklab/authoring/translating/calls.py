"""Translates the members of cards and players, and calls."""

import ast
import inspect
from collections.abc import Sequence
from types import FunctionType

from decklab.authoring.declaring import Trigger
from decklab.authoring.loading import Refusal, refuse
from decklab.authoring.members.kinds import CARD, LIST, NOTHING, PLAYER, TEXT, TRUTH
from decklab.authoring.translating import support
from decklab.authoring.translating.built_ins import built_in
from decklab.authoring.translating.expressions import Expressions
from decklab.authoring.translating.scope import NEW_LIST, Code, told, written
from decklab.authoring.vocabulary import Member
from decklab.engine.machine.own_rules import Fault
from decklab.model.escaping import quoted


class WithCalls(Expressions):
    def member(self, owner: ast.expr, name: str) -> tuple[Code, Member]:
        """The card or player, which must not be None, and its member."""
        scope, (text, kind) = self.scope, self.value(owner)
        vocabulary = scope.unit.vocabulary
        if kind == NOTHING:  # A variable that is first given one further down a loop.
            kind = CARD if name in vocabulary.members[CARD] else PLAYER
            if isinstance(owner, ast.Name) and owner.id in scope.variables:
                scope.variables[owner.id] = Code(text, kind)
        instead = " Make a new list, with + or a comprehension." * kind.startswith(LIST)
        why = f"{written(owner)} is {told(kind)}, which has no {quoted(name)}.{instead}"
        refuse(kind not in (CARD, PLAYER), why)
        known = scope.checking(support.checked, owner, text, Fault.NO_CARD.value)
        return Code(known, kind), vocabulary.member(kind, name)

    def using(self, member: Member, owner: Code, *values: Code) -> Code:
        room = [NEW_LIST] * member.gives.startswith(LIST)
        text = self.scope.calling(member.kernel, "game", owner, *member.given, *values, *room)
        return Code(text, member.gives)

    def _Attribute(self, node: ast.Attribute) -> Code:
        owner, member = self.member(node.value, node.attr)
        hint = ' To ask, write "not card.exhausted".' * (node.attr == "ready")
        refuse(not member.is_attribute, f"{node.attr} must be called, with brackets.{hint}")
        return self.using(member, owner)

    def _Call(self, node: ast.Call) -> Code:
        code = self.called(node)
        refuse(code.kind == NOTHING, f"{written(node)} gives nothing. Put it on a line of its own.")
        return code

    def called(self, node: ast.Call) -> Code:
        """It may give nothing."""
        unit, called = self.scope.unit, node.func
        if isinstance(called, ast.Attribute):
            owner, member = self.member(called.value, called.attr)
            refuse(member.is_attribute, f"{called.attr} is not called. Leave out the brackets.")
            return self._method(member, owner, node, _bound(member.signature, node))
        if not isinstance(called, ast.Name) or called.id in self.scope.assigned:
            raise Refusal("A function can be called only by the name that its def gives it.")
        function = self.outside(called.id)
        if isinstance(function, Trigger):
            subject, *others = _bound(inspect.signature(function), node)
            owner, member = self.member(subject, "announce")
            return self._method(member, owner, node, [_constant(function.name, node), *others])
        if isinstance(function, FunctionType) and unit.source.definition_of(function):
            values = list(map(self.value, _bound(inspect.signature(function), node)))
            return unit.call(function, values, self.scope.may_act)
        return built_in(function, node, self)

    def _method(
        self, member: Member, owner: Code, node: ast.Call, given: Sequence[ast.expr]
    ) -> Code:
        if member.acts:
            self.scope.check_acting(node)
        kinds = (at.annotation for at in member.signature.parameters.values())
        return self.using(member, owner, *map(self._argument, given, kinds))

    def _argument(self, node: ast.expr, kind: str) -> Code:
        vocabulary = self.scope.unit.vocabulary
        if kind == TRUTH:
            return Code(self.test(node))
        if not vocabulary.takes_text(kind):
            return self.of_kind(node, kind)
        text = self.value(node).kind
        refuse(not text.startswith(TEXT), f"Name the {kind} in quotes.")
        return Code(str(vocabulary.number_for(kind, text.removeprefix(TEXT))))


def _constant(value: object, near: ast.AST) -> ast.expr:
    return ast.copy_location(ast.Constant(value), near)  # type: ignore[arg-type]


def _bound(signature: inspect.Signature, node: ast.Call) -> list[ast.expr]:
    """An argument for each parameter."""
    try:
        bound = signature.bind(*node.args, **{str(at.arg): at.value for at in node.keywords})
    except TypeError as error:
        names = ", ".join(signature.parameters) or "nothing"
        raise Refusal(f"{written(node.func)} takes {names}: {error}.") from None
    bound.apply_defaults()
    return [
        at if isinstance(at, ast.expr) else _constant(at, node) for at in bound.arguments.values()
    ]
