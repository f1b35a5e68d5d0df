"""The page, chart and table of a comparison."""

from collections.abc import Sequence

from matplotlib.figure import Figure

from decklab.formats.outputs import json_text
from decklab.render import drawing
from decklab.render.drawing import BLUE, GREY, PALE, VERMILION
from decklab.render.pages import fill_template
from decklab.render.tables import csv_text
from decklab.render.viewer import viewer_data
from decklab.studies.comparison import Rematch
from decklab.studies.replay import Recording
from decklab.studies.results import Json, each_matchup_once

_MOST_ROWS = 40
_DRAWN = ("before", "after_low", "after_high")
_VERDICT_COLOURS = {"balanced": BLUE, "undecided": GREY, "lopsided": VERMILION}


def comparison_files(data: Json, rematches: Sequence[Rematch]) -> dict[str, str | bytes]:
    names = [row[key] for row in data["matchups"] for key in ("deck", "opponent")]
    charts = drawing.render_all(
        {"before-after": ("Before and after", _before_and_after)}, data, names
    )
    rows = each_matchup_once(data["matchups"])
    page = fill_template(
        "comparison.html", data=data, rows=rows, charts=charts, replays=_flip(rematches)
    )
    return {
        "index.html": page,
        "summary.json": json_text(data),
        "charts/before-after.png": charts["before-after"].png,
        "tables/matchups.csv": csv_text(data["matchups"]),
    }


def _before_and_after(data: Json) -> Figure:
    matchups = sorted(each_matchup_once(data["matchups"]), key=lambda row: -abs(row["change"] or 0))
    rows = [*matchups[:_MOST_ROWS], data["first_player"]]
    names = [drawing.matchup_label(row["deck"], row["opponent"]) for row in rows[:-1]]
    figure, axes = drawing.row_canvas([*names, "going first"])
    for place, row in enumerate(rows):
        if row["before"] is not None:
            axes.plot(
                [row["before"], row["after"]], [place, place], color=PALE, linewidth=4, zorder=1.5
            )
            axes.scatter(row["before"], place, facecolor="white", edgecolor=GREY, s=30, zorder=2)
    afters = [
        {"score": row["after"], "low": row["after_low"], "high": row["after_high"]} for row in rows
    ]
    drawing.plot_intervals(
        axes, afters, "score", [_VERDICT_COLOURS[row["verdict"]] for row in rows]
    )
    drawing.mark_fair_band(
        axes,
        data["band"],
        (row[key] for row in rows for key in _DRAWN if row[key] is not None),
    )
    changes = [
        "new" if row["change"] is None else drawing.signed(row["change"] * drawing.POINTS, 1)
        for row in rows
    ]
    drawing.write_figures(axes, changes)
    axes.set_xlabel("○ before  ·  ● after, with 95% interval  ·  change in points", fontsize=9)
    return figure


def _flip(rematches: Sequence[Rematch]) -> dict[str, Json]:
    """One deal played both ways, from the matchup that moved most."""
    for rematch in sorted(rematches, key=_movement, reverse=True):
        if rematch.before and (index := rematch.flipped_game()) is not None:
            versions = {"before": rematch.before, "after": rematch.after}
            return {
                when: viewer_data(Recording(match, index), when) for when, match in versions.items()
            }
    return {}


def _movement(rematch: Rematch) -> float:
    before, after = rematch.scores(0)
    return abs(after.value - before.value) if before else 0.0
