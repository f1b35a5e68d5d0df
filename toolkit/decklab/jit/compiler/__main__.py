"""Reads a job from one file, and writes its machine code to another. `program` runs this."""

import pickle
import sys
from pathlib import Path

from decklab.jit.compiler.assembly import assembly_of
from decklab.jit.compiler.optimiser import machine_code_of

if __name__ == "__main__":
    job, result = map(Path, sys.argv[1:])
    find_entries, is_checked = pickle.loads(job.read_bytes())
    result.write_bytes(machine_code_of(assembly_of(find_entries(), is_checked)))
