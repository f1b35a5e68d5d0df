"""Translates the body of one function."""

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from decklab.authoring.loading import Refusal, refuse
from decklab.authoring.members import cards
from decklab.authoring.members.kinds import LIST, NOTHING, NUMBER, TEXT
from decklab.authoring.translating import support
from decklab.authoring.translating.calls import WithCalls
from decklab.authoring.translating.expressions import as_kind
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
from decklab.engine.machine.own_rules import Fault

_INSTEAD: dict[type, str] = {
    ast.FunctionDef: "Define it outside this function.",
    ast.Global: "Nothing outlasts a rule but the game. Use a player's number, or counters.",
    ast.Nonlocal: "Return the value instead.",
    ast.Match: "Write if and elif.",
    ast.Try: "Test with if beforehand.",
    ast.Raise: "Write assert.",
}
_STATEMENTS = "A rule has assignments, calls, if, for, while, assert and return."
_NO_ELSE = "A loop cannot have an else. Use a variable."


class Item(ast.Expr):
    """Adds its value to the list that a comprehension gives."""


class Body:
    """`gives` is the kind of the result. A list is written into the parameter `found`.

    The method for a sort of statement gives False if nothing after it can be reached.
    """

    def __init__(self, scope: Scope, parameters: dict[str, Code], body: Sequence[ast.stmt]) -> None:
        self._scope, self._reader, self.gives = scope, WithCalls(scope), ""
        self._lines, self._heading = list[str](), ["game: Game"]
        self._depth, self._spares = 1, 0
        for index, (name, code) in enumerate(parameters.items()):
            self._heading.append(f"p{index}: {'Found' if code.is_list else 'int'}")
            self._store(name, Code(f"p{index}", code.kind))
        self.can_run_off = self._block(body)
        self.gives = self.gives or NOTHING

    def as_kernel(self, name: str) -> str:
        is_list, variables = self.gives.startswith(LIST), self._scope.variables.values()
        parameters = ", ".join(self._heading + ["found: Found"] * is_list)
        heading = f"@kernel\ndef {name}({parameters}) -> {'Found' if is_list else 'int'}:"
        blanks = (f"    {at} = {NEW_LIST if at.is_list else 0}" for at in variables)
        return "\n".join(
            [heading, *blanks, *self._lines, f"    return {'found' if is_list else 0}"]
        )

    def _say(self, line: str) -> None:
        self._lines.append("    " * self._depth + line)

    def _block(self, body: Sequence[ast.stmt]) -> bool:
        for node in body:
            with self._scope.unit.source.at_line(node.lineno):
                if not (method := getattr(self, f"_{type(node).__name__}", None)):
                    instead = _INSTEAD.get(type(node), _STATEMENTS)
                    raise Refusal(f"{written(node)} cannot be compiled. {instead}")
                if method(node) is False:
                    return False
        return True

    @contextmanager
    def _under(self, heading: str) -> Iterator[None]:
        """What is settled there is not settled after it."""
        before = self._scope.settled
        self._say(f"{heading}:")
        self._depth += 1
        self._say("pass")
        yield
        self._depth, self._scope.settled = self._depth - 1, before

    # Assignments

    def _store(self, name: str, code: Code) -> None:
        scope = self._scope
        old = scope.variables.get(name) or Code(f"v{len(scope.variables)}", code.kind)
        kind = common_kind(old.kind, code.kind)
        why = f"{name} holds {told(old.kind)}, and this is {told(code.kind)}. Use another name."
        refuse(not kind, why)
        scope.variables[name], scope.settled = Code(old.text, kind), scope.settled | {name}
        self._say(scope.calling(support.kept, old, code) if code.is_list else f"{old} = {code}")

    def _new_spare(self, kind: str) -> Code:
        self._spares += 1
        return Code(f"s{self._spares}", kind)

    def _worked_out(self, code: Code) -> Code:
        """Now, and only once."""
        spare, copy = self._new_spare(code.kind), self._scope.calling(support.kept, NEW_LIST, code)
        self._say(f"{spare} = {copy if code.is_list else code}")
        return spare

    def _Assign(self, node: ast.Assign) -> None:
        targets, values = node.targets, [node.value]
        match node:
            case ast.Assign([ast.Tuple(names)], ast.Tuple(parts)) if len(names) == len(parts):
                targets, values = names, parts
        codes = [self._worked_out(self._reader.value(value)) for value in values]
        for index, target in enumerate(targets):
            self._assign(target, codes[index % len(codes)], values[index % len(codes)])

    def _AnnAssign(self, node: ast.AnnAssign) -> None:
        if node.value:
            self._Assign(ast.Assign([node.target], node.value))

    def _assign(self, target: ast.expr, code: Code, value: ast.expr) -> None:
        if isinstance(target, ast.Name):
            self._store(target.id, code)
        else:
            self._set(target, lambda _: as_kind(code, value, NUMBER), is_outright=True)

    def _AugAssign(self, node: ast.AugAssign) -> None:
        def changed(old: Code) -> Code:
            return self._reader.calculated(old, node.op, node.value, node)

        if isinstance(node.target, ast.Name):
            self._store(node.target.id, changed(self._reader.of_kind(node.target)))
        else:
            self._set(node.target, changed, not isinstance(node.op, ast.Add | ast.Sub))

    def _set(self, target: ast.expr, changed: Callable[[Code], Code], is_outright: bool) -> None:
        if not isinstance(target, ast.Attribute):
            raise Refusal("Assign to a name, or to a number of a card or a player.")
        scope, (owner, member) = self._scope, self._reader.member(target.value, target.attr)
        if not member.setter:
            raise Refusal("Only stats, counters and a player's numbers can be assigned to.")
        scope.check_acting(target)
        owner = self._worked_out(owner)
        if is_outright and member.kernel is cards.stat:
            is_seen = f"not {scope.calling(cards.hidden, 'game', owner)}"
            self._say(scope.checking(support.checked, target, is_seen, Fault.HIDDEN.value))
        value = changed(self._reader.using(member, owner))
        self._say(scope.calling(member.setter, "game", owner, *member.given, value))

    # Other statements

    def _Expr(self, node: ast.Expr) -> None:
        match node.value:
            case ast.Call(ast.Name(name)) if self._scope.outside.get(name) in (print, breakpoint):
                pass  # They work wherever the rule runs as plain Python.
            case ast.Call():
                self._say(self._reader.called(node.value).text)
            case value if not isinstance(value, ast.Constant):
                self._reader.value(value)
                raise Refusal(f"{written(node)} does nothing. Assign it, or take it out.")

    def _Pass(self, _: ast.Pass) -> None:
        pass

    def _Break(self, node: ast.Break | ast.Continue) -> bool:
        self._say(ast.unparse(node))
        return False

    _Continue = _Break

    def _Assert(self, node: ast.Assert) -> None:
        test = self._reader.test(node.test)
        self._say(self._scope.checking(support.checked, node, test, Fault.ASSERTION.value))

    def _Return(self, node: ast.Return) -> bool:
        code = self._reader.value(node.value) if node.value else NONE
        refuse(code.kind.startswith(TEXT), "A rule cannot return text.")
        self.gives = one_kind(self.gives or code.kind, code.kind)
        copy = self._scope.calling(support.kept, "found", code)
        self._say(f"return {copy if code.is_list else code}")
        return False

    def _Item(self, node: Item) -> None:
        code = self._reader.value(node.value)
        self.gives = list_of(code.kind)
        self._say(self._scope.checking(support.appended, node, "found", code))

    def _If(self, node: ast.If) -> bool:
        ends = []
        for heading, body in (
            (f"if {self._reader.test(node.test)}", node.body),
            ("else", node.orelse),
        ):
            with self._under(heading):
                ends += [self._scope.settled] if self._block(body) else []
        self._scope.settled = frozenset.intersection(*ends) if ends else self._scope.settled
        return bool(ends)

    def _While(self, node: ast.While) -> bool:
        refuse(node.orelse, _NO_ELSE)
        goes_on = self._scope.checking(support.goes_round, node)
        with self._under(f"while {self._reader.test(node.test)} and {goes_on}"):
            self._block(node.body)
        can_break = any(isinstance(part, ast.Break) for part in ast.walk(node))
        return can_break or ast.unparse(node.test) != "True"

    def _For(self, node: ast.For) -> None:
        refuse(node.orelse, _NO_ELSE)
        if not isinstance(node.target, ast.Name):
            raise Refusal("A loop takes one name, as in: for card in me.hand.")
        items = self._reader.of_kind(node.iter, LIST)
        if isinstance(node.iter, ast.Name | ast.IfExp):  # The loop may assign to a variable.
            items = self._worked_out(items)
        each = self._new_spare(items.kind_of_items)
        with self._under(f"for {each} in {items}.items"):
            self._say(f"if not {self._scope.checking(support.goes_round, node)}: break")
            self._store(node.target.id, each)
            self._block(node.body)
