"""`decklab tune`"""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

import decklab
from decklab.cli import options
from decklab.cli.inputs import chosen_decks, open_pool
from decklab.cli.options import Names
from decklab.cli.running import run_and_show
from decklab.model.escaping import file_stem


def tune(
    pool: options.Pool,
    out: options.OutFolder = None,
    band: options.Band = None,
    length: Annotated[
        str | None,
        Option(metavar="LOW-HIGH", help="The turns that a game should last. Default: the pool's."),
    ] = None,
    goal: Annotated[
        Names,
        Option(
            "--goal",
            metavar="GOAL",
            help="What to balance: matchups (default), cards, seats, length or meta.",
        ),
    ] = None,
    players: Annotated[int, Option(metavar="N", help="The players in each game: 2 or 3.")] = 2,
    free: Annotated[
        Names, Option("--only", metavar="CARD|COLUMN=VALUE", help="Change no other cards.")
    ] = None,
    only_stat: Annotated[
        Names, Option(metavar="NAME", help="Change no other stats. Repeatable.")
    ] = None,
    max_change: Annotated[
        int | None, Option(metavar="POINTS", help="The most that one card may change by.")
    ] = None,
    lock: Annotated[
        Names, Option(metavar="CARD|CARD.STAT", help="Leave this card, or this stat, as it is.")
    ] = None,
    unlock: Annotated[
        Names, Option(metavar="CARD", help="Free a card that is locked, or starts in play.")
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
    """Find the smallest change that balances the decks. Writes a pool, by default POOL-tuned."""
    from decklab.render.tune import show_tune

    cards = open_pool(pool, rules, changes)
    out = out or Path(f"{file_stem(cards.name)}-tuned")
    work = partial(
        decklab.tune,
        cards,
        decks=chosen_decks(cards, only),
        band=options.parse_band(band),
        length=options.parse_length(length),
        goals=goal or ["matchups"],
        players=players,
        only=free or (),
        only_stats=only_stat or (),
        max_change=max_change,
        lock=lock or (),
        unlock=unlock or (),
        out=out,
    )
    playing = options.playing(agent, practice, seed, jobs, cluster)
    tuned = run_and_show(work, partial(show_tune, out=out), as_json, effort=effort, **playing)
    raise Exit(0 if tuned.reached else 1)
