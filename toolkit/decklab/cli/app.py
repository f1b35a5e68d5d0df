"""The `decklab` command: its subcommands, and how each kind of failure ends."""

import logging
import os
import sys
from typing import Any

import click

from decklab.cli import build, compare, init, matchup, meta, replay, report, tune, validate, watch
from decklab.errors import DecklabError, IllegalDeckError
from decklab.render.terminal import WarningHandler, complain
from decklab.version import __version__

NEGATIVE_VERDICT, BAD_INPUT, INTERRUPTED = 1, 2, 130

_COMMANDS = [
    init.init,
    validate.validate,
    matchup.matchup,
    replay.replay,
    report.report,
    build.build,
    meta.meta,
    compare.compare,
    tune.tune,
    watch.watch,
]


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        """In the order of a designer's work, not of the alphabet."""
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            sys.exit(INTERRUPTED)
        except DecklabError as error:
            complain(error.problems)
            sys.exit(NEGATIVE_VERDICT if isinstance(error, IllegalDeckError) else BAD_INPUT)


@click.group(
    cls=_Commands, commands=_COMMANDS, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(__version__, message="%(prog)s %(version)s")
def app() -> None:
    """Check decks, play matchups and balance a trading-card game."""


def main() -> None:
    # Linear algebra here is tiny, and OpenBLAS's idle threads would compete with the engine's.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    logging.getLogger("decklab").handlers = [WarningHandler()]
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    app(prog_name="decklab")
