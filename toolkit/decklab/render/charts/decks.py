"""Charts of decks: matchups, ranking, Nash mix, seat advantage and legality."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, ListedColormap
from matplotlib.figure import Figure

from decklab.advice.report import Report
from decklab.render.charts import drawing
from decklab.render.charts.drawing import extremes, label
from decklab.render.colours import BAND, BLUE, INK, ORANGE, VERMILION, deck_colours
from decklab.studies.field import MatchupRow

_SCORE_COLOURS = LinearSegmentedColormap.from_list("score", [BLUE, "#f7f7f7", VERMILION])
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
_FEWEST_IN_MIX = 6
_LETTERS_ACROSS = 66


def matchups(report: Report) -> Figure:
    names = [deck.name for deck in extremes(report.decks_by_score, _MOST_DECKS_IN_GRID)]
    places = {name: place for place, name in enumerate(names)}
    side = max(drawing.WIDTH, 1.9 + 0.36 * len(names))
    figure, axes = drawing.canvas(min(side, 2.0 + 0.6 * len(names)), side)
    scores = np.full((len(names), len(names)), np.nan)
    for row in report.matchups:
        if row.deck in places and row.opponent in places:
            scores[places[row.deck], places[row.opponent]] = row.score.value
            _write_score(axes, places[row.opponent], places[row.deck], row, len(names))
    axes.pcolormesh(
        *_cell_edges(scores), scores, cmap=_SCORE_COLOURS, vmin=0.1, vmax=0.9, ec="white"
    )
    _name_grid(axes, names, names)
    for labels in (axes.get_xticklabels(), axes.get_yticklabels()):
        for name, text in zip(names, labels, strict=True):
            text.set(color=_colours(report)[name], fontweight="bold")
    key = "" if len(names) <= _MOST_DECKS_IN_WORDS else ", in %  ·  ! lopsided  ·  ? undecided"
    axes.set_xlabel(f"The row's score against the column{key}", fontsize=9)
    return figure


def _colours(report: Report) -> dict[str, str]:
    return deck_colours(deck.name for deck in report.decks)


def _write_score(axes: Axes, x: int, y: int, row: MatchupRow, decks: int) -> None:
    colour = "white" if abs(row.score.value - 0.5) > 0.28 else INK
    if decks <= _MOST_DECKS_IN_WORDS:
        axes.text(
            x, y - 0.1, f"{row.score.value:.1%}", ha="center", va="center", c=colour, weight="bold"
        )
        axes.text(x, y + 0.22, row.verdict, ha="center", va="center", c=colour, size=8.5)
    else:
        text = f"{row.score.value * 100:.0f}{_VERDICT_MARKS[row.verdict]}"
        axes.text(x, y, text, ha="center", va="center", c=colour, size=9, in_layout=False)


def _cell_edges(cells: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return np.arange(cells.shape[1] + 1) - 0.5, np.arange(cells.shape[0] + 1) - 0.5


def _name_grid(axes: Axes, rows: Sequence[str], columns: Sequence[str]) -> None:
    headings = [label(name) for name in columns]
    letters = len(headings) * max(map(len, headings)) + max(len(label(name)) for name in rows)
    slanted = letters > _LETTERS_ACROSS
    axes.xaxis.tick_top()
    axes.set_xticks(
        range(len(columns)), headings, rotation=60 * slanted, ha="left" if slanted else "center"
    )
    axes.set_yticks(range(len(rows)), [label(name) for name in rows])
    axes.set_ylim(len(rows) - 0.5, -0.5)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def deck_scores(report: Report) -> Figure:
    rows = {deck.name: deck.score for deck in extremes(report.decks_by_score, _MOST_ROWS)}
    return drawing.score_rows(
        rows,
        report.band,
        "Score against the field, with 95% interval\n▲ too strong  ·  ● not flagged  ·  ▼ too weak",
        _colours(report),
    )


def seat_advantage(report: Report) -> Figure:
    rows = {row.name: row.score for row in extremes(report.first_player.by_score, _MOST_ROWS)}
    return drawing.score_rows(
        rows, report.band, "First player's score when a deck meets itself", _colours(report)
    )


def legality(report: Report) -> Figure:
    decks = report.illegal_first[:_MOST_ROWS]
    checks, states = list(decks[0].checks), list(_CHECK_MARKS)
    figure, axes = drawing.canvas(1.3 + 0.3 * len(decks))
    cells = np.array([[states.index(deck.checks[check]) for check in checks] for deck in decks])
    colours = ListedColormap([colour for _, colour in _CHECK_MARKS.values()])
    axes.pcolormesh(
        *_cell_edges(cells), cells, cmap=colours, vmin=0, vmax=len(states) - 1, ec="white"
    )
    for (row, column), state in np.ndenumerate(cells):
        axes.text(column, row, _CHECK_MARKS[states[state]][0], ha="center", va="center")
    _name_grid(axes, [deck.name for deck in decks], checks)
    axes.set_xlabel("✓ passes  ·  i note  ·  ! warning  ·  ✗ not legal", fontsize=9)
    return figure


def nash_mix(report: Report) -> Figure:
    decks = report.decks_by_share
    shown = max(_FEWEST_IN_MIX, sum(deck.nash_share > 0 for deck in decks))
    shares = {deck.name: deck.nash_share for deck in decks[: min(shown, _MOST_ROWS)]}
    return drawing.share_bars(
        shares, "Share of informed players who would bring it", _colours(report)
    )
