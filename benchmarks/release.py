"""This checkout's speed over the first release's.

Both run on this Python and its libraries, in processes of their own, with the release's pools.
"""

import compileall
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.scoreboard import Scoreboard
from decklab.formats.cache_folder import cache_folder

RELEASE = "f6247d8"
TARGET = 0.95
CHECKOUT = Path(__file__).parents[1]
ENGINE_ROUNDS, COMMAND_ROUNDS, LONG_ROUNDS = 21, 9, 3
DECKS = {"hallowed-grounds": ("dread", "holy"), "living-hell": ("rush", "control")}
CHANGES = {"hallowed-grounds": "Warlock.attack=3", "living-hell": "Ash Hound.attack=3"}
# Agent, cores and games: under a second each.
MATCHUPS = [
    ("random", 1, 12_000),
    ("heuristic", 1, 20_000),
    ("aggressive", 1, 20_000),
    ("search", 1, 8),
    ("heuristic", 2, 40_000),
]
# Answers each line of options with the seconds that the matchup took.
TIMER = """
import json, sys, time, decklab
pool = decklab.load_pool(sys.argv[1])
decks = [pool.deck(name) for name in sys.argv[2:]]
decklab.matchup(decks, games=2, agent="heuristic")
for line in sys.stdin:
    started = time.perf_counter()
    decklab.matchup(decks, **json.loads(line))
    print(time.perf_counter() - started, flush=True)
"""
HEURISTIC = ("--agent", "heuristic")
NEGATIVE_VERDICT = 1

Timing = Callable[[], float]


