"""A real scheduler and workers, each a process that listens on 127.0.0.1 alone."""

import json
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from unittest.mock import patch

import pytest

import decklab
from decklab.games.registry import game_of
from decklab.run import cluster
from decklab.run.machine import machine_for
from decklab.run.simulator import Simulator
from tests.limited.conftest import FEW
from tests.players.taught import small_game
from tests.run.runs import MATCHUP, command, play, press_ctrl_c, python, untimed

pytest.importorskip("distributed")
pytestmark = pytest.mark.slow

NODE = """
import asyncio, sys, distributed
async def serve():
    options = dict(protocol="tcp://", host="127.0.0.1", dashboard_address="127.0.0.1:0")
    if sys.argv[1:]:
        node = distributed.Worker(sys.argv[1], nthreads=1, dashboard=False, **options)
    else:
        node = distributed.Scheduler(port=0, dashboard=False, **options)
    async with node:
        print(node.address, flush=True)
        await node.finished()
asyncio.run(serve())
"""
OTHER_VERSION = "import decklab.version; decklab.version.__version__ = '0.0.0'"
NO_DECKLAB = "import sys; sys.modules['decklab'] = None"
ANNOUNCE_GAMES = """
from decklab.run.simulator import Simulator
play = Simulator.play
Simulator.play = lambda *arguments: print(flush=True) or play(*arguments)
"""
# Bytecode that is sent to another version of Python crashes it.
OTHER_PYTHON = """
import os, platform, cloudpickle.cloudpickle
platform.python_version_tuple = lambda: ("3", "99", "0")
cloudpickle.cloudpickle._make_function = lambda *_: os._exit(1)
"""
NO_ENGINE = "from decklab.jit import program; program.load = None"


@contextmanager
def node(*scheduler, setup=""):
    with python(setup + NODE, *scheduler, stderr=subprocess.DEVNULL) as process:
        process.address = process.stdout.readline().strip()
        assert process.address.startswith("tcp://127.0.0.1:")
        yield process


@pytest.fixture
def scheduler(hallowed):
    machine_for(game_of(hallowed))  # The workers then find the game in the cache.
    with node(setup=NO_DECKLAB) as process:
        yield process


def on_first_games(action):
    waiting = [action]

    def progress(stage, done, total):
        if done and waiting:
            waiting.pop()()

    return progress


def test_a_cluster_gives_the_local_result_even_if_a_worker_is_killed(hallowed, scheduler):
    address, games = scheduler.address, 80_000
    local = play(hallowed, games=games)
    with node(address), node(address) as victim:
        with command(*MATCHUP, "--games", games, "--cluster", address, setup=NO_ENGINE) as client:
            out, err = client.communicate(timeout=90)
        # A slow machine shows its progress.
        complaints = [line for line in err.splitlines() if not line.startswith("Playing...")]
        assert (untimed(json.loads(out)), complaints) == (local, [])
        killing = on_first_games(victim.kill)
        assert play(hallowed, games=games, cluster=address, progress=killing) == local
        assert victim.wait() < 0


def test_workers_are_sent_the_weights_that_practice_made(hallowed, scheduler):
    options = {"agent": ["learned", "heuristic"], "practice": 600, "games": 400}
    with node(scheduler.address):
        assert play(hallowed, cluster=scheduler.address, **options) == play(hallowed, **options)


def test_a_cluster_holds_the_same_drafts(hallowed, scheduler):
    draft = partial(decklab.draft, hallowed, effort=FEW, players=4)
    with node(scheduler.address):
        assert draft(cluster=scheduler.address).to_dict() == draft().to_dict()


@pytest.mark.parametrize(
    "name, cell", [("mana-duel", "Bellows Runt.attack"), ("three-fronts", "Poacher.strength")]
)
def test_a_cluster_compares_two_versions_of_a_rulebook_game(scheduler, name, cell):
    pool = decklab.load_pool(name)
    new = pool.with_changes({cell: 5})
    compare = partial(decklab.compare, pool, new, effort=FEW)
    local = compare().to_dict()
    with node(scheduler.address):
        assert compare(cluster=scheduler.address).to_dict() == local


