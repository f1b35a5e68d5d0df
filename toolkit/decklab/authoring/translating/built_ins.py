"""Translates calls of Python's own functions."""

import ast
from functools import reduce

from decklab.authoring.loading import Refusal, refuse
from decklab.authoring.members.kinds import LIST, NUMBER
from decklab.authoring.translating import support
from decklab.authoring.translating.expressions import Expressions, as_kind
from decklab.authoring.translating.scope import NEW_LIST, Code, one_kind, written

_OF_LISTS = {"sum": support.total, "any": support.any_of, "all": support.all_of}
_ADVICE = (
    "A rule may call the functions of this file, and len, sum, any, all, min, max, abs, bool, int "
    "and range. For chance, write me.roll(6)."
)


def built_in(function: object, node: ast.Call, reader: Expressions) -> Code:
    is_pythons = getattr(function, "__module__", "") == "builtins"
    name, scope = getattr(function, "__name__", "") * is_pythons, reader.scope
    match name, node.args, node.keywords:
        case "min" | "max", [items], _:
            return _extreme(items, name == "max", node, reader)
        case "min" | "max", [_, _, *_], []:
            numbers = (reader.of_kind(at).text for at in node.args)
            return Code(reduce(lambda left, right: f"{name}({left}, {right})", numbers))
        case "len", [items], []:
            return Code(f"{reader.of_kind(items, LIST)}.items.count")
        case "sum" | "any" | "all", [items], []:
            listed = as_kind(
                reader.value(_in_brackets(items)), items, LIST + NUMBER * (name == "sum")
            )
            return Code(scope.calling(_OF_LISTS[name], listed))
        case "abs" | "int", [number], []:
            code = reader.of_kind(number)
            return Code(scope.calling(support.size, code)) if name == "abs" else code
        case "bool", [value], []:
            return Code(reader.test(value))
        case "range", [_] | [_, _] | [_, _, _], []:
            bounds = [reader.of_kind(at).text for at in node.args]
            bounds = [*["0"] * (len(bounds) == 1), *bounds, "1"][:3]
            return Code(scope.checking(support.counted, node, NEW_LIST, *bounds), LIST + NUMBER)
    raise Refusal(f"{written(node)} cannot be compiled. {_ADVICE}")


def _in_brackets(node: ast.expr) -> ast.expr:
    if isinstance(node, ast.GeneratorExp):
        return ast.copy_location(ast.ListComp(node.elt, node.generators), node)
    return node


def _extreme(node: ast.expr, is_most: bool, call: ast.Call, reader: Expressions) -> Code:
    scope, options = reader.scope, {at.arg: at.value for at in call.keywords}
    refuse(set(options) - {"key", "default"}, "min and max take only key and default.")
    items = keys = reader.of_kind(_in_brackets(node), LIST)
    if key := options.get("key"):
        keys = scope.unit.listed(scope, *_keyed(key, _in_brackets(node)))
    refuse(keys.kind != LIST + NUMBER, "Say what to go by, as in key=lambda card: card.cost.")
    if "default" in options:
        default = reader.value(options["default"])
    else:
        default = Code("0", items.kind_of_items)
        keys = Code(scope.checking(support.not_empty, call, keys))
    text = scope.calling(support.extreme, items, keys, 1 if is_most else -1, default)
    return Code(text, one_kind(items.kind_of_items, default.kind))


def _keyed(key: ast.expr, items: ast.expr) -> tuple[ast.expr, list[ast.comprehension]]:
    """The parts of a comprehension that gives the key of each item."""
    item = ast.copy_location(ast.Name("item "), key)  # No variable can be called that.
    result: ast.expr = ast.copy_location(ast.Call(key, [item], []), key)
    if isinstance(key, ast.Lambda) and len(key.args.args) == 1:
        item.id, result = key.args.args[0].arg, key.body
    return result, [ast.comprehension(item, items, [], 0)]
