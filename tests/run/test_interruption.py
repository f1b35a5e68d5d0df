import json
import os
import signal

import psutil
import pytest

import decklab
from decklab.run import store
from tests.run.runs import (
    DECKS,
    GIVE_UP_SECONDS,
    MATCHUP,
    command,
    play,
    press_ctrl_c,
    stored_games,
    untimed,
    wait_until,
)

pytestmark = pytest.mark.slow

ANNOUNCE_GAMES = """
from decklab.run.simulator import Simulator
import os
play = Simulator.play
Simulator.play = lambda *arguments: os.write(1, b"\\n") and play(*arguments)
"""
WITHOUT_PRACTICE = """
import polars
from decklab.run import lessons, practice
practice.weights_for = lambda pool, book, _, *rest: lessons._nearest_taught(pool, book, *rest)[0]
"""


def test_matchup_prints_the_games_played_so_far(hallowed, tmp_path):
    setup = "from decklab.run import store; store._MOST_ROWS = 0"
    with command(*MATCHUP, "--games", 10**9, "--out", tmp_path, setup=setup) as process:
        wait_until(lambda: len(list(tmp_path.glob("games/*"))) >= 2)
        data = untimed(json.loads(press_ctrl_c(process)))
    assert data == {**play(hallowed, games=data["games"]), "partial": True}


@pytest.mark.parametrize("imports", ["", "import polars"])
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_huge_search_stops(jobs, imports):
    options = ["--agent", "search:1000000", "--jobs", jobs]
    with command(*DECKS, *options, setup=imports + ANNOUNCE_GAMES) as process:
        process.stdout.readline()
        assert press_ctrl_c(process).strip() == ""


def test_very_long_games_are_stored_and_kept(tmp_path):
    (tmp_path / "decks").mkdir()
    looping = 'name,type,attack,defense,effect\nTop,Creature,1,1,"play: bounce self, summons +1"'
    (tmp_path / "cards.csv").write_text(looping)
    (tmp_path / "decks" / "a.txt").write_text("40 Top")
    options = ["--pool", tmp_path, "--jobs", 1, "--games", 10**6, "--out", tmp_path / "run"]
    options += ["--agent", "heuristic"]
    with command("matchup", "a", "a", *options, "--json", setup=WITHOUT_PRACTICE) as process:
        wait_until(lambda: list(tmp_path.glob("run/games/part*")))
        process.send_signal(signal.SIGINT)
        data = json.loads(process.communicate(timeout=GIVE_UP_SECONDS)[0])
    assert data["partial"]
    assert data["games"] == len(stored_games(tmp_path / "run")) > 0


def test_games_that_ctrl_c_finds_being_written_are_counted(hallowed, tmp_path, monkeypatch):
    flush = store.Store.flush

    def flush_and_press_ctrl_c(self):
        flush(self)
        if len(list(tmp_path.glob("games/*"))) == 2:
            monkeypatch.undo()
            raise KeyboardInterrupt

    monkeypatch.setattr(store, "_MOST_ROWS", 0)
    monkeypatch.setattr(store.Store, "flush", flush_and_press_ctrl_c)
    with pytest.raises(decklab.Interrupted) as stopped:
        play(hallowed, games=10**6, out=tmp_path)
    assert stopped.value.result.to_dict()["games"] == len(stored_games(tmp_path))


def test_compiling_stops_and_leaves_nothing_behind(tmp_path):
    env = {**os.environ, "DECKLAB_CACHE_DIR": str(tmp_path), "TMPDIR": str(tmp_path)}
    with command(*MATCHUP, env=env) as process:
        assert "Compiling" in process.stderr.readline()
        wait_until(psutil.Process(process.pid).children)
        compilers = psutil.Process(process.pid).children()
        assert press_ctrl_c(process) == ""
    # A zombie has ended, and waits only for the system to notice.
    assert all(not at.is_running() or at.status() == psutil.STATUS_ZOMBIE for at in compilers)
    assert {file.name for file in tmp_path.iterdir()} <= {"effect-language.bin"}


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
