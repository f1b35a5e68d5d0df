"""`decklab tune`"""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

import decklab
from decklab.cli import options
from decklab.cli.running import run_and_show
from decklab.model.escaping import file_stem
from decklab.render.tune import show_tune


def tune(
    pool: options.PoolArgument,
    out: options.OutFolder = None,
    band: options.Band = "45-55",
    lock: Annotated[
        list[str] | None, typer.Option(metavar="CARD", help="Leave this card as it is.")
    ] = None,
    unlock: Annotated[
        list[str] | None,
        typer.Option(metavar="CARD", help="Allow changes to a card that starts in play."),
    ] = None,
    effort: options.Effort = "standard",
    only: options.OnlyDecks = None,
    agent: options.Agents = None,
    rule: options.RuleOptions = None,
    changes: options.Changes = None,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
    as_json: options.AsJson = False,
) -> None:
    """Find the smallest change that balances the decks. Writes a pool, by default POOL-tuned."""
    cards = options.open_pool(pool, rule, changes)
    out = out or Path(f"{file_stem(cards.name)}-tuned")
    work = partial(
        decklab.tune,
        cards,
        decks=options.chosen_decks(cards, only),
        band=options.parse_band(band),
        lock=lock or [],
        unlock=unlock or [],
        out=out,
        effort=effort,
        seed=seed,
        agent=options.agent_names(agent),
        jobs=jobs,
        cluster=cluster,
    )
    tuned = run_and_show(work, partial(show_tune, out=out), as_json)
    raise typer.Exit(0 if tuned.reached else 1)
