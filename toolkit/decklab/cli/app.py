"""The `decklab` command: its subcommands, and how each kind of failure ends."""

import io
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NoReturn

import click

from decklab.cli import (
    build,
    compare,
    init,
    limited,
    matchup,
    meta,
    packs,
    replay,
    report,
    studio,
    tune,
    validate,
    watch,
)
from decklab.errors import DecklabError, IllegalDeckError
from decklab.render.terminal import WarningHandler, complain, say
from decklab.version import __version__

NEGATIVE_VERDICT, BAD_INPUT, INTERRUPTED, READER_GONE = 1, 2, 130, 141

_COMMANDS = [
    init.init,
    studio.studio,
    validate.validate,
    matchup.matchup,
    replay.replay,
    report.report,
    build.build,
    meta.meta,
    compare.compare,
    tune.tune,
    watch.watch,
    packs.packs,
    limited.sealed,
    limited.draft,
]


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        """In the order of a designer's work, not of the alphabet."""
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        with _ending_on_failure():  # Or click would give some failures the status 1.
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
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()  # If closed.
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    with _ending_on_failure():
        app(prog_name="decklab")
