"""Rewrites a kernel's source into the few forms that the compiler knows."""

import ast
import builtins
import inspect
from enum import IntEnum
from operator import attrgetter
from types import FunctionType, SimpleNamespace

from decklab.jit import native
from decklab.jit.kernels import Mark, mark_of

# Numba's own would each be compiled as a function, for every mixture of types.
_STAND_INS = {"min": native.lesser, "max": native.greater}


class _Simplifier(ast.NodeTransformer):
    """Drops the calls that are for Python only, and writes some forms in plainer ones."""

    def __init__(self, kernel: FunctionType) -> None:
        self._names = SimpleNamespace(**{**vars(builtins), **kernel.__globals__})

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        if isinstance(node.value, ast.Call):
            called = attrgetter(ast.unparse(node.value.func))(self._names)
            if mark_of(called) is Mark.PYTHON_ONLY:
                return ast.copy_location(ast.Pass(), node)
        return self.generic_visit(node)

    def visit_For(self, node: ast.For) -> ast.AST | list[ast.stmt]:
        """Numba's `range` keeps two counters, and LLVM does not see that one would do."""
        self.generic_visit(node)
        match node.iter:
            case ast.Call(ast.Name("range"), [_] | [_, _] as bounds):
                start, end = map(ast.unparse, [ast.Constant(0), *bounds][-2:])
            case _:
                return node
        at, last = f"_at_{node.lineno}", f"_end_{node.lineno}"
        head = f"{at}, {last} = {start}, {end}\nwhile {at} < {last}:"
        code = ast.parse(f"{head} {ast.unparse(node.target)} = {at}; {at} += 1")
        for part in ast.walk(code):
            ast.copy_location(part, node.iter)
        loop = code.body[-1]
        assert isinstance(loop, ast.While)
        loop.body, loop.orelse = loop.body + node.body, node.orelse
        return code.body

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        """Numba would compile a function to look through each sort of tuple."""
        options = node.comparators[0]
        if not (isinstance(node.ops[0], ast.In) and isinstance(options, ast.Tuple)):
            return self.generic_visit(node)
        tests: list[ast.expr] = [ast.Compare(node.left, [ast.Eq()], [at]) for at in options.elts]
        either = ast.copy_location(ast.BoolOp(ast.Or(), tests), node)
        return self.generic_visit(ast.fix_missing_locations(either))

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        owner = isinstance(node.value, ast.Name) and getattr(self._names, node.value.id, None)
        if isinstance(owner, type) and issubclass(owner, IntEnum):
            return ast.copy_location(ast.Constant(owner[node.attr].value), node)
        return self.generic_visit(node)


def simplified(kernel: FunctionType) -> FunctionType:
    lines, first_line = inspect.getsourcelines(kernel)
    tree = ast.increment_lineno(ast.parse("".join(lines)), first_line - 1)
    code = compile(_Simplifier(kernel).visit(tree), kernel.__code__.co_filename, "exec")
    defined: dict[str, FunctionType] = {}
    exec(code, kernel.__globals__ | _STAND_INS, defined)
    return defined[kernel.__name__]
