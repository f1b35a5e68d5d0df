"""Python's operators on numbers. Integers have 64 bits, and only a U64 may overflow."""

import ast
from typing import Any

from decklab.jit.compiler.values import BOOL, FLOAT, INT, U64, WORD, Value, common_type, widened
from decklab.jit.compiler.writer import Writer

_OF_FLOATS = {ast.Add: "fadd", ast.Sub: "fsub", ast.Mult: "fmul", ast.Div: "fdiv"}
_OF_INTEGERS = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul"}
_OF_BITS = {ast.BitAnd: "and_", ast.BitOr: "or_", ast.BitXor: "xor"}
SIGNS = {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}


def calculate(writer: Writer, left: Value, sign: Any, right: Value) -> Value:
    type_ = FLOAT if sign is ast.Div else common_type(left.type, right.type)
    type_ = type_ if sign in _OF_BITS else widened(type_)
    operands = writer.convert(left, type_).code, writer.convert(right, type_).code
    if type_ is FLOAT:
        code = getattr(writer, _OF_FLOATS[sign])(*operands)
    elif sign in _OF_INTEGERS:
        code = getattr(writer, _OF_INTEGERS[sign])(*operands, flags=["nsw"] * (type_ is INT))
    elif sign in (ast.FloorDiv, ast.Mod):
        code = _divided(writer, *operands, is_signed=type_ is INT)[sign is ast.Mod]
    else:
        shifts = {ast.LShift: "shl", ast.RShift: "lshr" if left.type is U64 else "ashr"}
        code = getattr(writer, (_OF_BITS | shifts)[sign])(*operands)
    return Value(type_, code)


def _divided(writer: Writer, left: Any, right: Any, is_signed: bool) -> tuple[Any, Any]:
    """As `divmod` does. A processor rounds towards 0, and a division by 0 would end the process."""
    is_possible = writer.icmp_signed("!=", right, WORD(0))
    if writer.is_checked:
        writer.require(is_possible)
    right = writer.select(is_possible, right, WORD(1))
    if not is_signed:
        return writer.udiv(left, right), writer.urem(left, right)
    quotient, rest = writer.sdiv(left, right), writer.srem(left, right)
    has_other_sign = writer.icmp_signed("<", writer.xor(rest, right), WORD(0))
    is_over = writer.and_(has_other_sign, writer.icmp_signed("!=", rest, WORD(0)))
    return (
        writer.sub(quotient, writer.zext(is_over, WORD)),
        writer.add(rest, writer.select(is_over, right, WORD(0))),
    )


def compare(writer: Writer, left: Value, sign: str, right: Value) -> Value:
    type_ = widened(common_type(left.type, right.type))
    of_floats = writer.fcmp_unordered if sign == "!=" else writer.fcmp_ordered
    test = {INT: writer.icmp_signed, U64: writer.icmp_unsigned, FLOAT: of_floats}[type_]
    return Value(BOOL, test(sign, *(writer.convert(at, type_).code for at in (left, right))))


def extreme(writer: Writer, first: Value, sign: str, second: Value) -> Value:
    """The second if it is beyond the first. As in Python, the first of equals wins."""
    type_ = common_type(first.type, second.type)
    options = (writer.convert(at, type_).code for at in (second, first))
    return Value(type_, writer.select(compare(writer, second, sign, first).code, *options))
