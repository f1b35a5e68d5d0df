"""Charts of cards: their impact, impact against their stats, and what a stat point is worth."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from decklab.render import drawing
from decklab.render.drawing import BAND, BLUE, GREY, PALE, POINTS, VERMILION, extremes, label
from decklab.studies.impact import MATTERS
from decklab.studies.results import Json

_FLAG_COLOURS = {"overpowered": BLUE, "underpowered": VERMILION, None: GREY}
_MOST_CARDS = 30
_FEWEST_TO_COMPARE = 3
_OUTLIERS_NAMED = 4


def impact(data: Json) -> Figure | None:
    measured = [card for card in data["cards"] if card["impact"] is not None]
    cards = extremes(sorted(measured, key=lambda card: -card["impact"]), _MOST_CARDS)
    if not cards:
        return None
    figure, axes = drawing.row_canvas([card["label"] for card in cards])
    axes.axvspan(-MATTERS * POINTS, MATTERS * POINTS, color=BAND, zorder=0)
    drawing.plot_changes(axes, cards, "impact", [_FLAG_COLOURS[card["flag"]] for card in cards])
    drawing.write_figures(axes, [drawing.signed(card["impact"] * POINTS, 2) for card in cards])
    caption = "Points of score for each copy, with 95% interval"
    if left_out := len(measured) - len(cards):
        axes.axhline(len(cards) / 2 - 0.5, color=GREY, linestyle=":", linewidth=1)
        caption += f"\n{left_out} cards at the dotted line are in the table only"
    axes.set_xlabel(caption, fontsize=9)
    return figure


def impact_by_stats(data: Json) -> Figure | None:
    types: dict[str, list[Json]] = {}
    for card in data["cards"]:
        if card["impact"] is not None and card["net_stats"] is not None:
            types.setdefault(card["type"], []).append(card)
    types = {name: cards for name, cards in types.items() if len(cards) >= _FEWEST_TO_COMPARE}
    if not types:
        return None
    figure = Figure(figsize=(drawing.WIDTH, 0.5 + 2.3 * len(types)), layout="constrained")
    panels = figure.subplots(len(types), squeeze=False).ravel()
    for axes, name in zip(panels, sorted(types, key=lambda name: -len(types[name])), strict=True):
        _scatter(axes, types[name])
        axes.set_title(name)
        axes.set_xlabel(_formula(data["stat_directions"], types[name][0]), fontsize=9)
    return figure


def _formula(directions: Json, card: Json) -> str:
    terms = [
        f"{'+' if way > 0 else '−'} {stat.title()}"
        for stat, way in directions.items()
        if card[stat] is not None
    ]
    return " ".join(terms).removeprefix("+ ")


def _scatter(axes: Axes, cards: Sequence[Json]) -> None:
    stats = np.array([card["net_stats"] for card in cards], np.float64)
    impacts, lows, highs = (
        np.array([card[key] for card in cards]) * POINTS for key in ("impact", "low", "high")
    )
    colours = [_FLAG_COLOURS[card["flag"]] for card in cards]
    # Stats are whole numbers, so points that would hide each other are fanned out a little.
    spread = stats + np.resize([0, -1, 1, -0.5, 0.5], len(cards)) * max(1, np.ptp(stats)) * 0.012
    axes.vlines(spread, lows, highs, colors=colours, linewidth=1, alpha=0.5)
    axes.scatter(spread, impacts, c=colours, s=22 if len(cards) < 100 else 8, zorder=3)
    trend = (
        np.polyval(np.polyfit(stats, impacts, 1), stats)
        if np.ptp(stats)
        else np.full_like(stats, impacts.mean())
    )
    axes.plot(stats, trend, color=PALE, linewidth=2, zorder=1)
    axes.margins(0.1, 0.12)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.set_ylabel("Impact, points", fontsize=9)
    _name_outliers(axes, cards, spread, impacts, np.abs(impacts - trend))


def _name_outliers(
    axes: Axes, cards: Sequence[Json], x: np.ndarray, y: np.ndarray, distance: np.ndarray
) -> None:
    heights: list[float] = []
    for index in np.argsort(-distance, kind="stable"):
        crowded = any(abs(y[index] - height) < 0.1 * np.ptp(axes.get_ylim()) for height in heights)
        if len(heights) < _OUTLIERS_NAMED and not crowded:
            heights.append(y[index])
            leftward = x[index] > np.mean(axes.get_xlim())
            axes.annotate(
                label(cards[index]["label"]),
                (x[index], y[index]),
                xytext=(-6 if leftward else 6, 0),
                textcoords="offset points",
                ha="right" if leftward else "left",
                va="center",
                fontsize=8.5,
                in_layout=False,
                bbox={"facecolor": "white", "edgecolor": "none", "alpha": 0.75, "pad": 0.5},
            )


def stat_worth(data: Json) -> Figure | None:
    if not (rows := data["stat_worth"]):
        return None
    figure, axes = drawing.row_canvas([f"{row['type']} {row['stat'].title()}" for row in rows])
    drawing.plot_changes(axes, rows, "worth", drawing.colours_by_sign(rows))
    drawing.write_figures(axes, [drawing.signed(row["worth"] * POINTS, 2) for row in rows])
    axes.set_xlabel("Points of score for +1 on one copy", fontsize=9)
    return figure
