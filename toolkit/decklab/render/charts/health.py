"""Charts of the games themselves: length, endings, skill, and what each ruling moves."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from decklab.advice.report import Report
from decklab.render.charts import drawing
from decklab.render.charts.drawing import POINTS
from decklab.render.colours import GREY, INK, SKY

_MOST_BARS = 60
_LONGEST_ANSWER = 34


def game_length(report: Report) -> Figure:
    health = report.health
    turns = [row.turns for row in health.usual_lengths]
    shares = [row.share for row in health.usual_lengths]
    figure, axes = drawing.canvas(2.7)
    step = -(-(turns[-1] - turns[0] + 1) // _MOST_BARS)
    edges = np.arange(turns[0], turns[-1] + step + 1, step) - 0.5
    axes.hist(turns, edges.tolist(), weights=shares, color=SKY, edgecolor="white", lw=0.5)
    axes.axvline(health.mean_turns, color=INK, linewidth=1)
    axes.annotate(
        f"mean {health.mean_turns:.1f}",
        (health.mean_turns, 1),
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


def endings(report: Report) -> Figure:
    return drawing.share_bars(report.health.endings, "Share of games")


def skill(report: Report) -> Figure:
    rows = {f"{row.player} vs {row.opponent}": row.score for row in report.health.skill}
    return drawing.score_rows(rows, report.band, "The first named player's score, with equal decks")


def rulings(report: Report) -> Figure | None:
    if not (rows := report.rulings):
        return None
    panels = [
        ("The deck that moves most, in points", POINTS),
        ("The first player, in points", POINTS),
        ("Game length, in turns", 1),
    ]
    changes = [(r.most_moved_deck.change, r.first_player.change, r.turns.change) for r in rows]
    deck_sides = [r.most_moved_deck.change.side() * r.surely_moves_a_deck for r in rows]
    answers = [f"{number}. {row.other_answer}" for number, row in enumerate(rows, 1)]
    height = 0.4 + len(panels) * (0.6 + drawing.ROW_HEIGHT * 0.8 * len(rows))
    figure = Figure(figsize=(drawing.WIDTH, height), layout="constrained")
    for panel, axes in enumerate(figure.subplots(len(panels))):
        title, scale = panels[panel]
        drawing.name_rows(axes, answers, _LONGEST_ANSWER)
        sides = [row[panel].side() for row in changes] if panel else deck_sides
        drawing.plot_changes(axes, [row[panel] for row in changes], 1, scale, sides)
        axes.set_title(title, loc="right", fontsize=9, color=GREY)
    return figure
