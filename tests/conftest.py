import os
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest

# Tests run the engine with its index and overflow checks on, unless they ask for another build.
os.environ.setdefault("DECKLAB_ENGINE", "checked")

import decklab
from decklab.games.bundled import bundled_pools
from decklab.games.registry import all_games, game_of
from decklab.jit.program import Build
from decklab.run import lessons, practice, schooling
from decklab.run.machine import machine_for

EXAMPLES = [name for name, home in bundled_pools().items() if (home / "game.toml").exists()]
WITHOUT_PYTHON = [name for name in EXAMPLES if not (bundled_pools()[name] / "game.py").exists()]


def pytest_sessionstart(session):
    """Fill the compile cache once, before any worker starts."""
    if not hasattr(session.config, "workerinput") and not session.config.option.collectonly:
        games = [*all_games().values(), *(game_of(decklab.load_pool(at)) for at in EXAMPLES)]
        builds = product(games, [Build.FAST, Build.CHECKED])
        with ThreadPoolExecutor(os.cpu_count()) as threads:
            list(threads.map(machine_for, *zip(*builds, strict=True)))


@pytest.fixture(scope="session", autouse=True)
def own_state(tmp_path_factory):
    """So that no test trusts a folder for whoever runs it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DECKLAB_STATE_DIR", str(tmp_path_factory.mktemp("state")))
        yield


@pytest.fixture(scope="session", autouse=True)
def without_practice():
    """A built-in game's shipped weights play any pool, unless a test has `short_lessons`.

    Hundreds of tests have cards of their own, and to practise on each would take hours.
    """
    usual = lessons.PRACTICE

    def weights_for(pool, book, games, workers, meter):
        if pool.schema.rulebook or lessons.PRACTICE is not usual:
            return lessons.weights_for(pool, book, games, workers, meter)
        return lessons._nearest_taught(pool, book, workers, meter)[0]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(practice, "weights_for", weights_for)
        yield


@pytest.fixture(scope="session")
def hallowed():
    return decklab.load_pool("hallowed-grounds")


@pytest.fixture(scope="session", params=all_games())
def bundled(request):
    """Each game's first bundled pool in turn."""
    return decklab.load_pool(request.param)


@pytest.fixture(scope="session", params=[name for name in bundled_pools() if name not in EXAMPLES])
def any_bundled(request):
    """Each bundled pool of a built-in game."""
    return decklab.load_pool(request.param)


@pytest.fixture(scope="session", params=EXAMPLES)
def example(request):
    """Each bundled pool with a rulebook."""
    return decklab.load_pool(request.param)


@pytest.fixture(scope="session", params=bundled_pools())
def self_taught(request):
    """Every bundled pool."""
    return decklab.load_pool(request.param)


@pytest.fixture(scope="session", params=WITHOUT_PYTHON)
def combat_example(request):
    """Each example in which creatures fight, and which the rulebook says all of."""
    return decklab.load_pool(request.param)


@pytest.fixture
def short_lessons(monkeypatch, tmp_path):
    """For a game with a rulebook, with a cache of their own. The engine stays in the usual one."""
    monkeypatch.setattr(lessons, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setattr(lessons, "FROM_NOTHING", lessons.FROM_NOTHING.times(0.015))
    monkeypatch.setattr(lessons, "PRACTICE", lessons.PRACTICE.times(0.005))
    monkeypatch.setattr(schooling, "_MATCHES", 30)
    monkeypatch.setattr(schooling, "_DECKS", 30)
    return tmp_path / "cache"
