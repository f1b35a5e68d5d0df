"""One bar for a whole command, and batches that are sized by what they cost."""

from types import SimpleNamespace

import numpy as np
import pytest

import decklab
from decklab.engine.outcomes import OUTCOME
from decklab.render import progress as display
from decklab.run import progress
from decklab.run.batches import Pace, Request, in_batches
from decklab.run.match import checked_match
from decklab.run.progress import Meter
from decklab.run.simulator import Played
from decklab.studies.efforts import EFFORTS, Effort
from tests.cli.conftest import run as run


class Watcher:
    def __init__(self):
        self.shares, self.seconds_left, self.stages = [], [], []

    def foresee(self, share_done, seconds_left):
        self.shares.append(share_done)
        self.seconds_left.append(seconds_left)

    def __call__(self, stage, done, total):
        self.stages.append(stage)


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=100.0)
    for module in (progress, display):
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock


def test_the_time_left_follows_the_pace_of_the_games_that_were_played(clock):
    meter = Meter(watcher := Watcher())
    meter.expect(1000)
    meter.begin(400)
    meter.count(300, played=False)
    meter.count(100)
    meter.tell("Early", 0, 1)
    clock.now += 10
    meter.tell("Later", 0, 1)
    assert watcher.shares == pytest.approx([0.4, 0.4])
    assert watcher.seconds_left == [None, 60]


def test_a_slow_start_is_no_part_of_the_pace(clock):
    meter = Meter(watcher := Watcher())
    meter.begin(1010)
    for seconds, work in ((30, 1), (2, 9)):
        clock.now += seconds
        meter.count(work)
        meter.tell("Matchups", 0, 1)
    assert watcher.seconds_left == [None, 200]


def test_the_bar_does_not_go_back_when_there_is_more_work_than_was_expected(clock):
    meter = Meter(watcher := Watcher())
    meter.expect(100)
    for work in (80, 500):
        meter.begin(work)
        meter.count(work / 2)
        meter.tell("Half way", 0, 1)
    assert watcher.shares == pytest.approx([0.4, 0.7])


def test_a_log_gets_a_line_at_once_and_then_now_and_then(clock, capsys):
    log = display.Display()
    for second in range(50):
        log.foresee(second / 600, 600 - second)
        log("Matchups", 0, 1)
        clock.now += 1
    assert capsys.readouterr().err.splitlines() == [
        "Matchups... 0% of all is done, about 10 minutes left.",
        "Matchups... 3% of all is done, about 10 minutes left.",
        "Matchups... 7% of all is done, about 9 minutes left.",
    ]


def test_a_short_command_logs_nothing(clock, capsys):
    log = display.Display()
    log.foresee(0.5, 3)
    log("Matchups", 0, 1)
    assert capsys.readouterr().err == ""


@pytest.mark.slow
@pytest.mark.parametrize("command", ["balance_report", "build", "meta", "tune"])
def test_one_bar_runs_through_all_the_stages(hallowed, command, monkeypatch):
    monkeypatch.setitem(EFFORTS, "small", Effort("small", 0.02, 0))
    getattr(decklab, command)(hallowed, effort="small", progress=(watcher := Watcher()))
    assert watcher.shares == sorted(watcher.shares)
    assert watcher.shares[len(watcher.shares) // 10] < 0.5 < watcher.shares[-1]


def test_an_interrupted_report_says_how_to_go_on(run, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(decklab, "balance_report", interrupt)
    ran = run("report", "hallowed-grounds", "--out", "mine")
    assert ran.status == 130
    assert "Run the same command to go on from the games kept in mine." in ran.err


def test_slow_games_come_in_small_batches(hallowed):
    match, pace = checked_match(hallowed.decks()[:2], "random", 0), Pace()
    batches = in_batches([(0, Request(match, 10**6))], 4096, pace)
    sizes = [next(batches)[0].count]
    for seconds in (0.001, 1.0):
        pace.note(match, Played(np.zeros(100, OUTCOME), seconds=seconds))
        sizes.append(next(batches)[0].count)
    # Untried, quick, and at a hundred games a second.
    assert sizes == [128, 4096, 10]
