"""`decklab matchup`"""

from functools import partial
from typing import Annotated

import typer

import decklab
from decklab.cli import options
from decklab.cli.running import run_and_show
from decklab.render.matchup import show_matchup


def matchup(
    decks: options.DeckArguments,
    pool: options.PoolOption = None,
    games: Annotated[
        int | None, typer.Option(metavar="N", help="How many games. Default: 10,000.")
    ] = None,
    margin: Annotated[
        float | None,
        typer.Option(
            metavar="POINTS", help="Play enough games for plus or minus this many points."
        ),
    ] = None,
    out: Annotated[
        str | None, typer.Option(metavar="DIR", help="Store every game here, as Parquet.")
    ] = None,
    agent: options.Agents = None,
    rule: options.RuleOptions = None,
    changes: options.Changes = None,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
    as_json: options.AsJson = False,
) -> None:
    """Play decks against each other and say which is stronger."""
    players = options.open_decks(decks, pool, rule, changes)
    work = partial(
        decklab.matchup,
        players,
        games=games,
        margin=margin,
        seed=seed,
        agent=options.agent_names(agent),
        jobs=jobs,
        cluster=cluster,
        out=out,
    )
    run_and_show(work, show_matchup, as_json)
