"""Charts are drawn by a library whose settings and fonts belong to the whole process."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import matplotlib
import pytest
from matplotlib import font_manager

from decklab.render.charts.drawing import render_all, share_bars

pytestmark = pytest.mark.slow


def chart(name="holy", pause=lambda: None):
    def draw(shares):
        pause()
        return share_bars(shares, "Share")

    return render_all([("mix", ("Mix", draw))], {name: 0.4}, [name])["mix"]


def test_two_threads_draw_the_same_chart_and_leave_the_settings_alone():
    alone, settings = chart(), matplotlib.rcParams.copy()
    both_drawing, first_is_done = threading.Barrier(2), threading.Event()

    def meet():
        """Where only one may draw at a time, they never do."""
        with suppress(threading.BrokenBarrierError):
            if both_drawing.wait(timeout=0.5):
                first_is_done.wait(timeout=5)

    def draw(_):
        drawn = chart(pause=meet)
        first_is_done.set()
        return drawn

    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(draw, range(2))) == [alone, alone]
    assert matplotlib.rcParams.copy() == settings


def test_the_callers_style_does_not_reach_a_chart():
    plain = chart()
    with matplotlib.rc_context({"axes.facecolor": "black", "savefig.bbox": "tight"}):
        assert chart() == plain


@pytest.mark.parametrize("content", [None, b"no font"], ids=["removed", "damaged"])
def test_a_listed_font_that_cannot_be_read_is_passed_over(monkeypatch, tmp_path, content):
    before, file = chart("\U0010fffd"), tmp_path / "font.ttf"
    if content:
        file.write_bytes(content)
    listed = [font_manager.FontEntry(str(file), "A Sans"), *font_manager.fontManager.ttflist]
    monkeypatch.setattr(font_manager.fontManager, "ttflist", listed)
    assert chart("\U0010fffd") == before
