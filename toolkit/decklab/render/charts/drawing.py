"""The look that all charts share, and turning them into PNG and SVG."""

import io
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

import matplotlib
import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font
from matplotlib.ticker import PercentFormatter
from matplotlib.transforms import ScaledTranslation

from decklab.model.escaping import printable
from decklab.render.colours import BAND, BLUE, GREY, INK, PALE, SKY, VERMILION
from decklab.stats.intervals import Estimate
from decklab.stats.verdicts import Band

# Too strong, not flagged and too weak differ in shape as well as in colour.
COLOURS = {1: VERMILION, 0: GREY, -1: BLUE}
MARKERS = {1: "^", 0: "o", -1: "v"}

# Narrow enough that the text can still be read when a phone shrinks the chart to fit.
WIDTH = 5.4
POINTS = 100
ROW_HEIGHT = 0.27
_LONGEST_LABEL = 24
_FIGURE_GAP, _POINTS_IN_INCH = 3.5, 72
_DPI = 150
_BASE_FONT = "DejaVu Sans"

_STYLE: dict[Any, Any] = {
    "font.size": 10,
    "text.color": INK,
    "text.parse_math": False,  # "$x$" is a name, not a formula.
    "axes.edgecolor": PALE,
    "axes.labelcolor": GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 10,
    "axes.titley": 1.0,  # Otherwise every label is measured again, in case one is in the way.
    "xtick.color": PALE,
    "ytick.color": PALE,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "legend.frameon": False,
    "legend.fontsize": 9,
    "svg.fonttype": "none",  # The browser draws the text, in any script it has a font for.
    "svg.hashsalt": "decklab",
}
_drawing = threading.Lock()


@dataclass(frozen=True)
class Chart:
    title: str
    png: bytes
    svg: bytes
    inches: float


T = TypeVar("T")
Drawing = Callable[[T], Figure | None]


def render_all(
    drawings: Iterable[tuple[str, tuple[str, Drawing[T]]]], figures: T, names: Iterable[str]
) -> dict[str, Chart]:
    """Each named and titled drawing that has something to show. `names` is the users' text."""
    with _in_our_style(names):
        charts = {name: _render(title, draw(figures)) for name, (title, draw) in drawings}
    return {name: chart for name, chart in charts.items() if chart}


@contextmanager
def _in_our_style(names: Iterable[str]) -> Iterator[None]:
    """Matplotlib's settings belong to the whole process, so one thread draws at a time."""
    with _drawing, matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update({**_STYLE, "font.family": [*_fonts_for(names), "sans-serif"]})
        # A glyph that no installed font has becomes a box in the PNG; the page's SVG is unaffected.
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        yield


