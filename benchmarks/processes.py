"""Whole commands, as a user runs them: how soon they answer and how much memory they take."""

import compileall
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

import decklab
from benchmarks.pools import write_enlarged
from benchmarks.scoreboard import Scoreboard
from decklab.games.registry import all_games

ROUNDS = 7
# The shortest games are the hardest on memory, since rows arrive fastest.
_SHORT_GAMES = ("--agent", "aggressive")
_RSS_UNIT = 1 if sys.platform == "darwin" else 1024
# A process's peak memory counts that of the one which started it, so a small one must start it.
_LAUNCHER = """
import os, subprocess, sys, time
started = time.perf_counter()
process = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
_, status, usage = os.wait4(process.pid, 0)
print(os.waitstatus_to_exitcode(status), time.perf_counter() - started, usage.ru_maxrss)
"""


def measure(*arguments: str, environment: dict[str, str] | None = None) -> tuple[float, float]:
    """The seconds and peak megabytes of one Python process."""
    launch = [sys.executable, "-c", _LAUNCHER, sys.executable, *arguments]
    status, seconds, peak = map(float, subprocess.check_output(launch, env=environment).split())
    missed_the_band = "tune" in arguments and status == 1
    if status and not missed_the_band:
        raise RuntimeError(f"{arguments} failed")
    return seconds, peak * _RSS_UNIT / 1e6


def matchup_command(pool: str, games: int) -> list[str]:
    decks = decklab.load_pool(pool).deck_names[:2]
    size = ["--games", str(games), "--no-second-opinion"]
    return ["-m", "decklab", "matchup", *decks, "--pool", pool, *size]


def start_up(board: Scoreboard) -> None:
    # An installed package has its bytecode, as Numba does. A checkout may not.
    compileall.compile_dir(Path(decklab.__file__).parent, quiet=1)
    for pool in all_games():
        commands = {
            "import": ["-c", "import numba"],
            "matchup": matchup_command(pool, 10_000),
            "validate": ["-m", "decklab", "validate", "--pool", pool],
        }
        measure(*commands["matchup"])  # Fills the compile cache.
        rounds = [{name: measure(*c)[0] for name, c in commands.items()} for _ in range(ROUNDS)]
        for name, target in (("matchup", 5), ("validate", 1)):
            ratio = median(times[name] / times["import"] for times in rounds)
            seconds = median(times[name] for times in rounds)
            board.at_most(f"{pool}: {name} over `import numba`", ratio, target, f"{seconds:.2f} s")


def memory(board: Scoreboard) -> None:
    pool = next(iter(all_games()))
    for stored in (False, True):
        peaks = []
        for games in (1_000_000, 10_000_000):
            with tempfile.TemporaryDirectory() as folder:
                options = [*_SHORT_GAMES, *["--out", folder] * stored]
                peaks.append(measure(*matchup_command(pool, games), *options)[1])
        name = "matchup --out" if stored else "matchup"
        board.at_most(f"{name}: peak MB at 10 million games", peaks[1], 600)
        board.at_most(f"{name}: that over the peak at 1 million", peaks[1] / peaks[0], 1.25)


def big_pools(board: Scoreboard) -> None:
    """Each study of a pool with ten times the cards and decks, beside that of the usual one."""
    for pool in map(decklab.load_pool, all_games()):
        measure(*matchup_command(pool.name, 2))  # Fills the compile cache.
        with tempfile.TemporaryDirectory() as folder:
            big = Path(folder, "big")
            write_enlarged(pool.name, 10 * len(pool.cards), 10 * len(pool.deck_names), big)
            for command in ("report", "tune", "build", "meta"):
                (usual, _), (seconds, peak) = (
                    measure("-m", "decklab", command, str(source), *_quickly_into(folder))
                    for source in (pool.name, big)
                )
                what, detail = f"{pool.name}: {command}", f"{seconds:.0f} s, from {usual:.0f}"
                board.at_most(f"{what}, times as long", seconds / usual, 12, detail)
                board.at_most(f"{what}, peak MB", peak, 600)


def _quickly_into(folder: str) -> list[str]:
    return ["--effort", "quick", "--out", f"{tempfile.mkdtemp(dir=folder)}/out"]
