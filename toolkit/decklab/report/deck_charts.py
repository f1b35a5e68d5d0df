"""Charts of decks: matchups, ranking, seat advantage, legality and game length."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, ListedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from decklab.analysis.results import Json
from decklab.report import drawing
from decklab.report.drawing import BAND, BLUE, GREY, INK, ORANGE, SKY, VERMILION, label

_SCORE_COLOURS = LinearSegmentedColormap.from_list("score", [VERMILION, "#f7f7f7", BLUE])
_VERDICT_MARKS = {"balanced": "", "lopsided": "!", "undecided": "?"}
_MOST_DECKS_IN_WORDS = 5
_MOST_DECKS_IN_GRID = 40
_MOST_ROWS = 60
_CHECK_MARKS = {
    "ok": ("✓", BAND),
    "note": ("i", "#cfe8f7"),
    "warning": ("!", ORANGE),
    "error": ("✗", VERMILION),
}
_LENGTHS_SHOWN = 0.995


def extremes(rows: Sequence[Json], most: int) -> list[Json]:
    """The rows of a ranking, without its middle if they are too many to draw."""
    return list(rows) if len(rows) <= most else [*rows[: most // 2], *rows[-(most // 2) :]]


def _ranked(rows: Sequence[Json], most: int) -> list[Json]:
    return extremes(sorted(rows, key=lambda row: -row["score"]), most)


def matchups(data: Json) -> Figure:
    names = [deck["name"] for deck in _ranked(data["decks"], _MOST_DECKS_IN_GRID)]
    places = {name: place for place, name in enumerate(names)}
    side = max(drawing.WIDTH, 1.9 + 0.36 * len(names))
    figure, axes = drawing.canvas(min(side, 2.0 + 0.6 * len(names)), side)
    scores = np.full((len(names), len(names)), np.nan)
    for row in data["matchups"]:
        if row["deck"] in places and row["opponent"] in places:
            scores[places[row["deck"]], places[row["opponent"]]] = row["score"]
            _write_score(axes, places[row["opponent"]], places[row["deck"]], row, len(names))
    axes.pcolormesh(
        *_cell_edges(scores), scores, cmap=_SCORE_COLOURS, vmin=0.1, vmax=0.9, ec="white"
    )
    _name_grid(axes, names, names)
    key = "" if len(names) <= _MOST_DECKS_IN_WORDS else ", in %  ·  ! lopsided  ·  ? undecided"
    axes.set_xlabel(f"The row's score against the column{key}", fontsize=9)
    return figure


def _write_score(axes: Axes, x: int, y: int, row: Json, decks: int) -> None:
    colour = "white" if abs(row["score"] - 0.5) > 0.28 else INK
    if decks <= _MOST_DECKS_IN_WORDS:
        axes.text(
            x, y - 0.1, f"{row['score']:.1%}", ha="center", va="center", c=colour, weight="bold"
        )
        axes.text(x, y + 0.22, row["verdict"], ha="center", va="center", c=colour, size=8.5)
    else:
        text = f"{row['score'] * 100:.0f}{_VERDICT_MARKS[row['verdict']]}"
        axes.text(x, y, text, ha="center", va="center", c=colour, size=9, in_layout=False)


def _cell_edges(cells: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return np.arange(cells.shape[1] + 1) - 0.5, np.arange(cells.shape[0] + 1) - 0.5


def _name_grid(axes: Axes, rows: Sequence[str], columns: Sequence[str]) -> None:
    headings = [label(name) for name in columns]
    slanted = len(headings) * max(map(len, headings)) > 56
    axes.xaxis.tick_top()
    axes.set_xticks(
        range(len(columns)), headings, rotation=60 * slanted, ha="left" if slanted else "center"
    )
    axes.set_yticks(range(len(rows)), [label(name) for name in rows])
    axes.set_ylim(len(rows) - 0.5, -0.5)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def _score_rows(rows: Sequence[Json], band: Sequence[float], caption: str) -> Figure:
    figure, axes = drawing.row_canvas([row["name"] for row in rows])
    colours = [
        BLUE if r["low"] > band[1] else VERMILION if r["high"] < band[0] else GREY for r in rows
    ]
    drawing.plot_intervals(axes, rows, "score", colours)
    drawing.mark_fair_band(axes, band)
    reach = max(0.1, *(abs(row[end] - 0.5) for row in rows for end in ("low", "high"))) * 1.12
    axes.set_xlim(0.5 - reach, 0.5 + reach)
    figures = axes.secondary_yaxis("right")
    figures.set_yticks(range(len(rows)), [f"{row['score']:.1%}" for row in rows])
    figures.tick_params(length=0)
    figures.spines[:].set_visible(False)
    axes.set_xlabel(caption, fontsize=9)
    return figure


def deck_scores(data: Json) -> Figure:
    rows = _ranked(data["decks"], _MOST_ROWS)
    return _score_rows(rows, data["band"], "Score against the field, with 95% interval")


def seat_advantage(data: Json) -> Figure:
    rows = _ranked(data["first_player"]["mirrors"], _MOST_ROWS)
    return _score_rows(rows, data["band"], "First player's score when a deck meets itself")


def legality(data: Json) -> Figure:
    decks = sorted(data["legality"], key=lambda deck: deck["legal"])[:_MOST_ROWS]
    checks, states = list(decks[0]["checks"]), list(_CHECK_MARKS)
    figure, axes = drawing.canvas(1.3 + 0.3 * len(decks))
    cells = np.array([[states.index(deck["checks"][check]) for check in checks] for deck in decks])
    colours = ListedColormap([colour for _, colour in _CHECK_MARKS.values()])
    axes.pcolormesh(
        *_cell_edges(cells), cells, cmap=colours, vmin=0, vmax=len(states) - 1, ec="white"
    )
    for (row, column), state in np.ndenumerate(cells):
        axes.text(column, row, _CHECK_MARKS[states[state]][0], ha="center", va="center")
    _name_grid(axes, [deck["name"] for deck in decks], checks)
    axes.set_xlabel("✓ passes  ·  i note  ·  ! warning  ·  ✗ not legal", fontsize=9)
    return figure


def game_length(data: Json) -> Figure:
    health = data["health"]
    shares = [row["share"] for row in health["lengths"]]
    shown = sum(total < _LENGTHS_SHOWN for total in accumulate(shares)) + 1
    turns = [row["turns"] for row in health["lengths"][:shown]]
    figure, axes = drawing.canvas(2.7)
    step = -(-(turns[-1] - turns[0] + 1) // _MOST_ROWS)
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
