"""`decklab matchup`"""

from functools import partial
from typing import Annotated

from typer import Option

import decklab
from decklab.cli import options
from decklab.cli.inputs import open_decks
from decklab.cli.running import run_and_show


def matchup(
    decks: options.Decks,
    pool: options.PoolOfDecks = None,
    games: Annotated[
        int | None, Option(metavar="N", help="How many games. Default: 10,000.")
    ] = None,
    margin: Annotated[
        float | None,
        Option(metavar="POINTS", help="Play enough games for plus or minus this many points."),
    ] = None,
    out: Annotated[
        str | None, Option(metavar="DIR", help="Store every game here, as Parquet.")
    ] = None,
    second_opinion: Annotated[
        bool, Option(help="Ask a deeper player too, for up to 2,000 games.")
    ] = False,
    agent: options.Agents = None,
    practice: options.Practice = 0,
    rules: options.Rules = None,
    changes: options.Changes = None,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
    as_json: options.AsJson = False,
) -> None:
    """Play decks against each other and say which is stronger."""
    from decklab.render.matchup import show_matchup

    players = open_decks(decks, pool, rules, changes)
    work = partial(decklab.matchup, players, games=games, margin=margin, out=out)
    playing = options.playing(agent, practice, seed, jobs, cluster)
    run_and_show(work, show_matchup, as_json, second_opinion=second_opinion, **playing)
