"""`decklab studio`"""

from typing import Any

import click

import decklab
from decklab.cli import options


@click.command()
@options.pool_argument
@options.integer("--port", default=0, help="The port to listen on. 0 takes any that is free.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@options.effort(default="quick", help="For advice, swaps and completing a deck.")
@options.rules
@options.seed
@options.workers
def studio(pool: str, no_browser: bool, **keywords: Any) -> None:
    """Edit a pool, build decks and play, in a browser. Ctrl-C stops it."""
    decklab.studio(pool, browser=not no_browser, **keywords)
