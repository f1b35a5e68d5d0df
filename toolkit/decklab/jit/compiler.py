"""Has Numba lower kernels to LLVM bitcode. `program` runs this in one process for each core.

`numba.njit` would optimise and emit each of some hundreds of small functions, and again inside
every caller, which takes minutes. Here a call needs only its kernel's annotations, so each process
lowers its own share, and `linker` optimises them once, as a whole program.
"""

import pickle
import sys
from collections.abc import Iterable
from pathlib import Path
from types import FunctionType
from typing import Any

from numba.core import compiler, config, typed_passes, untyped_passes
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_lock import global_compiler_lock
from numba.core.compiler_machinery import PassManager
from numba.core.funcdesc import default_mangler
from numba.core.registry import cpu_target

from decklab.jit import calls, instructions, record_types  # noqa: F401 (they register themselves)
from decklab.jit.cache import MachineCode
from decklab.jit.convention import ReturnsByValue
from decklab.jit.kernels import Mark, mark_of
from decklab.jit.simplifier import simplified

# Numba's other passes are for closures, arrays and exceptions, which kernels have none of.
_PASSES = (
    untyped_passes.TranslateByteCode,
    untyped_passes.FixupArgs,
    untyped_passes.IRProcessing,
    untyped_passes.ReconstructSSA,
    typed_passes.NopythonTypeInference,
    typed_passes.PreLowerStripPhis,
    typed_passes.IRLegalization,
    typed_passes.NativeLowering,
    typed_passes.NoPythonBackend,
)
# LLVM would copy a kernel into its only caller, and in so large a function run short of registers.
_ATTRIBUTES: dict[Mark | None, tuple[str, ...]] = {
    Mark.KERNEL: ("noinline",),
    Mark.SELDOM: ("cold", "noinline"),
}


class _Pipeline(compiler.CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        manager = PassManager("kernel")
        for step in _PASSES:
            manager.add_pass(step)
        manager.finalize()
        return [manager]


class _Library(JITCodeLibrary):  # type: ignore[misc]
    """Gathers kernels in one module, and leaves them unoptimised."""

    def __init__(self) -> None:
        super().__init__(cpu_target.target_context.codegen(), "decklab")
        self.kernels = super().create_ir_module("kernels")

    def create_ir_module(self, name: str) -> Any:
        return self.kernels

    def add_ir_module(self, module: Any) -> None:
        """Numba adds the module after each kernel. Once, at the end, is enough."""

    def bitcode(self) -> bytes:
        super().add_ir_module(self.kernels)
        for helper in dict.fromkeys(self._linking_libraries):
            self._final_module.link_in(helper._get_module_for_linking(), preserve=True)
        return bytes(self._final_module.as_bitcode())

    def _optimize_functions(self, module: Any) -> None:
        pass


def lower_share(entries: dict[str, FunctionType], share: int, shares: int) -> MachineCode:
    """The bitcode of every so-manyth kernel that some entries need."""
    # By size, so that the shares take about as long as each other.
    kernels = sorted(_reached_from(entries.values()), key=lambda at: len(at.__code__.co_code))
    if not config.BOUNDSCHECK:
        type(cpu_target.target_context).call_conv = property(ReturnsByValue)
    with global_compiler_lock:
        library = _Library()
        for kernel in kernels[share::shares]:
            _lower(kernel, library)
        return MachineCode(
            {name: calls.symbol_of(entry) for name, entry in entries.items()}, library.bitcode()
        )


def _reached_from(entries: Iterable[FunctionType]) -> list[FunctionType]:
    kernels = list(entries)
    for kernel in kernels:
        for named in map(kernel.__globals__.get, kernel.__code__.co_names):
            if mark_of(named) not in (None, Mark.PYTHON_ONLY) and named not in kernels:
                kernels.append(named)  # type: ignore[arg-type]
    return kernels


def _symbol(name: str, types: Any, **options: Any) -> Any:
    """As `calls.symbol_of` has it. Numba's own helpers may come in several types."""
    is_helper = name.startswith("numba.")
    return default_mangler(name, types, **options) if is_helper else default_mangler(name, [])


def _lower(kernel: FunctionType, library: _Library) -> None:
    context = cpu_target.target_context.subtarget(mangler=_symbol)
    signature = calls.signature_of(kernel)
    types = signature.args, signature.return_type
    pipeline = _Pipeline(cpu_target.typing_context, context, library, *types, _flags(kernel), {})
    pipeline.compile_extra(simplified(kernel))
    for attribute in _ATTRIBUTES.get(mark_of(kernel), ()):
        library.kernels.get_global(calls.symbol_of(kernel)).attributes.add(attribute)


def _flags(kernel: FunctionType) -> Any:
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.error_model = "numpy"  # No test for zero before each division.
    flags.forceinline = mark_of(kernel) is Mark.INLINE
    return flags


if __name__ == "__main__":
    job, result, share, shares = sys.argv[1:]
    find_entries = pickle.loads(Path(job).read_bytes())
    Path(result).write_bytes(pickle.dumps(lower_share(find_entries(), int(share), int(shares))))
