"""Runs the benchmarks that are named, or `all`. By default it compares with the last release.

Figures are printed beside their aims. It fails only if a benchmark cannot run.
"""

import platform
import sys
from pkgutil import resolve_name

import joblib
import llvmlite.binding as llvm

from benchmarks.scoreboard import Scoreboard

# By name, since only `speed` needs OpenSpiel.
BENCHMARKS = {
    "release": "release:run",
    "speed": "speed:run",
    "cores": "cores:run",
    "memory": "processes:memory",
    "big-pools": "processes:big_pools",
    "pairing": "pairing:run",
    "advice": "advice:under_search",
    "planted": "advice:planted_cards",
    "even-pools": "advice:even_pools",
    "builders": "metagame:advice_against_builders",
    "meta": "metagame:living_hell",
    "spoiled-costs": "metagame:spoiled_costs",
    "cost": "cost:run",
    "combinations": "combinations:run",
    "ladder": "taught:ladder",
    "judging": "taught:agreement",
    "seeds": "taught:seeds",
    "taught-planted": "taught:planted_cards",
    "limited-picking": "limited:picking",
    "limited-building": "limited:building",
}

names = list(BENCHMARKS) if sys.argv[1:] == ["all"] else sys.argv[1:] or ["release"]
if unknown := [name for name in names if name not in BENCHMARKS]:
    sys.exit(f"No benchmark {unknown[0]}. Choose from: {', '.join(BENCHMARKS)}, or all.")
print(
    f"{joblib.cpu_count()} cores of {llvm.get_host_cpu_name()}, Python {platform.python_version()}"
)
board = Scoreboard()
for name in names:
    print(f"\n== {name}")
    resolve_name(f"benchmarks.{BENCHMARKS[name]}")(board)
print(f"\nShort of the aim: {'; '.join(board.missed)}" if board.missed else "\nEvery aim was met.")
