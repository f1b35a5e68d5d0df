"""Whole commands, as a user runs them: how long they take, and how much memory."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import NamedTuple

import decklab
from benchmarks.pools import write_enlarged
from benchmarks.scoreboard import Scoreboard
from decklab.games.registry import all_games

MOST_MEGABYTES = 600
MANY_GAMES = 10_000_000
_RSS_UNIT = 1 if sys.platform == "darwin" else 1024
# A process's peak memory counts that of the one which started it, so a small one must start it.
_LAUNCHER = """
import os, subprocess, sys, time
started = time.perf_counter()
process = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, usage = os.wait4(process.pid, 0)
print(os.waitstatus_to_exitcode(status), time.perf_counter() - started, usage.ru_maxrss)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def measure(*words: object, environment: dict[str, str] | None = None) -> Cost:
    """The time and peak memory of one decklab command."""
    line = [sys.executable, "-c", _LAUNCHER, sys.executable, "-m", "decklab", *map(str, words)]
    ran = subprocess.run(line, env=environment, capture_output=True, text=True, check=True)
    status, seconds, peak = map(float, ran.stdout.split())
    missed_the_band = words[0] == "tune" and status == 1 and "Traceback" not in ran.stderr
    if status and not missed_the_band:
        raise RuntimeError(f"{words} failed:\n{ran.stderr}")
    return Cost(seconds, peak * _RSS_UNIT / 1e6)


def _matchup(pool: str, games: int, *options: object) -> Cost:
    """By the player whose games are shortest, so that rows arrive fastest."""
    decks = decklab.load_pool(pool).deck_names[:2]
    return measure(
        "matchup", *decks, "--pool", pool, "--games", games, "--agent", "aggressive", *options
    )


def memory(board: Scoreboard) -> None:
    pool = next(iter(all_games()))
    _matchup(pool, 2)  # Fills the compile cache.
    for stored in (False, True):
        with TemporaryDirectory() as folder:
            fewer, many = (
                _matchup(pool, games, *["--out", mkdtemp(dir=folder)] * stored).megabytes
                for games in (MANY_GAMES // 10, MANY_GAMES)
            )
        name = "matchup --out" if stored else "matchup"
        board.at_most(f"{name}: peak MB at {MANY_GAMES:,} games", many, MOST_MEGABYTES)
        board.at_most(f"{name}: that over the peak at a tenth of them", many / fewer, 1.25)


def big_pools(board: Scoreboard) -> None:
    """Each study of a pool with ten times the cards and decks, beside that of the usual one."""
    for pool in map(decklab.load_pool, all_games()):
        _matchup(pool.name, 2)  # Fills the compile cache.
        with TemporaryDirectory() as folder:
            enlarged = Path(folder, "big")
            write_enlarged(pool.name, 10 * len(pool.cards), 10 * len(pool.deck_names), enlarged)
            for command in ("report", "tune", "build", "meta"):
                usual, big = (
                    measure(command, at, "--effort", "quick", "--out", f"{mkdtemp(dir=folder)}/out")
                    for at in (pool.name, enlarged)
                )
                what = f"{pool.name}: {command}"
                detail = f"{big.seconds:.0f} s, from {usual.seconds:.0f}"
                board.at_most(f"{what}, times as long", big.seconds / usual.seconds, 12, detail)
                board.at_most(f"{what}, peak MB", big.megabytes, MOST_MEGABYTES)
