"""The chart of a comparison."""

from matplotlib.figure import Figure

from decklab.render.charts import drawing
from decklab.render.charts.drawing import POINTS, label, signed
from decklab.render.colours import GREY, PALE
from decklab.studies.comparison import Comparison

_MOST_ROWS = 40


def before_and_after(comparison: Comparison) -> Figure:
    matchups = comparison.most_changed_first[:_MOST_ROWS]
    names = [
        f"vs {row.opponent}"
        if comparison.against_field
        else drawing.matchup_label(row.deck, row.opponent)
        for row in matchups
    ]
    rows = [*(row.score for row in matchups), comparison.first_player]
    figure, axes = drawing.row_canvas([*names, "going first"])
    drawn = [end for row in rows for end in (row.now.low, row.now.high)]
    for place, row in enumerate(rows):
        if row.before is not None:
            drawn.append(row.before)
            axes.plot([row.before, row.after], [place, place], color=PALE, linewidth=4, zorder=1.5)
            axes.scatter(row.before, place, facecolor="white", edgecolor=GREY, s=30, zorder=2)
    sides = [row.now.side(comparison.band.low, comparison.band.high) for row in rows]
    drawing.plot_intervals(axes, [row.now for row in rows], sides)
    drawing.mark_fair_band(axes, comparison.band, drawn)
    changes = [signed(row.change.value * POINTS, 1) if row.change else "new" for row in rows]
    drawing.write_figures(axes, changes)
    old, new = (label(name, 14) for name in comparison.columns)
    axes.set_xlabel(
        f"○ {old}  ·  ▲●▼ {new}, with 95% interval\nAt the right: the change in points", fontsize=9
    )
    return figure