def _render(title: str, figure: Figure | None) -> Chart | None:
    if figure is None:
        return None
    figure.suptitle(title, x=0.01, ha="left", fontsize=11.5, fontweight="bold")
    _lay_out(figure)
    png, svg = io.BytesIO(), io.BytesIO()
    figure.savefig(png, format="png", dpi=_DPI, metadata={"Software": None})
    figure.savefig(svg, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Type", "Format"]))
    return Chart(title, png.getvalue(), svg.getvalue(), figure.get_figwidth())


def _lay_out(figure: Figure) -> None:
    """Place the parts once. Left to `savefig`, each format would draw the whole chart twice."""
    FigureCanvasAgg(figure)
    figure.set_dpi(_DPI)
    if engine := figure.get_layout_engine():
        engine.execute(figure)
    figure.set_layout_engine(None)


def _fonts_for(names: Iterable[str]) -> list[str]:
    """The usual font, then installed ones for the characters that it lacks."""
    fonts = [_BASE_FONT]
    wanted = {ord(character) for name in names for character in label(name)}
    missing = wanted - _characters_in(font_manager.findfont(_BASE_FONT))
    for font in sorted(font_manager.fontManager.ttflist, key=_font_preference):
        if not missing:
            break
        if font.name not in fonts and "Last Resort" not in font.name:
            covered = missing & _characters_in(font.fname)
            fonts += [font.name] * bool(covered)
            missing -= covered
    return fonts


def _characters_in(font_file: str) -> set[int]:
    """Matplotlib keeps its list of fonts for years, so a file may have gone since."""
    try:
        return set(FT2Font(font_file).get_charmap())
    except (OSError, RuntimeError):
        return set()


def _font_preference(font: Any) -> tuple[bool, str]:
    return "Sans" not in font.name, font.name


def label(name: str, longest: int = _LONGEST_LABEL) -> str:
    text = printable(name)
    if len(text) <= longest:
        return text
    # The end is kept, since that is where an id or a version tells two long names apart.
    end = longest // 4
    return f"{text[: longest - end - 1]}…{text[-end:]}"


def matchup_label(deck: str, opponent: str) -> str:
    """Both names share the room, so that a long one does not push the other out."""
    room = _LONGEST_LABEL - len(" vs ")
    first = label(deck, max(room // 2, room - len(printable(opponent))))
    return f"{first} vs {label(opponent, room - len(first))}"


def canvas(height: float, width: float = WIDTH) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(width, height), layout="constrained")
    return figure, figure.add_subplot()


def row_canvas(names: Sequence[str]) -> tuple[Figure, Axes]:
    """A chart with one labelled row for each name, the first on top."""
    figure, axes = canvas(1.15 + ROW_HEIGHT * max(3, len(names)))
    name_rows(axes, names)
    return figure, axes


def name_rows(axes: Axes, names: Sequence[str], longest: int = _LONGEST_LABEL) -> None:
    axes.set_yticks(range(len(names)), [label(name, longest) for name in names])
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    axes.grid(axis="y", color=BAND, linewidth=0.8)
    axes.set_axisbelow(True)


def extremes(rows: Sequence[T], most: int) -> list[T]:
    """The rows of a ranking, without its middle if they are too many to draw."""
    return list(rows) if len(rows) <= most else [*rows[: most // 2], *rows[-(most // 2) :]]


def signed(number: float, digits: int) -> str:
    return f"{number:+z.{digits}f}".replace("-", "−")


def plot_marks(
    axes: Axes,
    x: np.ndarray,
    y: np.ndarray,
    sides: Sequence[int],
    colours: Sequence[str],
    size: float = 34,
) -> None:
    for side, marker in MARKERS.items():
        if chosen := [index for index, own in enumerate(sides) if own == side]:
            tints = [colours[index] for index in chosen]
            axes.scatter(
                x[chosen],
                y[chosen],
                c=tints,
                marker=marker,
                s=size * (1.4 if side else 0.8),
                zorder=3,
            )


def plot_intervals(
    axes: Axes,
    estimates: Sequence[Estimate],
    sides: Sequence[int],
    scale: float = 1,
    colours: Sequence[str] = (),
) -> None:
    """A mark on each row, with a line for its interval. By default its colour is its side's."""
    places, colours = np.arange(len(estimates)), colours or [COLOURS[side] for side in sides]
    values, lows, highs = np.array([(e.value, e.low, e.high) for e in estimates]).T * scale
    axes.hlines(places, lows, highs, colors=list(colours), linewidth=2)
    plot_marks(axes, values, places, sides, colours)


def plot_changes(
    axes: Axes,
    changes: Sequence[Estimate],
    digits: int,
    scale: float = POINTS,
    sides: Sequence[int] = (),
) -> None:
    """Intervals around a line at 0, with each one's number. By default, marks show a sure sign."""
    plot_intervals(axes, changes, sides or [change.side() for change in changes], scale)
    axes.axvline(0, color=GREY, linewidth=0.8, zorder=1)
    axes.locator_params(axis="x", nbins=6, steps=[1, 2, 5, 10])
    write_figures(axes, [signed(change.value * scale, digits) for change in changes])


def write_figures(axes: Axes, figures: Sequence[str]) -> None:
    """Each row's number, down the right-hand side."""
    # A second axis would take as long to draw as the rest of the chart.
    gap = ScaledTranslation(_FIGURE_GAP / _POINTS_IN_INCH, 0, axes.figure.dpi_scale_trans)
    beside = axes.get_yaxis_transform() + gap
    for row, figure in enumerate(figures):
        axes.text(1, row, figure, transform=beside, va="center_baseline")


def mark_fair_band(axes: Axes, band: Band, scores: Iterable[float]) -> None:
    axes.axvspan(band.low, band.high, color=BAND, zorder=0)
    axes.axvline(0.5, color=GREY, linewidth=0.8, zorder=1)
    reach = min(0.52, max(0.1, *(abs(score - 0.5) for score in scores)) * 1.12)
    axes.set_xlim(0.5 - reach, 0.5 + reach)
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.locator_params(axis="x", nbins=5, steps=[1, 2, 2.5, 5, 10])


def score_rows(
    rows: Mapping[str, Estimate], band: Band, caption: str, colours: Mapping[str, str] | None = None
) -> Figure:
    figure, axes = row_canvas(list(rows))
    scores = list(rows.values())
    sides = [score.side(band.low, band.high) for score in scores]
    plot_intervals(axes, scores, sides, colours=[colours[name] for name in rows] if colours else ())
    mark_fair_band(axes, band, (end for score in scores for end in (score.low, score.high)))
    write_figures(axes, [f"{score.value:.1%}" for score in scores])
    axes.set_xlabel(caption, fontsize=9)
    return figure


def share_bars(
    shares: Mapping[str, float], caption: str, colours: Mapping[str, str] | None = None
) -> Figure:
    figure, axes = row_canvas(list(shares))
    tints = [colours[name] if colours else SKY for name in shares]
    axes.barh(range(len(shares)), list(shares.values()), color=tints, height=0.62)
    axes.set_xlim(0, 1)
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    write_figures(axes, [f"{share:.1%}" for share in shares.values()])
    axes.set_xlabel(caption, fontsize=9)
    return figure
