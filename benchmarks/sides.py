"""The first release and this checkout, side by side, and the ways to time them.

Both run on this Python and its libraries, in processes of their own, with the release's pools.
"""

import compileall
import csv
import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.processes import measure

RELEASE = "f6247d8"
CHECKOUT = Path(__file__).parents[1]
DECKS = {"hallowed-grounds": ("dread", "holy"), "living-hell": ("rush", "control")}
HEURISTIC = ("--agent", "heuristic")
NEGATIVE_VERDICT = 1
# No designer makes a first edit sooner.
SECONDS_TO_FIRST_EDIT = 5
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

Timing = Callable[[], float]


@dataclass(frozen=True)
class Run:
    """A matchup of under a second."""

    agent: str
    games: int
    jobs: int = 1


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
    def matchup_timer(self, game: str) -> Iterator[Callable[[Run], float]]:
        """Times one game of `decklab.matchup`, in a process that has loaded the engine.

        Each call has a new seed, since a few games of `search` may be far longer than the next few.
        """
        seeds = count()
        with subprocess.Popen(
            [sys.executable, "-c", TIMER, self.pools / game, *DECKS[game]],
            env=self.environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as process:

            def time_game(run: Run) -> float:
                assert process.stdin and process.stdout
                print(
                    json.dumps({**asdict(run), "seed": next(seeds)}), file=process.stdin, flush=True
                )
                return float(process.stdout.readline()) / run.games

            time_game(Run("heuristic", 2))  # Waits until it is ready.
            yield time_game

    @contextmanager
    def save_timer(self, game: str, card_names: Sequence[str]) -> Iterator[Timing]:
        """Times `watch` from a save to its figures. Each save gives the next card more Attack."""
        with TemporaryDirectory() as folder:
            pool, unedited = (
                shutil.copytree(self.pools / game, Path(folder, game)),
                iter(card_names),
            )
            with subprocess.Popen(
                [sys.executable, "-m", "decklab", "watch", pool, "--json"],
                env=self.environment,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
            ) as process:

                def time_save() -> float:
                    assert process.stdout
                    _raise_attack(pool / "cards.csv", next(unedited))
                    started = time.perf_counter()
                    assert json.loads(process.stdout.readline())["differences"]["cards"]
                    return time.perf_counter() - started

                try:
                    assert process.stderr
                    next(line for line in process.stderr if line.startswith(b"Watching"))
                    time.sleep(SECONDS_TO_FIRST_EDIT)
                    yield time_save
                finally:
                    process.kill()

    def peak_megabytes(self, game: str, games: int) -> float:
        decks, pool = DECKS[game], str(self.pools / game)
        line = "-m", "decklab", "matchup", *decks, "--pool", pool, "--games", str(games)
        return measure(*line, environment=self.environment)[1]


def _raise_attack(cards: Path, name: str) -> None:
    with cards.open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    (row,) = (row for row in rows if row[header.index("name")] == name)
    row[header.index("attack")] = str(int(row[header.index("attack")]) + 1)
    with cards.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])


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
