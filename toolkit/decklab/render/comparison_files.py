"""The page, chart and table of a comparison."""

from collections.abc import Mapping

from decklab.formats.outputs import json_text
from decklab.render.charts.comparison import before_and_after
from decklab.render.charts.drawing import render_all
from decklab.render.pages import fill_template
from decklab.render.tables import csv_text
from decklab.render.viewer import viewer_data
from decklab.studies.comparison import Comparison
from decklab.studies.replay import Recording
from decklab.studies.results import to_json


def comparison_files(
    comparison: Comparison, flipped: Mapping[str, Recording]
) -> dict[str, str | bytes]:
    """`flipped` has the flipped game "before" and "after", if there is one."""
    names = [name for row in comparison.matchups for name in (row.deck, row.opponent)]
    charts = render_all({"before-after": ("Before and after", before_and_after)}, comparison, names)
    replays = {when: viewer_data(game, when) for when, game in flipped.items()}
    page = fill_template("comparison.html", comparison=comparison, charts=charts, replays=replays)
    return {
        "index.html": page,
        "summary.json": json_text(to_json(comparison)),
        "charts/before-after.png": charts["before-after"].png,
        "tables/matchups.csv": csv_text(comparison.matchups),
    }
