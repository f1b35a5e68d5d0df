"""Writes some entries, and every kernel that they reach, as one program in LLVM's assembly."""

import ast
import linecache
from collections.abc import Mapping
from functools import cache
from types import FunctionType

from llvmlite import ir

from decklab.jit.compiler.functions import Functions, signature_of
from decklab.jit.compiler.statements import Body
from decklab.jit.compiler.values import NOTHING, WORD
from decklab.jit.native import TRAPPED


def assembly_of(entries: Mapping[str, FunctionType], is_checked: bool) -> str:
    functions = Functions(is_checked)
    for name, entry in entries.items():
        _export(name, entry, functions)
    for kernel in functions.needed:
        definition = _definitions_in(kernel.__code__.co_filename)[kernel.__name__]
        Body(kernel, functions).write(definition)
    return str(functions.module)


@cache
def _definitions_in(file: str) -> dict[str, ast.FunctionDef]:
    body = ast.parse("".join(linecache.getlines(file))).body
    return {node.name: node for node in body if isinstance(node, ast.FunctionDef)}


def _export(name: str, entry: FunctionType, functions: Functions) -> None:
    """As a function of C that gives an integer."""
    inner = functions.of(entry)
    outer = ir.Function(functions.module, ir.FunctionType(WORD, inner.ftype.args), name)
    builder = ir.IRBuilder(outer.append_basic_block())
    results, result = builder.call(inner, outer.args), WORD(0)
    if signature_of(entry)[1] != NOTHING.type:
        result = builder.zext(builder.extract_value(results, 0), WORD)
    if functions.is_checked:
        has_failed = builder.extract_value(results, len(results.type) - 1)
        result = builder.select(has_failed, WORD(TRAPPED), result)
    builder.ret(result)
