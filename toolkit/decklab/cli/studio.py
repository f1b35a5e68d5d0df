"""`decklab studio`"""

from functools import partial
from typing import Annotated

from typer import Argument, Option

import decklab
from decklab.cli import options
from decklab.formats.assignments import parse_assignments


def studio(
    pool: Annotated[
        str | None,
        Argument(
            metavar="[POOL]",
            help="A pool folder, a card file, or a bundled pool's name. Default: the start page.",
        ),
    ] = None,
    port: Annotated[
        int, Option(metavar="N", help="The port to listen on. 0 takes any that is free.")
    ] = 0,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
    effort: Annotated[
        str, Option(metavar="quick|standard|deep", help="For advice, swaps and completing a deck.")
    ] = "quick",
    rules: options.Rules = None,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
) -> None:
    """Edit cards and rules, build decks and play, in a browser. Ctrl-C stops it."""
    serve = partial(decklab.studio, pool, port=port, browser=not no_browser, effort=effort)
    serve(rules=parse_assignments(rules or []), seed=seed, jobs=jobs, cluster=cluster)
