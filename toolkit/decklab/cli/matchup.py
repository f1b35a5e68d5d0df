"""`decklab matchup`"""

from collections.abc import Sequence
from functools import partial
from typing import Any

import click

import decklab
from decklab.cli import options
from decklab.cli.inputs import Changes, Overrides, open_decks
from decklab.cli.running import run_and_show


@click.command()
@options.deck_arguments
@options.pool_option
@options.integer("--games", help="How many games. Default: 10,000.")
@click.option(
    "--margin",
    type=float,
    metavar="POINTS",
    help="Play enough games for plus or minus this many points.",
)
@click.option("--out", metavar="DIR", help="Store every game here, as Parquet.")
@click.option(
    "--second-opinion/--no-second-opinion",
    default=False,
    help="Ask a deeper player too, for up to 2,000 games. Default: off.",
)
@options.match_players
@options.running
def matchup(
    decks: Sequence[str],
    pool: str | None,
    rules: Overrides,
    changes: Changes,
    **keywords: Any,
) -> None:
    """Play decks against each other and say which is stronger."""
    from decklab.render.matchup import show_matchup

    work = partial(decklab.matchup, open_decks(decks, pool, rules, changes))
    run_and_show(work, show_matchup, **keywords)
