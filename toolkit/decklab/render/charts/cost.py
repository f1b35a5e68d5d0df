"""The chart of a card's score at each value of a number."""

from textwrap import fill

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from decklab.model.escaping import printable
from decklab.render.charts import drawing
from decklab.render.charts.drawing import COLOURS, Chart, label
from decklab.render.colours import GREY, INK
from decklab.render.cost import headline, meaning, note_on, reach_of
from decklab.studies.cost.curve import CostCurve
from decklab.studies.cost.fairness import EVEN

_LONGEST_TITLE, _LONGEST_LINE = 44, 64
_MOST_IN_LARGE_TYPE = 12


def cost_chart(curve: CostCurve) -> Chart:
    title = label(curve.label, _LONGEST_TITLE)
    names = [*title.split(), curve.number, curve.type]
    return drawing.render_all([("cost", (title, _draw))], curve, names)["cost"]


def _draw(curve: CostCurve) -> Figure:
    figure, axes = drawing.canvas(4.0)
    values, estimates = [row.value for row in curve.values], list(curve.scores.values())
    scores, lows, highs = np.array([(at.value, at.low, at.high) for at in estimates]).T
    sides = [0 if row.value == curve.fair else row.score.side(EVEN, EVEN) for row in curve.values]
    colours, places = [COLOURS[side] for side in sides], np.arange(len(values))
    axes.axhline(EVEN, color=GREY, linewidth=0.8, zorder=1)
    # The values stand evenly apart, so that each can be named. A dotted line passes over some.
    steps = np.diff(values)
    for place, step in enumerate(steps):
        part, style = slice(place, place + 2), "-" if step == steps.min() else ":"
        axes.plot(places[part], scores[part], style, color=GREY, linewidth=1, zorder=1.5)
    axes.vlines(places, lows, highs, colors=colours, linewidth=2)
    drawing.plot_marks(axes, places, scores, sides, colours)
    if curve.fair is not None:
        fair = values.index(curve.fair)
        axes.scatter(fair, scores[fair], s=190, facecolor="none", edgecolor=INK, zorder=4)
    names = [f"{at}\n{note_on(curve, at)}".strip() for at in values]
    axes.set_xticks(places, names, fontsize=10 if len(values) <= _MOST_IN_LARGE_TYPE else 7)
    reach = reach_of(curve) * 1.06
    axes.set_ylim(EVEN - reach, EVEN + reach)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.locator_params(axis="y", nbins=7, steps=[1, 2.5, 5, 10])
    axes.set_ylabel("too weak  ←  Score  →  too strong", fontsize=9)
    flat = " The number hardly matters." * (curve.matters is False)
    axes.set_title(fill(printable(headline(curve) + flat), _LONGEST_LINE))
    axes.set_xlabel(label(curve.number), color=INK)
    skips = " A dotted line skips some values." * (steps.max() > steps.min()).item()
    caption = f"{printable(meaning(curve))} Bars are 95% intervals.{skips}"
    figure.supxlabel(fill(caption, _LONGEST_LINE + 10), fontsize=9, color=GREY)
    return figure
