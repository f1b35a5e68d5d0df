"""Has LLVM make this processor's machine code from a program's assembly."""

import re
from typing import Any

import llvmlite.binding as llvm

from decklab.jit.cache import this_processor

_FEWER_BRANCHES = (
    "-x86-cmov-converter=false",
    "-phi-node-folding-threshold=8",
    "-two-entry-phi-node-folding-threshold=12",
)
# Loops go round a handful of times: what is worked out ahead of one only crowds the registers.
_SHORT_LOOPS = ("-disable-lsr", "-sink-insts-to-avoid-spills")


def machine_code_of(assembly: str) -> bytes:
    """An object file."""
    machine, program = _target_machine(), llvm.parse_assembly(assembly)
    program.triple, program.data_layout = machine.triple, str(machine.target_data)
    program.verify()
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    # Loops here go round a handful of times: unrolled, they spend longer getting started.
    tuning.loop_unrolling = tuning.loop_vectorization = tuning.loop_interleaving = False
    builder = llvm.create_pass_builder(machine, tuning)
    builder.getModulePassManager().run(program, builder)
    return bytes(machine.emit_object(program))


def _target_machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    triple, name, features = this_processor()
    options = {"reloc": "static" if triple.startswith("x86") else "default"}
    if re.match("x86_64.*linux", triple):
        # Direct calls, and constants near the code.
        options = {"codemodel": "small", "reloc": "pic"}
        # A caller then saves only the registers that the kernel it calls really uses.
        llvm.set_option("decklab", "-enable-ipra")
        # A game's branches are hard to foresee, so a little more work is worth one branch fewer.
        for option in _FEWER_BRANCHES + _SHORT_LOOPS:
            llvm.set_option("decklab", option)
    if "+avx" in features:
        # On many Intel processors, a few 512-bit instructions slow all the others by a fifth. Even
        # 256 bits pay only in the network, which asks for them: each use costs a reset at a call.
        features = features.replace("+avx512", "-avx512") + ",+prefer-128-bit"
    target = llvm.Target.from_triple(triple)
    return target.create_target_machine(name, features, opt=3, jit=True, **options)
