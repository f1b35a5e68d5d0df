"""The page, chart and table of a comparison."""

from collections.abc import Mapping, Sequence

from decklab.errors import Problem
from decklab.formats.outputs import json_text
from decklab.render.charts.comparison import before_and_after
from decklab.render.charts.drawing import render_all
from decklab.render.colours import deck_colours
from decklab.render.comparison import conclusion, row_name
from decklab.render.pages import fill_template
from decklab.render.tables import table_text
from decklab.render.viewer import viewer_data
from decklab.studies.comparison import Comparison
from decklab.studies.replay import Recording, first_difference
from decklab.studies.results import to_json


def comparison_files(
    comparison: Comparison, flipped: Mapping[str, Recording], unplayed: Sequence[Problem]
) -> dict[str, str | bytes]:
    """`flipped` has the flipped game "before" and "after", if there is one."""
    names = [name for row in comparison.matchups for name in (row.deck, row.opponent)]
    drawing = "before-after", ("Before and after", before_and_after)
    charts = render_all([drawing], comparison, names)
    titles, parting = {}, None
    if flipped:
        titles = {"before": "before", "after": "after"}
        if comparison.columns[0] != "Before":
            titles = {
                when: f"with {name}" for when, name in zip(titles, comparison.columns, strict=True)
            }
        parting = first_difference(flipped["before"], flipped["after"])
    colours = deck_colours(dict.fromkeys([*names, comparison.old]))
    replays = {
        titles[when]: viewer_data(game, titles[when], colours, parting)
        for when, game in flipped.items()
    }
    page = fill_template(
        "comparison.html",
        comparison=comparison,
        unplayed=unplayed,
        charts=charts,
        replays=replays,
        rows=[(row_name(comparison, row), row.score) for row in comparison.each_matchup_once],
        conclusion=conclusion(comparison),
    )
    return {
        "index.html": page,
        "summary.json": json_text(to_json(comparison)),
        "charts/before-after.png": charts["before-after"].png,
        "tables/matchups.csv": table_text(comparison.matchups),
    }
