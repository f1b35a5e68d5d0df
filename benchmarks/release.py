"""This checkout beside the last release: compiling, games a second, start-up, memory and reports.

Both run on this Python and its libraries, with the release's pools and an empty cache for each.
"""

import compileall
import csv
import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any

from benchmarks.processes import Cost, measure
from benchmarks.scoreboard import Scoreboard

RELEASE = "868e8b7"
CHECKOUT = Path(__file__).parents[1]
DECKS = {"hallowed-grounds": ("dread", "holy"), "living-hell": ("rush", "control")}
GAMES = {"random": 20_000, "heuristic": 30_000, "learned": 1_000}  # Under half a second each.
ROUNDS = 5
MEMORY_GAMES = 1_000_000
EFFORTS = ("quick", "standard")
LEAST_SPEEDS = {"random": 0.8, "heuristic": 0.25, "learned": 0.8}
MOST_TIME, MOST_MEMORY, MOST_SECONDS_LATER = 1, 1.25, 0.2
EDITED = {"hallowed-grounds": "Warlock", "living-hell": "Shield Breaker"}
SECONDS_TO_EDIT = 7  # `watch` plays the pool as it stands while a designer edits.


@dataclass(frozen=True)
class Side:
    """One of the two versions, and a folder for its cache and its outputs."""

    toolkit: Path
    home: str

    @property
    def environment(self) -> dict[str, str]:
        return {**os.environ, "PYTHONPATH": str(self.toolkit), "DECKLAB_CACHE_DIR": self.home}

    def cost(self, *words: object) -> Cost:
        return measure(*words, environment=self.environment)

    def games_a_second(self, *words: object) -> float:
        """By the matchup's own timing, which leaves start-up out."""
        line = [sys.executable, "-m", "decklab", *map(str, words), "--jobs", "1", "--json"]
        result = json.loads(subprocess.check_output(line, env=self.environment))
        return float(result["games"] / result["timing"]["seconds"])

    def seconds_to_answer(self, pool: Path) -> float:
        """From a save that raises one card's attack, to the first figure that `watch` prints."""
        folder = shutil.copytree(pool, Path(mkdtemp(dir=self.home), pool.name))
        line = [sys.executable, "-u", "-m", "decklab", "watch", str(folder)]
        piped: dict[str, Any] = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(line, env=self.environment, text=True, **piped) as watcher:
            time.sleep(SECONDS_TO_EDIT)
            _raise_attack(folder / "cards.csv", EDITED[pool.name])
            saved = time.perf_counter()
            next(row for row in watcher.stdout or () if " vs " in row)
            watcher.kill()
            return time.perf_counter() - saved


def _raise_attack(cards: Path, name: str) -> None:
    header, *rows = csv.reader(cards.read_text(encoding="utf-8").splitlines())
    (row,) = (row for row in rows if row[header.index("name")] == name)
    row[header.index("attack")] = str(int(row[header.index("attack")]) + 1)
    with cards.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])


def run(board: Scoreboard) -> None:
    with TemporaryDirectory() as name:
        release, archive = Path(name), f"{name}/release.tar"
        subprocess.run(["git", "archive", "-o", archive, RELEASE], cwd=CHECKOUT, check=True)
        subprocess.run(["tar", "-xf", archive], cwd=release, check=True)
        toolkits = [root / "toolkit" for root in (release, CHECKOUT)]
        for toolkit in toolkits:
            compileall.compile_dir(toolkit, quiet=1)  # As an installed package is.
        for game in DECKS:
            sides = [Side(toolkit, mkdtemp(dir=name)) for toolkit in toolkits]
            board.note(f"{game}, beside {RELEASE}", "")
            _compare(board, sides, release / "card_pools" / game)


def _compare(board: Scoreboard, sides: Sequence[Side], pool: Path) -> None:
    def matchup(agent: str, games: int) -> tuple[object, ...]:
        return "matchup", *DECKS[pool.name], "--pool", pool, "--agent", agent, "--games", games

    def hold(what: str, then: float, now: float, unit: str) -> None:
        detail = f"{now:,.1f} {unit}, from {then:,.1f}"
        most = MOST_TIME if unit == "s" else MOST_MEMORY
        board.at_most(f"  {what}, times the release's", now / then, most, detail)

    old, new = (side.cost(*matchup("learned", 2)) for side in sides)
    hold("first run, with compiling", old.seconds, new.seconds, "s")
    for agent, games in GAMES.items():
        then, now = _in_turns(sides, Side.games_a_second, matchup(agent, games))
        detail = f"{now:,.0f} on one core, from {then:,.0f}"
        what = f"  {agent}: games a second, times the release's"
        board.at_least(what, now / then, LEAST_SPEEDS[agent], detail)
    for words in ("--help",), ("validate", pool), matchup("learned", 2):
        then, now = _in_turns(sides, lambda side, *words: side.cost(*words).seconds, words)
        detail = f"{now:.2f} s, from {then:.2f}"
        board.at_most(f"  {words[0]}: seconds later", now - then, MOST_SECONDS_LATER, detail)
    then, now = _in_turns(sides, Side.seconds_to_answer, [pool])
    hold("an edit to watch's first figure", then, now, "s")
    old, new = (side.cost(*matchup("heuristic", MEMORY_GAMES)) for side in sides)
    hold(f"memory for {MEMORY_GAMES:,} games", old.megabytes, new.megabytes, "MB")
    for effort in EFFORTS:
        line = "report", pool, "--effort", effort, "--out"
        old, new = (side.cost(*line, mkdtemp(dir=side.home)) for side in sides)
        hold(f"{effort} report", old.seconds, new.seconds, "s")
        hold(f"{effort} report's memory", old.megabytes, new.megabytes, "MB")


def _in_turns(
    sides: Sequence[Side], figure: Callable[..., float], words: Sequence[object]
) -> list[float]:
    """Each side's median. They take turns, so that a machine that slows down slows both alike."""
    rounds = [[figure(side, *words) for side in sides] for _ in range(ROUNDS)]
    return [median(figures) for figures in zip(*rounds, strict=True)]
