"""`decklab matchup`"""

from collections.abc import Sequence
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
@options.playing
def matchup(
    decks: Sequence[str], pool: str | None, rules: Overrides, changes: Changes, **keywords: Any
) -> None:
    """Play decks against each other and say which is stronger."""
    from decklab.render.matchup import show_matchup

    players = open_decks(decks, pool, rules, changes)
    run_and_show(decklab.matchup, show_matchup, decks=players, **keywords)
