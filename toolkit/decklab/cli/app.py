"""The `decklab` command: its subcommands, and how each kind of failure ends."""

import io
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup

from decklab.cli import (
    build,
    check_game,
    compare,
    cost,
    init,
    limited,
    matchup,
    meta,
    packs,
    replay,
    report,
    studio,
    trust,
    tune,
    validate,
    watch,
)
from decklab.errors import DecklabError, IllegalDeckError
from decklab.render.terminal import WarningHandler, complain, say
from decklab.version import __version__

NEGATIVE_VERDICT, BAD_INPUT, INTERRUPTED, READER_GONE = 1, 2, 130, 141


class _Command(TyperCommand):
    """Help shows an argument as the manual does. typer would add braces and its Python type."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return ["[OPTIONS]", *(name for name, _ in self._arguments())]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        options = [at for at in self.get_params(ctx) if not isinstance(at, TyperArgument)]
        records = [record for option in options if (record := option.get_help_record(ctx))]
        for heading, rows in ("Arguments", self._arguments()), ("Options", records):
            with formatter.section(heading):
                formatter.write_dl(rows)

    def _arguments(self) -> list[tuple[str, str]]:
        return [
            (f"{at.metavar}", f"{at.help}") for at in self.params if isinstance(at, TyperArgument)
        ]


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        with _ending_on_failure():  # Or typer would give a closed pipe the status 1.
            return super().invoke(ctx)


@contextmanager
def _ending_on_failure() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except DecklabError as error:
        complain(error.problems)
        sys.exit(NEGATIVE_VERDICT if isinstance(error, IllegalDeckError) else BAD_INPUT)
    except BrokenPipeError:
        _exit_without_flushing(READER_GONE)
    except OSError as error:
        # Files have messages of their own, so this is standard output or standard error.
        with suppress(OSError):
            say(f"Cannot write the output: {error.strerror}.", "red", stderr=True)
        _exit_without_flushing(BAD_INPUT)


def _exit_without_flushing(status: int) -> NoReturn:
    """Python would try the unwritten text again, and exit with a status of its own."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    for stream in (sys.stdout, sys.stderr):
        os.dup2(nowhere, stream.fileno())
    sys.exit(status)


app = typer.Typer(
    cls=_Commands,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["--help", "-h"]},
)
# In the order of a designer's work.
for command in (
    *(init.init, trust.trust, studio.studio, validate.validate, check_game.check_game),
    *(
        matchup.matchup,
        replay.replay,
        report.report,
        build.build,
        meta.meta,
        compare.compare,
        cost.cost,
        tune.tune,
        watch.watch,
    ),
    *(packs.packs, limited.sealed, limited.draft),
):
    app.command(cls=_Command)(command)


def _show_version(wanted: bool) -> None:
    if wanted:
        say(f"decklab {__version__}")
        raise typer.Exit


@app.callback()
def _decklab(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Check decks, play matchups and balance a trading-card game."""


def main() -> None:
    # Linear algebra here is tiny, and OpenBLAS's idle threads would compete with the engine's.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    logging.getLogger("decklab").handlers = [WarningHandler()]
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()  # If closed.
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    with _ending_on_failure():
        app(prog_name="decklab")
