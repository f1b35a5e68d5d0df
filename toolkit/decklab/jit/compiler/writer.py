"""Writes one function for LLVM: its variables, branches, conversions and checks."""

from collections.abc import Callable
from typing import Any, NamedTuple

from llvmlite import ir

from decklab.jit.compiler.values import (
    BIT,
    BOOL,
    FLOAT,
    NUMBERS,
    WORD,
    Group,
    Type,
    Value,
    common_type,
    flat,
    gathered,
    registers_for,
)


class Variable(NamedTuple):
    type: Type
    addresses: list[Any]


class Writer(ir.IRBuilder):  # type: ignore[misc]
    """If it `is_checked`, a function's last result says whether a check has failed."""

    def __init__(self, function: Any, is_checked: bool) -> None:
        first, body = function.append_basic_block(), function.append_basic_block()
        super().__init__(body)
        self.is_checked, self._failure = is_checked, None
        # LLVM keeps a variable in a register only if its room is made in the first block.
        self._first = ir.IRBuilder(first)
        self._first.position_before(self._first.branch(body))

    def room_for(self, register: Any) -> Any:
        return self._first.alloca(register)

    def variable(self, type_: Type) -> Variable:
        return Variable(type_, list(map(self.room_for, registers_for(type_))))

    def get(self, variable: Variable) -> Value:
        return gathered(variable.type, map(self.load, variable.addresses))

    def set(self, variable: Variable, value: Value) -> None:
        codes = flat(self.convert(value, variable.type))
        for code, address in zip(codes, variable.addresses, strict=True):
            self.store(code, address)

    def convert(self, value: Value, type_: Type) -> Value:
        """A record or a bundle can stand in for its base."""
        given = value.type
        if given == type_:
            return value
        if given in NUMBERS and type_ in NUMBERS and (given is not FLOAT or type_ is BOOL):
            return Value(type_, self._as_number(value, type_))
        if isinstance(given, Group) and isinstance(type_, Group):
            if issubclass(given.sort, type_.sort):
                return Value(type_, tuple(map(self.convert, value.code, type_.members)))
        elif issubclass(given, type_):
            return Value(type_, value.code)
        raise TypeError(f"{given} cannot stand for {type_}")

    def _as_number(self, value: Value, type_: Type) -> Any:
        if type_ is BOOL:
            compare = self.fcmp_unordered if value.type is FLOAT else self.icmp_signed
            return compare("!=", value.code, value.code.type(0))
        word = self.zext(value.code, WORD)
        return self.sitofp(word, NUMBERS[FLOAT]) if type_ is FLOAT else word

    def choice(self, test: Value, yes: Callable[[], Value], no: Callable[[], Value]) -> Value:
        """Only one of the two is worked out."""
        *blocks, after = (self.append_basic_block() for _ in range(3))
        self.cbranch(self.convert(test, BOOL).code, *blocks)
        ends = []
        for block, work_out in zip(blocks, (yes, no), strict=True):
            self.position_at_end(block)
            ends.append((work_out(), self.block))
        result = self.variable(common_type(*(value.type for value, _ in ends)))
        for value, block in ends:
            self.position_at_end(block)
            self.set(result, value)
            self.branch(after)
        self.position_at_end(after)
        return self.get(result)

    def go_on_if(self, test: Any, otherwise: Any) -> None:
        following = self.append_basic_block()
        self.cbranch(test, following, otherwise)
        self.position_at_end(following)

    def require(self, test: Any) -> None:
        if not self._failure:
            self._failure = self.append_basic_block()
            results, failing = self.function.ftype.return_type, ir.IRBuilder(self._failure)
            failing.ret(failing.insert_value(results(None), BIT(1), len(results) - 1))
        self.go_on_if(test, self._failure)

    def give(self, value: Value) -> None:
        results = self.function.ftype.return_type(None)
        for index, code in enumerate(flat(value)):
            results = self.insert_value(results, code, index)
        self.ret(results)

    def call_kernel(self, function: Any, arguments: list[Any], result: Type) -> Value:
        results = self.call(function, arguments)
        codes = [self.extract_value(results, index) for index in range(len(results.type))]
        if self.is_checked:
            self.require(self.not_(codes.pop()))
        return gathered(result, iter(codes))

    def intrinsic(self, name: str, result: Any, *arguments: Any) -> Any:
        """One of LLVM's own functions, by its full name."""
        signature = ir.FunctionType(result, [argument.type for argument in arguments])
        return self.call(self.module.declare_intrinsic(name, fnty=signature), arguments)
