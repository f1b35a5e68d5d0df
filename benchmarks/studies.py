"""The studies that a designer waits for: what pairing saves, and where their time goes."""

import time
from collections.abc import Callable
from dataclasses import replace
from itertools import permutations
from statistics import median
from tempfile import TemporaryDirectory
from unittest import mock

import decklab
from benchmarks.scoreboard import Scoreboard
from decklab.games.generation import swapped
from decklab.run.batches import Request
from decklab.run.match import checked_match
from decklab.run.runner import Runner
from decklab.run.simulator import Played, Simulator
from decklab.studies.evaluate import Variant, evaluate

POOL = "hallowed-grounds"
DECKS = ("dread", "holy", "bloody")
PAIRING_BLOCKS = 3_000
CORES = 2


def pairing(board: Scoreboard) -> None:
    """The games needed for some precision go as the variance, so the saving is its ratio."""
    pool = decklab.load_pool(POOL)
    savings = []
    with Runner() as runner:
        for deck, opponent in permutations(map(pool.deck, DECKS), 2):
            base = checked_match([deck, opponent], "heuristic", seed=0)
            braves = [card.id for card, _ in deck.entries() if card.type == "Brave"]
            swaps = [Variant([swapped(deck, out, in_)]) for out, in_ in permutations(braves, 2)]
            field = [Request(replace(base, baselines=[deck]), PAIRING_BLOCKS)]
            (before,), *afters = evaluate([Variant(), *swaps], field, runner, "Pairing")
            for (after,) in afters:
                apart = before.score().error ** 2 + after.score().error ** 2
                savings.append(apart / after.score_change(before).variance)
    spread = f"{len(savings)} swaps, from {min(savings):.0f} to {max(savings):.0f}"
    board.at_least("times fewer games for the median Brave swap", median(savings), 10, spread)


def time_in_engine(work: Callable[[], object]) -> tuple[float, float]:
    """The seconds that some work takes, and the processor seconds that its games take."""
    spent: list[float] = []
    play = Simulator.play

    def timed(table: Simulator, first: int, count: int, detailed: bool = False) -> Played:
        started = time.thread_time()
        played = play(table, first, count, detailed)
        spent.append(time.thread_time() - started)
        return played

    started = time.perf_counter()
    with mock.patch.object(Simulator, "play", timed):
        work()
    return time.perf_counter() - started, sum(spent)


def commands(board: Scoreboard) -> None:
    pool = decklab.load_pool(POOL)
    decks = [pool.deck(name) for name in DECKS]
    with TemporaryDirectory() as folder:
        works: dict[str, Callable[[], object]] = {
            "report": lambda: decklab.balance_report(pool, out=folder, jobs=CORES),
            "build": lambda: decklab.build(pool, against=decks, jobs=CORES),
            "tune": lambda: decklab.tune(pool, decks=decks, jobs=CORES),
        }
        for name, work in works.items():
            seconds, in_engine = time_in_engine(work)
            share = in_engine / (seconds * CORES)
            board.at_least(
                f"{name}: share of both cores in the engine", share, 0.5, f"{seconds:.0f} s"
            )
