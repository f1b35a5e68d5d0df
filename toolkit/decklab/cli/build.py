"""`decklab build`"""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

import decklab
from decklab.cli import options
from decklab.cli.running import run_and_show
from decklab.render.build import show_build


def build(
    pool: options.PoolArgument,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the deck list here.")
    ] = None,
    against: Annotated[
        list[str] | None,
        typer.Option(
            "--against", "--deck", metavar="DECK", help="The field. Default: the pool's decks."
        ),
    ] = None,
    start: Annotated[
        str | None, typer.Option("--from", metavar="DECK", help="Improve this deck.")
    ] = None,
    max_swaps: Annotated[
        int | None, typer.Option(metavar="N", help="Bring in at most this many cards.")
    ] = None,
    colours: Annotated[
        list[str] | None,
        typer.Option("--colour", "--color", metavar="COLOUR", help="Use only these colours."),
    ] = None,
    size: options.Size = None,
    keep: Annotated[
        list[str] | None, typer.Option(metavar="CARD", help="The deck must hold this card.")
    ] = None,
    ban: Annotated[
        list[str] | None, typer.Option(metavar="CARD", help="The deck may not hold this card.")
    ] = None,
    owned: Annotated[
        str | None, typer.Option(metavar="FILE", help="Use only the cards on this list.")
    ] = None,
    effort: options.Effort = "standard",
    agent: options.Agents = None,
    rule: options.RuleOptions = None,
    changes: options.Changes = None,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
    as_json: options.AsJson = False,
) -> None:
    """Build the strongest deck against a field."""
    cards = options.open_pool(pool, rule, changes)
    work = partial(
        decklab.build,
        cards,
        against=options.chosen_decks(cards, against),
        start=cards.deck(start) if start else None,
        colours=colours or [],
        size=size,
        keep=keep or [],
        ban=ban or [],
        owned=cards.deck(owned) if owned else None,
        max_swaps=max_swaps,
        out=out,
        effort=effort,
        seed=seed,
        agent=options.agent_names(agent),
        jobs=jobs,
        cluster=cluster,
    )
    run_and_show(work, partial(show_build, out=out), as_json)
