"""Ways to run, stop and inspect a matchup."""

import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import polars as pl

import decklab

DECKS = ["matchup", "holy", "dread", "--pool", "hallowed-grounds", "--json"]
MATCHUP = [*DECKS, "--agent", "heuristic"]
GIVE_UP_SECONDS = 90


def play(pool, agent="heuristic", **options):
    decks = [pool.deck("holy"), pool.deck("dread")]
    return untimed(decklab.matchup(decks, agent=agent, **options).to_dict())


def untimed(data):
    return {name: value for name, value in data.items() if name != "timing"}


def stored_games(out):
    return pl.read_parquet(out / "games").sort("game")


def interrupt_after(games):
    def progress(stage, done, total):
        if done >= games:
            raise KeyboardInterrupt

    return progress


@contextmanager
def python(code, *arguments, **options):
    """A process that takes Ctrl-C as it would in a terminal, and is gone after the block."""
    with subprocess.Popen(
        [sys.executable, "-c", code, *map(str, arguments)],
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **{"stderr": subprocess.PIPE, **options},
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def command(*arguments, setup="", **options):
    return python(f"{setup}\nfrom decklab.cli.app import main\nmain()", *arguments, **options)


def wait_until(condition):
    deadline = time.monotonic() + GIVE_UP_SECONDS
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def press_ctrl_c(process):
    """What the process printed, once it has ended as an interrupted command should."""
    process.send_signal(signal.SIGINT)
    out, err = process.communicate(timeout=GIVE_UP_SECONDS)
    said = [line for line in err.splitlines() if "of all is done" not in line]
    assert (process.returncode, said) == (130, []), (process.returncode, err)
    return out
