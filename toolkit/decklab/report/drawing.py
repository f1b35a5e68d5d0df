"""The look that all charts share, and turning them into PNG and SVG."""

import io
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import matplotlib
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font
from matplotlib.ticker import PercentFormatter

from decklab.cards.text import printable

# From Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness.
BLUE, SKY, ORANGE, VERMILION = "#0072B2", "#56B4E9", "#E69F00", "#D55E00"
INK, GREY, PALE, BAND = "#1d2430", "#6b7482", "#d9dde3", "#edf1f5"

# Narrow enough that the text can still be read when a phone shrinks the chart to fit.
WIDTH = 5.4
ROW_HEIGHT = 0.27
_LONGEST_LABEL = 24
_DPI = 150
_BASE_FONT = "DejaVu Sans"

_STYLE: dict[Any, Any] = {
    "font.size": 10,
    "text.color": INK,
    "text.parse_math": False,  # "$x$" is a name, not a formula.
    "text.usetex": False,
    "axes.edgecolor": PALE,
    "axes.labelcolor": GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 10,
    "xtick.color": PALE,
    "ytick.color": PALE,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "legend.frameon": False,
    "legend.fontsize": 9,
    "svg.fonttype": "none",  # The browser draws the text, in any script it has a font for.
    "svg.hashsalt": "decklab",
}


@dataclass(frozen=True)
class Chart:
    title: str
    png: bytes
    svg: bytes
    inches: float


def render(title: str, draw: Callable[[], Figure], fonts: Sequence[str]) -> Chart:
    # A glyph that no installed font has becomes a box in the PNG; the page's SVG is unaffected.
    with (
        matplotlib.rc_context({**_STYLE, "font.family": [*fonts, "sans-serif"]}),
        warnings.catch_warnings(),
    ):
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        figure = draw()
        figure.suptitle(title, x=0.01, ha="left", fontsize=11.5, fontweight="bold")
        png, svg = io.BytesIO(), io.BytesIO()
        figure.savefig(png, format="png", dpi=_DPI, metadata={"Software": None})
        figure.set_layout_engine("none")
        figure.savefig(
            svg, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Type", "Format"])
        )
    return Chart(title, png.getvalue(), svg.getvalue(), figure.get_figwidth())


def fonts_for(names: Iterable[str]) -> list[str]:
    """The usual font, then installed ones for the characters that it lacks."""
    fonts = [_BASE_FONT]
    wanted = {ord(character) for name in names for character in label(name)}
    missing = wanted - FT2Font(font_manager.findfont(_BASE_FONT)).get_charmap().keys()
    for font in sorted(font_manager.fontManager.ttflist, key=_font_preference):
        if not missing:
            break
        if font.name not in fonts and "Last Resort" not in font.name:
            covered = missing & FT2Font(font.fname).get_charmap().keys()
            fonts += [font.name] * bool(covered)
            missing -= covered
    return fonts


def _font_preference(font: Any) -> tuple[bool, str]:
    return "Sans" not in font.name, font.name


def label(name: str) -> str:
    text = printable(name)
    if len(text) <= _LONGEST_LABEL:
        return text
    # The end is kept, since that is where an id or a version tells two long names apart.
    return f"{text[: _LONGEST_LABEL - 7]}…{text[-6:]}"


def canvas(height: float, width: float = WIDTH) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(width, height), layout="constrained")
    return figure, figure.add_subplot()


def row_canvas(names: Sequence[str]) -> tuple[Figure, Axes]:
    """A chart with one labelled row for each name, the first on top."""
    figure, axes = canvas(1.15 + ROW_HEIGHT * max(3, len(names)))
    name_rows(axes, names)
    return figure, axes


def name_rows(axes: Axes, names: Sequence[str]) -> None:
    axes.set_yticks(range(len(names)), [label(name) for name in names])
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    axes.grid(axis="y", color=BAND, linewidth=0.8)
    axes.set_axisbelow(True)


def plot_intervals(
    axes: Axes, rows: Sequence[Any], key: str, colours: Sequence[str], scale: float = 1
) -> None:
    """A dot on each row, with a line for its interval."""
    places = range(len(rows))
    lows, highs = ([row[end] * scale for row in rows] for end in ("low", "high"))
    axes.hlines(places, lows, highs, colors=list(colours), linewidth=2)
    axes.scatter([row[key] * scale for row in rows], places, c=list(colours), s=30, zorder=3)


def mark_fair_band(axes: Axes, band: Sequence[float]) -> None:
    axes.axvspan(band[0], band[1], color=BAND, zorder=0)
    axes.axvline(0.5, color=GREY, linewidth=0.8, zorder=1)
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.locator_params(axis="x", nbins=6, steps=[1, 2, 5, 10])
