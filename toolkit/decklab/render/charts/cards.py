"""Charts of cards: their impact, impact against their stats, and what a stat point is worth."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from decklab.advice.report import Report
from decklab.render.charts import drawing
from decklab.render.charts.drawing import POINTS, extremes, label
from decklab.render.colours import GREY, PALE
from decklab.stats.intervals import Estimate
from decklab.studies.balance.cards import StatTrend

_SIDES = {"overpowered": 1, "underpowered": -1, None: 0}
_MOST_CARDS = 30
_OUTLIERS_NAMED = 4


def ranking_of_cards(
    rows: Sequence[tuple[str, Estimate, int]], digits: int, key: str
) -> Figure | None:
    """Each card's label, points and side, from best to worst. `key` says what the sides mean."""
    if not (shown := extremes(rows, _MOST_CARDS)):
        return None
    labels, changes, sides = zip(*shown, strict=True)
    figure, axes = drawing.row_canvas(labels)
    drawing.plot_changes(axes, changes, digits, sides=sides)
    caption = f"Points of score for each copy, with 95% interval\n{key}"
    if left_out := len(rows) - len(shown):
        axes.axhline(len(shown) / 2 - 0.5, color=GREY, linestyle=":", linewidth=1)
        caption += f"\n{left_out} cards at the dotted line are in the table only"
    axes.set_xlabel(caption, fontsize=9)
    return figure


def impact(report: Report) -> Figure | None:
    rows = [(c.label, c.impact, _SIDES[c.flag]) for c in report.pool_cards.by_impact if c.impact]
    return ranking_of_cards(rows, 2, "▲ too strong  ·  ● not flagged  ·  ▼ too weak")


def impact_by_stats(report: Report) -> Figure | None:
    if not (trends := report.pool_cards.trends):
        return None
    figure = Figure(figsize=(drawing.WIDTH, 0.5 + 2.3 * len(trends)), layout="constrained")
    panels = figure.subplots(len(trends), squeeze=False).ravel()
    for axes, trend in zip(panels, trends, strict=True):
        _scatter(axes, trend)
        merits_first = sorted(trend.stats.items(), key=lambda stat: -stat[1])
        terms = [f"{'+' if way > 0 else '−'} {stat.title()}" for stat, way in merits_first]
        axes.set_title(trend.type)
        axes.set_xlabel(" ".join(terms).removeprefix("+ "), fontsize=9)
    return figure


def _scatter(axes: Axes, trend: StatTrend) -> None:
    cards = trend.cards
    stats = np.array([card.net_stats for card in cards], np.float64)
    figures = [(c.impact.value, c.impact.low, c.impact.high) for c in cards if c.impact]
    impacts, lows, highs = np.array(figures).T * POINTS
    sides = [_SIDES[card.flag] for card in cards]
    colours = [drawing.COLOURS[side] for side in sides]
    # Stats are whole numbers, so points that would hide each other are fanned out a little.
    spread = stats + np.resize([0, -1, 1, -0.5, 0.5], len(cards)) * max(1, np.ptp(stats)) * 0.012
    axes.vlines(spread, lows, highs, colors=colours, linewidth=1, alpha=0.5)
    drawing.plot_marks(axes, spread, impacts, sides, colours, 28 if len(cards) < 100 else 10)
    axes.plot(stats, np.array(trend.expected) * POINTS, color=PALE, linewidth=2, zorder=1)
    axes.margins(0.1, 0.12)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.set_ylabel("Impact, points", fontsize=9)
    _name_outliers(axes, trend, spread, impacts)


def _name_outliers(axes: Axes, trend: StatTrend, x: np.ndarray, y: np.ndarray) -> None:
    heights: list[float] = []
    for index in trend.farthest_first:
        crowded = any(abs(y[index] - height) < 0.1 * np.ptp(axes.get_ylim()) for height in heights)
        if len(heights) < _OUTLIERS_NAMED and not crowded:
            heights.append(y[index])
            leftward = x[index] > np.mean(axes.get_xlim())
            axes.annotate(
                label(trend.cards[index].label),
                (x[index], y[index]),
                xytext=(-6 if leftward else 6, 0),
                textcoords="offset points",
                ha="right" if leftward else "left",
                va="center",
                fontsize=8.5,
                in_layout=False,
                bbox={"facecolor": "white", "edgecolor": "none", "alpha": 0.75, "pad": 0.5},
            )


def stat_worth(report: Report) -> Figure | None:
    if not (rows := report.pool_cards.stat_worth):
        return None
    figure, axes = drawing.row_canvas([f"{row.type} {row.stat.title()}" for row in rows])
    drawing.plot_changes(axes, [row.worth for row in rows], 2)
    axes.set_xlabel("Points of score for +1 on one copy", fontsize=9)
    return figure
