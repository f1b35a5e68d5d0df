"""The compile cache. Good machine code stands in for the compiler, except in the last test."""

import json
import os
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

import decklab
from decklab.engine import cache, machine
from decklab.games.loading import bundled_pools
from decklab.games.registry import game_of
from tests.run.runs import MATCHUP, command, play, python, untimed

PLAY_POOLS = """
import json, sys, decklab
for name in sys.argv[1:]:
    result = decklab.matchup(decklab.load_pool(name).decks()[:2], games=200)
    print(json.dumps({**result.to_dict(), "timing": None}))
"""


def file_of(pool):
    rules = game_of(pool)
    return cache.cache_file(rules.name, machine._sources(rules))


def played_in_one_process(*pools):
    with python(PLAY_POOLS, *pools) as process:
        out, err = process.communicate()
    assert process.returncode == 0, err
    return out.splitlines()


@pytest.fixture(scope="module")
def alone():
    """Each game's results from a process of its own, which leaves the game in the cache."""
    return {name: played_in_one_process(name)[0] for name in bundled_pools()}


@pytest.fixture
def fresh(alone, hallowed, tmp_path, monkeypatch):
    """An empty cache, no game loaded, and a compiler that counts its calls."""
    other = next(decklab.load_pool(name) for name in alone if name != "hallowed-grounds")
    good, right = cache.load(file_of(hallowed)), play(hallowed, games=200)
    state = SimpleNamespace(compiles=0, own=file_of(hallowed).read_bytes())
    state.other = file_of(other).read_bytes()

    def compile_entries(_):
        state.compiles += 1
        return good

    def run():
        monkeypatch.setattr(machine, "_machines", {})
        assert play(hallowed, games=200) == right

    state.run = run
    compiler = SimpleNamespace(compile_entries=compile_entries)
    monkeypatch.setitem(sys.modules, "decklab.engine.compiler", compiler)
    monkeypatch.setenv("DECKLAB_CACHE_DIR", str(tmp_path))
    return state


@pytest.mark.parametrize("harm", ["none", "empty", "truncated", "flipped", "swapped"])
def test_a_damaged_file_is_compiled_again_once(fresh, hallowed, harm):
    flipped = bytearray(fresh.own)
    flipped[len(flipped) // 2] ^= 1
    contents = {"none": fresh.own, "empty": b"", "truncated": fresh.own[:-1], "flipped": flipped}
    file_of(hallowed).write_bytes(contents.get(harm, fresh.other))
    fresh.run()
    fresh.run()
    assert fresh.compiles == (harm != "none")


def test_an_unwritable_cache_costs_only_time(fresh, tmp_path, monkeypatch, caplog):
    (tmp_path / "file").touch()
    monkeypatch.setenv("DECKLAB_CACHE_DIR", str(tmp_path / "file" / "cache"))
    fresh.run()
    assert "Set DECKLAB_CACHE_DIR" in caplog.text


@pytest.mark.parametrize("step", [1, -1])
def test_games_cached_apart_can_share_a_process(alone, step):
    assert played_in_one_process(*list(alone)[::step]) == list(alone.values())[::step]


def test_two_first_runs_at_once(hallowed, tmp_path, monkeypatch):
    right, env = play(hallowed, games=200), {**os.environ, "DECKLAB_CACHE_DIR": str(tmp_path)}
    with ExitStack() as stack:
        runs = [stack.enter_context(command(*MATCHUP, "--games", 200, env=env)) for _ in range(2)]
        for out, err in [run.communicate() for run in runs]:
            assert "Compiling" in err
            assert untimed(json.loads(out)) == right
    monkeypatch.setenv("DECKLAB_CACHE_DIR", str(tmp_path))
    assert list(tmp_path.iterdir()) == [file_of(hallowed)]
    assert cache.load(file_of(hallowed))
