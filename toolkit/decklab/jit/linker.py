"""Joins the compiler's shares of bitcode, and has LLVM make this processor's machine code.

`program` runs this in a process of its own. The result needs no Numba to run.
"""

import pickle
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm
from numba.core.codegen import JITCPUCodegen

from decklab.jit.cache import MachineCode

_FEWER_BRANCHES = (
    "-x86-cmov-converter=false",
    "-phi-node-folding-threshold=8",
    "-two-entry-phi-node-folding-threshold=12",
)
# Loops go round a handful of times: what is worked out ahead of one only crowds the registers.
_SHORT_LOOPS = ("-disable-lsr", "-sink-insts-to-avoid-spills")


def link(shares: Sequence[MachineCode]) -> MachineCode:
    symbols, processor = shares[0].symbols, _this_processor()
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


def _this_processor() -> Any:
    options: dict[str, Any] = {"opt": 3}
    JITCPUCodegen("decklab")._customize_tm_options(options)
    if re.match("x86_64.*linux", triple := llvm.get_process_triple()):
        # Direct calls, and constants near the code. Numba reaches everything by a 64-bit address.
        options |= {"codemodel": "small", "reloc": "pic"}
        # A caller then saves only the registers that the kernel it calls really uses.
        llvm.set_option("decklab", "-enable-ipra")
        # A game's branches are hard to foresee, so a little more work is worth one branch fewer.
        for option in _FEWER_BRANCHES + _SHORT_LOOPS:
            llvm.set_option("decklab", option)
    if "+avx" in options["features"]:
        # On many Intel processors, a few 512-bit instructions slow all the others by a fifth. Even
        # 256 bits pay only in the network, which asks for them: each use costs a reset at a call.
        options["features"] = options["features"].replace("+avx512", "-avx512") + ",+prefer-128-bit"
    return llvm.Target.from_triple(triple).create_target_machine(**options)


if __name__ == "__main__":
    result, *files = map(Path, sys.argv[1:])
    result.write_bytes(pickle.dumps(link([pickle.loads(file.read_bytes()) for file in files])))
