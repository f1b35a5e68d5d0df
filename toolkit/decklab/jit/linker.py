"""Joins the compiler's shares of bitcode, and has LLVM make this processor's machine code.

`program` runs this in a process of its own. The result needs no Numba to run.
"""

import pickle
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm
import numba
from numba.core.codegen import JITCPUCodegen, get_host_cpu_features

from decklab.jit.cache import MachineCode


def link(shares: Sequence[MachineCode]) -> MachineCode:
    generator = _code_generator()  # It owns the description of the processor.
    symbols, processor = shares[0].symbols, generator._tm
    program, *others = (llvm.parse_bitcode(share.content) for share in shares)
    for other in others:
        program.link_in(other)
    for function in program.functions:
        if not function.is_declaration and function.name not in symbols.values():
            function.linkage = "internal"
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    # Loops here go round a handful of times: unrolled, they spend longer getting started.
    tuning.loop_unrolling = tuning.loop_vectorization = tuning.loop_interleaving = False
    builder = llvm.create_pass_builder(processor, tuning)
    builder.getModulePassManager().run(program, builder)
    return MachineCode(symbols, processor.emit_object(program))


def _code_generator() -> Any:
    # On many Intel processors, a few 512-bit instructions slow all the others by a fifth.
    features = numba.config.CPU_FEATURES or get_host_cpu_features()
    numba.config.CPU_FEATURES = features.replace("+avx512", "-avx512")
    return JITCPUCodegen("decklab")


if __name__ == "__main__":
    result, *files = map(Path, sys.argv[1:])
    result.write_bytes(pickle.dumps(link([pickle.loads(file.read_bytes()) for file in files])))
