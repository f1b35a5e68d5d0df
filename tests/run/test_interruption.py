import json

import pytest

import decklab
from tests.run.runs import MATCHUP, command, play, press_ctrl_c, untimed, wait_until

pytestmark = pytest.mark.slow

ANNOUNCE_GAMES = """
from decklab.run.simulator import Simulator
import os
play = Simulator.play
Simulator.play = lambda *arguments: os.write(1, b"\\n") and play(*arguments)
"""
# A call that, like LLVM's optimiser, does not return to Python for a signal.
ENDLESS_COMPILER = """
import ctypes, logging
from decklab.engine import machine
def compile_for_ever(*_):
    lock = ctypes.create_string_buffer(128)
    libc = ctypes.CDLL(None)
    libc.pthread_mutex_init(lock, None)
    libc.pthread_mutex_lock(lock)
    print(flush=True)
    libc.pthread_mutex_lock(lock)
machine._cached_or_compiled = compile_for_ever
"""
CTRL_C_IN_A_FINALISER = """
import signal, time
from decklab.engine import machine
class Finalised:
    def __del__(self):
        signal.raise_signal(signal.SIGINT)
def compile_for_ever(*_):
    Finalised()
    while True:
        time.sleep(0.01)
machine._cached_or_compiled = compile_for_ever
"""


def test_matchup_prints_the_games_played_so_far(hallowed, tmp_path):
    setup = "from decklab.run import store; store._MOST_ROWS = 0"
    with command(*MATCHUP, "--games", 10**9, "--out", tmp_path, setup=setup) as process:
        wait_until(lambda: len(list(tmp_path.glob("games/*"))) >= 2)
        data = untimed(json.loads(press_ctrl_c(process)))
    assert data == {**play(hallowed, games=data["games"]), "partial": True}


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_huge_search_stops(jobs):
    options = ["--agent", "search:1000000", "--jobs", jobs]
    with command(*MATCHUP, *options, setup=ANNOUNCE_GAMES) as process:
        process.stdout.readline()
        assert press_ctrl_c(process).strip() == ""


def test_compiling_stops():
    with command(*MATCHUP, setup=ENDLESS_COMPILER) as process:
        process.stdout.readline()
        assert press_ctrl_c(process) == ""


def test_ctrl_c_is_not_lost_in_a_finaliser():
    with command(*MATCHUP, setup=CTRL_C_IN_A_FINALISER) as process:
        assert process.communicate(timeout=60) == ("", "")
        assert process.returncode == 130


@pytest.mark.parametrize("reports", [1, 12])
@pytest.mark.parametrize("name", ["build", "meta", "tune"])
def test_a_search_keeps_its_best_so_far(hallowed, tmp_path, name, reports):
    countdown = iter(range(reports - 1, -1, -1))

    def progress(*_):
        if not next(countdown):
            raise KeyboardInterrupt

    with pytest.raises(decklab.Interrupted) as stopped:
        getattr(decklab, name)(hallowed, effort="quick", out=tmp_path / "best", progress=progress)
    assert stopped.value.result.to_dict()["confirmed"] is False
    assert (tmp_path / "best").exists()
