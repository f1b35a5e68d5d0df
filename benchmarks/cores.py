"""What a second core gains, in play and in training. It needs Linux, to pin them."""

import os
import time
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median

import decklab
from benchmarks.scoreboard import Scoreboard
from decklab.games.registry import all_games, game_of
from decklab.model.pool import Pool
from decklab.players import kept
from decklab.players.points import points_of
from decklab.run.lessons import FROM_NOTHING
from decklab.run.progress import Meter
from decklab.run.schooling import Syllabus, decks_of, matches_among, teach_in
from decklab.run.workers import local_workers

LEAST_GAIN = 1.8
GAMES, PLAYING_ROUNDS = 20_000, 9  # On a shared machine, a short round may be off by a tenth.
# With their rounds. The longer is about the shortest that a user waits for: practice on new cards.
TRAININGS = {"short": (FROM_NOTHING.times(0.05), 3), "longer": (FROM_NOTHING.times(0.25), 1)}


def _playing(pool: Pool, jobs: int) -> float:
    result = decklab.matchup(pool.decks()[:2], games=GAMES, agent="heuristic", jobs=jobs)
    return float(result.to_dict()["timing"]["seconds"])


def _training(pool: Pool, lessons: Syllabus) -> Callable[[int], float]:
    """Its decks are made beforehand, since that takes no longer for a full course."""
    blank = kept.untaught(points_of(game_of(pool).book, pool.cards))
    matches = matches_among(decks_of(pool, Random(0)), blank, 0)

    def seconds(jobs: int) -> float:
        with local_workers(jobs) as workers:
            started = time.perf_counter()
            teach_in(matches, blank, lessons, workers, Meter(), 0)
            return time.perf_counter() - started

    return seconds


def _gain(seconds: Callable[[int], float], rounds: int) -> float:
    return median(_on(1, seconds) / _on(2, seconds) for _ in range(rounds))


def _on(cores: int, seconds: Callable[[int], float]) -> float:
    """Pinned, or the thread that hands out the work would have a core of its own."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(allowed)[:cores])
    try:
        return seconds(cores)
    finally:
        os.sched_setaffinity(0, allowed)


def run(board: Scoreboard) -> None:
    for pool in map(decklab.load_pool, all_games()):
        in_play = _gain(partial(_playing, pool), PLAYING_ROUNDS)
        board.at_least(f"{pool.name}: two cores over one, in play", in_play, LEAST_GAIN)
        for name, (lessons, rounds) in TRAININGS.items():
            gain = _gain(_training(pool, lessons), rounds)
            board.at_least(f"{pool.name}: two cores over one, in {name} training", gain, LEAST_GAIN)
