"""How one kernel calls another in the fast build: as in C, with the result in a register.

Numba returns a status, and writes the result through a pointer. That costs a little at every call,
and hides from LLVM which kernels only read. With no checks nothing raises, so no status is needed.
"""

from typing import Any

from llvmlite import ir
from numba.core.callconv import RETCODE_OK, CPUCallConv, excinfo_ptr_t


class ReturnsByValue(CPUCallConv):  # type: ignore[misc]
    def get_function_type(self, result: Any, parameters: Any) -> Any:
        arguments = self._get_arg_packer(parameters).argument_types
        return ir.FunctionType(self.get_return_type(result).pointee, arguments)

    def decorate_function(self, *_: Any, **__: Any) -> None:
        pass

    def get_arguments(self, function: Any) -> Any:
        return function.args

    def return_value(self, builder: Any, value: Any) -> None:
        builder.ret(value)

    def return_user_exc(self, builder: Any, *_: Any, **__: Any) -> None:
        builder.unreachable()

    def return_status_propagate(self, builder: Any, _: Any) -> None:
        builder.unreachable()

    def call_function(
        self, builder: Any, callee: Any, result: Any, parameters: Any, arguments: Any, **_: Any
    ) -> Any:
        value = builder.call(
            callee, self._get_arg_packer(parameters).as_arguments(builder, arguments)
        )
        status = self._get_return_status(builder, RETCODE_OK, excinfo_ptr_t(None))
        return status, self.context.get_returned_value(builder, result, value)