@dataclass(frozen=True)
class Side:
    """One of the two versions: the folder of its source, and that of the pools it is given."""

    toolkit: Path
    pools: Path

    @property
    def environment(self) -> dict[str, str]:
        return {**os.environ, "PYTHONPATH": str(self.toolkit)}

    def time_command(self, game: str, arguments: Sequence[str], cold: bool = False) -> float:
        """The seconds that a command takes in an empty folder. `POOL` stands for the game's."""
        words = [str(self.pools / game) if word == "POOL" else word for word in arguments]
        with TemporaryDirectory() as folder:
            environment = self.environment | ({"DECKLAB_CACHE_DIR": folder} if cold else {})
            started = time.perf_counter()
            ran = subprocess.run(
                [sys.executable, "-m", "decklab", *words],
                cwd=folder,
                env=environment,
                capture_output=True,
                text=True,
            )
            seconds = time.perf_counter() - started
        missed_the_band = words[0] == "tune" and ran.returncode == NEGATIVE_VERDICT
        if (ran.returncode and not missed_the_band) or "Traceback" in ran.stderr:
            raise RuntimeError(f"{words} failed in {self.toolkit}:\n{ran.stderr}")
        return seconds

    @contextmanager
    def matchup_timer(self, game: str) -> Iterator[Callable[..., float]]:
        """Times `decklab.matchup` in one process, which has started and has loaded the engine."""
        with subprocess.Popen(
            [sys.executable, "-c", TIMER, self.pools / game, *DECKS[game]],
            env=self.environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as process:

            def time_matchup(**options: object) -> float:
                assert process.stdin and process.stdout
                print(json.dumps(options), file=process.stdin, flush=True)
                return float(process.stdout.readline())

            time_matchup(games=2)  # Waits until it is ready.
            yield time_matchup


@contextmanager
def both_sides() -> Iterator[list[Side]]:
    """The release and the checkout, each with its bytecode and a warm compile cache."""
    with TemporaryDirectory() as name:
        release, archive = Path(name), f"{name}/release.tar"
        subprocess.run(["git", "archive", "-o", archive, RELEASE], cwd=CHECKOUT, check=True)
        subprocess.run(["tar", "-xf", archive], cwd=release, check=True)
        sides = [Side(root / "toolkit", release / "card_pools") for root in (release, CHECKOUT)]
        for side in sides:
            compileall.compile_dir(side.toolkit, quiet=1)
            for game in DECKS:
                side.time_command(game, matchup_command(game, 2))
        yield sides


def matchup_command(game: str, games: int) -> list[str]:
    return ["matchup", *DECKS[game], "--pool", "POOL", "--games", str(games), *HEURISTIC]


def in_turns(timings: Sequence[Timing], rounds: int) -> tuple[float, float, float]:
    """The median ratio of speeds, then the release's and the checkout's median seconds.

    The two take turns to go first, so that a machine that slows down slows both alike.
    """
    release, checkout = seconds = [list[float](), list[float]()]
    for number in range(rounds):
        for side in (1, 0) if number % 2 else (0, 1):
            seconds[side].append(timings[side]())
    ratio = median(then / now for then, now in zip(release, checkout, strict=True))
    return ratio, median(release), median(checkout)


def engine(board: Scoreboard) -> None:
    with both_sides() as sides:
        for game in DECKS:
            with ExitStack() as stack:
                timers = [stack.enter_context(side.matchup_timer(game)) for side in sides]
                for agent, jobs, games in MATCHUPS:
                    timings = [partial(t, agent=agent, jobs=jobs, games=games) for t in timers]
                    ratio, then, now = in_turns(timings, ENGINE_ROUNDS)
                    detail = f"{games / now:,.0f} games/s, from {games / then:,.0f}"
                    board.at_least(f"{game}: {agent}, --jobs {jobs}", ratio, TARGET, detail)


def time_commands(
    board: Scoreboard, lines: Callable[[str], list[list[str]]], rounds: int, cold: bool = False
) -> None:
    with both_sides() as sides:
        for game in DECKS:
            for line in lines(game):
                timings = [partial(side.time_command, game, line, cold) for side in sides]
                ratio, then, now = in_turns(timings, rounds)
                what = f"{game}: {'first ' * cold}{line[0]}"
                board.at_least(what, ratio, TARGET, f"{now:.2f} s, from {then:.2f}")


def commands(board: Scoreboard) -> None:
    def lines(game: str) -> list[list[str]]:
        return [matchup_command(game, 10_000), ["validate", "--pool", "POOL"]]

    time_commands(board, lines, COMMAND_ROUNDS)


def studies(board: Scoreboard) -> None:
    def lines(game: str) -> list[list[str]]:
        own = {"compare": ["--set", CHANGES[game]], "build": [], "tune": []}
        return [[name, "POOL", *own[name], "--effort", "quick", *HEURISTIC] for name in own]

    time_commands(board, lines, LONG_ROUNDS)


def report(board: Scoreboard) -> None:
    """With advice and the learned player, which the release has not. No practice is reused."""
    with both_sides() as sides:
        for game, (effort, rounds) in product(DECKS, (("quick", LONG_ROUNDS), ("standard", 1))):
            for practised in cache_folder().glob("practice*"):
                practised.unlink()
            line = ["report", "POOL", "--effort", effort]
            ratio, then, now = in_turns(
                [partial(s.time_command, game, line) for s in sides], rounds
            )
            detail = f"{now:.1f} s, from {then:.1f}"
            board.at_most(f"{game}: {effort} report over the release's", 1 / ratio, 1.5, detail)


def waits(board: Scoreboard) -> None:
    """What the learned player adds to the commands that a designer runs most."""
    with both_sides() as sides:
        for game in DECKS:
            line = ["compare", "POOL", "--set", CHANGES[game], "--effort", "quick"]
            timings = [partial(side.time_command, game, line) for side in sides]
            ratio, then, now = in_turns(timings, COMMAND_ROUNDS)
            detail = f"{now:.2f} s, from {then:.2f}"
            board.at_most(f"{game}: quick compare over the release's", 1 / ratio, 2, detail)
            # An edited pool is one that no player has seen.
            line = ["matchup", *DECKS[game], "--pool", "POOL", "--set", CHANGES[game]]
            lines = [*line, "--no-second-opinion"], line
            timings = [partial(sides[1].time_command, game, line) for line in lines]
            ratio, without, with_it = in_turns(timings, COMMAND_ROUNDS)
            detail = f"{with_it:.2f} s, from {without:.2f}"
            board.at_most(f"{game}: matchups that a second opinion adds", 1 / ratio - 1, 10, detail)


def compiling(board: Scoreboard) -> None:
    time_commands(board, lambda game: [matchup_command(game, 2)], LONG_ROUNDS, cold=True)