def test_ctrl_c_frees_the_workers(hallowed, scheduler):
    address = scheduler.address
    with node(address, setup=ANNOUNCE_GAMES) as worker:
        with command(*MATCHUP, "--agent", "search:1000000", "--cluster", address) as client:
            worker.stdout.readline()
            press_ctrl_c(client)
        assert play(hallowed, games=100, cluster=address) == play(hallowed, games=100)
        losing = on_first_games(scheduler.kill)
        with pytest.raises(decklab.InputError, match="The cluster failed"):
            play(hallowed, games=10**9, cluster=address, progress=losing)


def test_unfit_workers_are_refused(hallowed, scheduler, monkeypatch):
    address = scheduler.address
    with monkeypatch.context() as patch, pytest.raises(decklab.InputError, match="no workers"):
        patch.setattr(cluster, "FIRST_WORKER_SECONDS", 0)
        play(hallowed, cluster=address)
    with ExitStack() as workers:
        first = workers.enter_context(node(address))

        def replace_the_worker():
            first.kill()
            workers.enter_context(node(address, setup=NO_DECKLAB))

        with pytest.raises(decklab.InputError, match="joined the cluster has no usable decklab"):
            play(
                hallowed, games=10**9, cluster=address, progress=on_first_games(replace_the_worker)
            )
    with node(address, setup=OTHER_VERSION) as old, pytest.raises(decklab.InputError) as refusal:
        play(hallowed, cluster=address)
    assert f"{old.address} has decklab 0.0.0" in str(refusal.value)


def test_a_worker_on_another_python_is_refused_and_survives(hallowed, scheduler):
    with node(scheduler.address, setup=OTHER_PYTHON) as worker:
        with command(*MATCHUP, "--cluster", scheduler.address) as client:
            assert "on Python 3.99" in client.communicate(timeout=30)[1]
        assert (client.returncode, worker.poll()) == (2, None)


@pytest.mark.parametrize("edited", [None, "run/batches.py", "model/limits.py"])
def test_a_worker_with_other_source_is_refused(hallowed, scheduler, tmp_path, edited):
    copy = shutil.copytree(Path(decklab.__file__).parent, tmp_path / "decklab")
    if edited:
        (copy / edited).write_bytes((copy / edited).read_bytes() + b"EDITED = True\n")
    refusal = pytest.raises(decklab.InputError, match="Install the same decklab")
    setup = f"import sys; sys.path.insert(0, {str(tmp_path)!r})"
    with node(scheduler.address, setup=setup), refusal if edited else nullcontext():
        assert play(hallowed, games=10, cluster=scheduler.address) == play(hallowed, games=10)


def test_a_run_waits_for_a_worker_when_its_last_one_dies(hallowed, scheduler):
    address, games = scheduler.address, 100_000
    with ExitStack() as workers:
        first = workers.enter_context(node(address))

        def replace_the_worker():
            first.kill()
            workers.enter_context(node(address))

        progress = on_first_games(replace_the_worker)
        played = play(hallowed, games=games, cluster=address, progress=progress)
    assert played == play(hallowed, games=games)


def test_an_unreachable_scheduler_gets_one_line():
    setup = "from decklab.run import cluster; cluster.CONNECT_SECONDS = 0.2"
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        with command(*MATCHUP, "--cluster", address, setup=setup) as client:
            (line,) = client.communicate(timeout=90)[1].splitlines()
    assert client.returncode == 2
    assert f"Cannot reach a Dask scheduler at {address}" in line


@pytest.mark.parametrize("address", ["", "tcp://", "127.0.0.1:port", "127.0.0.1:99999"])
def test_a_bad_address_is_refused(hallowed, address):
    with pytest.raises(decklab.InputError, match="not the address of a Dask scheduler"):
        play(hallowed, cluster=address)


def test_without_dask_the_message_says_how_to_install_it(hallowed, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(decklab.InputError, match=r'pip install "\.\[cluster\]"'):
        play(hallowed, cluster="")


def test_a_cluster_teaches_the_same_weights(scheduler, tmp_path, short_lessons):
    decks = small_game(tmp_path).decks() * 2
    here = decklab.matchup(decks, games=20).to_dict()
    (file,) = short_lessons.iterdir()
    taught = file.read_bytes()
    file.unlink()
    with node(scheduler.address), patch.object(Simulator, "call", side_effect=AssertionError):
        there = decklab.matchup(decks, games=20, cluster=scheduler.address).to_dict()
    assert (file.read_bytes(), there["decks"]) == (taught, here["decks"])
