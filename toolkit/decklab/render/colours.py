"""The colours that mean one thing in every chart and page."""

from collections.abc import Iterable
from itertools import cycle

# From Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness.
BLUE, SKY, ORANGE, VERMILION = "#0072B2", "#56B4E9", "#E69F00", "#D55E00"
INK, GREY, PALE, BAND = "#1d2430", "#6b7482", "#d9dde3", "#edf1f5"

# From Paul Tol's muted palette. None is the red of "too strong" or the blue of "too weak".
_FOR_DECKS = (
    "#332288",
    "#117733",
    "#AA4499",
    "#999933",
    "#44AA99",
    "#882255",
    "#CC6677",
    "#555555",
)


def deck_colours(names: Iterable[str]) -> dict[str, str]:
    return dict(zip(names, cycle(_FOR_DECKS)))
