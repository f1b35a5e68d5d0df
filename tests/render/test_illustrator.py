"""Charts are drawn from a draft of the report, while its last games are played."""

from itertools import repeat

import pytest

import decklab
from decklab.render import report_files
from decklab.render.charts.report import draw_charts
from tests.render.efforts import TINY

pytestmark = pytest.mark.slow


def test_the_charts_are_those_of_the_finished_report(hallowed, tmp_path):
    report = decklab.balance_report(hallowed, effort=TINY, out=tmp_path).figures
    finished = draw_charts(report_files._CHARTS.items(), report)
    assert "rulings" in finished
    written = {file.stem: file.read_bytes() for file in (tmp_path / "charts").iterdir()}
    assert written == {name: chart.png for name, chart in finished.items()}


class EndlessCharts(dict):
    def items(self):
        return repeat(("rulings", "A draft has none"))


def test_ctrl_c_does_not_wait_for_the_remaining_charts(hallowed, tmp_path, monkeypatch):
    def progress(stage, done, total):
        if stage == "Rulings":
            raise KeyboardInterrupt

    monkeypatch.setattr(report_files, "_CHARTS", EndlessCharts())
    with pytest.raises(KeyboardInterrupt):
        decklab.balance_report(hallowed, effort=TINY, out=tmp_path, progress=progress)
    assert not (tmp_path / "index.html").exists()
