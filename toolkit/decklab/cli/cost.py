"""`decklab cost`"""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import decklab
from decklab.cli import options
from decklab.cli.inputs import chosen_decks, open_pool
from decklab.cli.running import run_and_show
from decklab.errors import InputError

_STAT_HELP = (
    "A stat, or a number in the card's text, such as damage. "
    "Default: its cost, or else the number that matters most."
)


def cost(
    pool: options.Pool,
    card: Annotated[str, Argument(metavar="CARD", help="A card's name or id.")],
    stat: Annotated[str | None, Option(metavar="NAME", help=_STAT_HELP)] = None,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Write the chart, as .png or .svg.")
    ] = None,
    effort: options.Effort = "standard",
    only: options.OnlyDecks = None,
    agent: options.Agents = None,
    practice: options.StudyPractice = None,
    rules: options.Rules = None,
    changes: options.Changes = None,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
    as_json: options.AsJson = False,
) -> None:
    """Find what a card should cost, by playing it at each value."""
    from decklab.render.cost import show_cost

    cards = open_pool(pool, rules, changes)
    if agent and len(agent) > 1:
        raise InputError("cost makes new decks as it goes, so it takes one agent for all.")
    work = partial(decklab.cost, cards, card, stat=stat, decks=chosen_decks(cards, only), out=out)
    playing = options.playing(agent and agent[0], practice, seed, jobs, cluster)
    run_and_show(work, partial(show_cost, out=out), as_json, effort=effort, **playing)
