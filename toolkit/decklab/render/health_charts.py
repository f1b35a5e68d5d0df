"""Charts of the games themselves: length, endings, skill, and what each ruling moves."""

from itertools import accumulate

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from decklab.render import drawing
from decklab.render.drawing import INK, POINTS, SKY
from decklab.studies.results import Json

_LENGTHS_SHOWN = 0.995
_MOST_BARS = 60


def game_length(data: Json) -> Figure:
    health = data["health"]
    shares = [row["share"] for row in health["lengths"]]
    shown = sum(total < _LENGTHS_SHOWN for total in accumulate(shares)) + 1
    turns = [row["turns"] for row in health["lengths"][:shown]]
    figure, axes = drawing.canvas(2.7)
    step = -(-(turns[-1] - turns[0] + 1) // _MOST_BARS)
    edges = np.arange(turns[0], turns[-1] + step + 1, step) - 0.5
    axes.hist(turns, edges.tolist(), weights=shares[:shown], color=SKY, edgecolor="white", lw=0.5)
    axes.axvline(health["mean_turns"], color=INK, linewidth=1)
    axes.annotate(
        f"mean {health['mean_turns']:.1f}",
        (health["mean_turns"], 1),
        xycoords=("data", "axes fraction"),
        xytext=(4, -10),
        textcoords="offset points",
    )
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.locator_params(axis="y", steps=[1, 2, 5, 10])
    axes.set_xlabel("Turns, counting each player's", fontsize=9)
    axes.set_ylabel("Share of games", fontsize=9)
    return figure


def endings(data: Json) -> Figure:
    return drawing.share_bars(data["health"]["endings"], "Share of games")


def skill(data: Json) -> Figure:
    rows = [
        {**row, "name": f"{row['player']} vs {row['opponent']}"} for row in data["health"]["skill"]
    ]
    return drawing.score_rows(
        rows, data["band"], "The first named player's score, with equal decks"
    )


def rulings(data: Json) -> Figure | None:
    if not (rows := data["rulings"]):
        return None
    panels = {
        "most_moved_deck": ("The deck that moves most, in points of score", POINTS),
        "first_player": ("The first player, in points of score", POINTS),
        "turns": ("Game length, in turns", 1),
    }
    height = 0.4 + len(panels) * (0.6 + drawing.ROW_HEIGHT * 0.8 * len(rows))
    figure = Figure(figsize=(drawing.WIDTH, height), layout="constrained")
    for axes, (key, (title, scale)) in zip(
        figure.subplots(len(panels)), panels.items(), strict=True
    ):
        changes = [row[key] for row in rows]
        drawing.name_rows(axes, [row["option"] for row in rows])
        drawing.plot_changes(axes, changes, "change", drawing.colours_by_sign(changes), scale)
        drawing.write_figures(axes, [drawing.signed(row["change"] * scale, 1) for row in changes])
        axes.set_title(title, loc="right", fontsize=9, color=drawing.GREY)
    return figure
