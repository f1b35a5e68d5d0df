"""The `decklab` command: its subcommands, and how each kind of failure ends."""

import logging
import os
import sys
from typing import Annotated

import typer

from decklab.cli import build, compare, init, matchup, meta, replay, report, tune, validate, watch
from decklab.errors import DecklabError, IllegalDeckError
from decklab.render.terminal import WarningHandler, complain
from decklab.version import __version__

NEGATIVE_VERDICT, BAD_INPUT, INTERRUPTED = 1, 2, 130

app = typer.Typer(
    help="Check decks, play matchups and balance a trading-card game.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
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
):
    app.command()(command)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"decklab {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def main() -> None:
    # Linear algebra here is tiny, and OpenBLAS's idle threads would compete with the engine's.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # typer checks options with pydantic, which would search every installed package for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    logging.getLogger("decklab").handlers = [WarningHandler()]
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="decklab")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except DecklabError as error:
        complain(error.problems)
        sys.exit(NEGATIVE_VERDICT if isinstance(error, IllegalDeckError) else BAD_INPUT)
