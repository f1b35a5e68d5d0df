"""Runs the benchmarks that are named, or all of them. Exits 1 if a target is missed."""

import platform
import sys

import joblib
import llvmlite.binding as llvm

from benchmarks import advice, judging, ladder, limit, limited, processes, release, speed, studies
from benchmarks.scoreboard import Scoreboard

BENCHMARKS = {
    "speed": speed.run,
    "limit": limit.run,
    "start-up": processes.start_up,
    "memory": processes.memory,
    "big-pools": processes.big_pools,
    "ladder": ladder.run,
    "judging": judging.agreement,
    "practice": judging.practice,
    "waits": release.waits,
    "advice": advice.under_search,
    "planted": advice.planted_cards,
    "even-pools": advice.even_pools,
    "limited-picking": limited.picking,
    "limited-building": limited.building,
    "limited-times": limited.times,
    "release-report": release.report,
    "pairing": studies.pairing,
    "commands": studies.commands,
    "release-engine": release.engine,
    "release-commands": release.commands,
    "release-studies": release.studies,
    "release-watch": release.watch,
    "release-memory": release.memory,
    "release-compiling": release.compiling,
}
GROUPS = {
    group: [name for name in BENCHMARKS if name.startswith(f"{group}-")]
    for group in ("release", "limited")
}

names = [name for word in sys.argv[1:] for name in GROUPS.get(word, [word])] or list(BENCHMARKS)
if unknown := [name for name in names if name not in BENCHMARKS]:
    sys.exit(f"No benchmark {unknown[0]}. Choose from: {', '.join(BENCHMARKS | GROUPS)}.")
print(
    f"{joblib.cpu_count()} cores of {llvm.get_host_cpu_name()}, Python {platform.python_version()}"
)
board = Scoreboard()
for name in names:
    print(f"\n== {name}")
    BENCHMARKS[name](board)
print(f"\nMissed: {'; '.join(board.missed)}" if board.missed else "\nEvery target was met.")
sys.exit(bool(board.missed))
