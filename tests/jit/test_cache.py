"""The compile cache. Good machine code stands in for the compiler, except in the slow tests."""

import json
import os
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

import decklab
from decklab.games.registry import game_of
from decklab.jit import cache, program
from decklab.jit.program import Build
from decklab.run.machine import engine_sources, machine_for
from tests.jit import samples
from tests.run.runs import MATCHUP, command, play, python, untimed

PLAY_POOLS = """
import json, sys, decklab
for name in sys.argv[1:]:
    result = decklab.matchup(decklab.load_pool(name).decks()[:2], games=200, agent="heuristic")
    print(json.dumps({**result.to_dict(), "timing": None}))
"""


@pytest.fixture(scope="module")
def good_code():
    loads, builds, real_load = [], [Build.FAST, Build.CHECKED], cache.load
    for build in builds:
        samples.loaded(build)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cache, "load", lambda path: loads.append(real_load(path)) or loads[-1])
        for build in builds:
            samples.loaded.__wrapped__(build)
    return dict(zip(builds, loads, strict=True))


@pytest.fixture
def fresh(good_code, tmp_path, monkeypatch):
    """An empty cache, and a compiler that counts its calls."""
    state = SimpleNamespace(compiles=0, source=tmp_path / "source.py", folder=tmp_path / "cache")
    state.source.write_text("one")

    def compile_(_, build):
        state.compiles += 1
        return good_code[build]

    def run(title="own", build=Build.FAST):
        entries = program.load(title, samples.entries, [state.source], build)
        assert entries["count_in_fresh_boxes"](3) == 3

    state.run = run
    monkeypatch.setattr(program, "_compile", compile_)
    monkeypatch.setenv("DECKLAB_CACHE_DIR", str(state.folder))
    return state


@pytest.mark.parametrize("harm", ["none", "empty", "truncated", "flipped", "swapped"])
def test_a_damaged_file_is_compiled_again_once(fresh, harm):
    fresh.run("other")
    fresh.run()
    other, own = sorted(fresh.folder.iterdir())
    good = own.read_bytes()
    flipped = bytearray(good)
    flipped[len(flipped) // 2] ^= 1
    contents = {"none": good, "empty": b"", "truncated": good[:-1], "flipped": flipped}
    own.write_bytes(contents.get(harm, other.read_bytes()))
    fresh.run()
    fresh.run()
    assert fresh.compiles == 2 + (harm != "none")


def test_whatever_changes_the_code_is_compiled_anew(fresh, monkeypatch):
    fresh.run()
    fresh.run(build=Build.CHECKED)
    fresh.source.write_text("two")
    fresh.run()
    monkeypatch.setattr(cache, "this_processor", lambda: ("another", "", ""))
    fresh.run()
    assert fresh.compiles == 4


def test_the_engines_sources_include_every_file_that_its_kernels_draw_on():
    entries = machine_for(game_of(decklab.load_pool("race")), Build.PYTHON).values()
    waiting, files = [entry.__globals__ for entry in entries], set()
    while waiting:
        names = waiting.pop()
        if names["__file__"] not in files:
            files.add(names["__file__"])
            waiting += [at.__globals__ for at in names.values() if hasattr(at, "_mark")]
    assert len(files) > 20
    assert files <= set(map(str, engine_sources()))


def test_an_unwritable_cache_costs_only_time(fresh, monkeypatch, caplog):
    monkeypatch.setenv("DECKLAB_CACHE_DIR", str(fresh.source / "cache"))
    fresh.run()
    assert "Set DECKLAB_CACHE_DIR" in caplog.text


def played_in_one_process(*pools):
    with python(PLAY_POOLS, *pools) as process:
        out, err = process.communicate()
    assert process.returncode == 0, err
    return out.splitlines()


@pytest.mark.slow
def test_programs_cached_apart_can_share_a_process():
    pools = ["hallowed-grounds", "three-fronts"]
    alone = [played_in_one_process(name)[0] for name in pools]
    assert played_in_one_process(*pools) == alone
    assert played_in_one_process(*pools[::-1]) == alone[::-1]


@pytest.mark.slow
def test_two_first_runs_at_once(hallowed, tmp_path):
    right, env = play(hallowed, games=200), {**os.environ, "DECKLAB_CACHE_DIR": str(tmp_path)}
    with ExitStack() as stack:
        runs = [stack.enter_context(command(*MATCHUP, "--games", 200, env=env)) for _ in range(2)]
        for out, err in [run.communicate() for run in runs]:
            assert "Compiling" in err
            assert untimed(json.loads(out)) == right
    (file,) = set(tmp_path.iterdir()) - {tmp_path / "effect-language.bin"}
    assert cache.load(file)
