"""The former home of `render.terminal` and `cli.running`."""

from decklab.cli.running import run_and_show
from decklab.render.terminal import (
    complain,
    interval,
    percent,
    points,
    points_interval,
    print_table,
    say,
)

__all__ = [
    "complain",
    "interval",
    "percent",
    "points",
    "points_interval",
    "print_table",
    "run_and_show",
    "say",
]
