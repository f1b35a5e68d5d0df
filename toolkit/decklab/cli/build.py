"""`decklab build`"""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option

import decklab
from decklab.cli import options
from decklab.cli.inputs import chosen_decks, open_pool
from decklab.cli.options import Names
from decklab.cli.running import run_and_show


def build(
    pool: options.Pool,
    out: Annotated[Path | None, Option(metavar="FILE", help="Write the deck list here.")] = None,
    against: Annotated[
        Names,
        Option("--against", "--deck", metavar="DECK", help="The field. Default: the pool's decks."),
    ] = None,
    start: Annotated[
        str | None, Option("--from", metavar="DECK", help="Improve this deck.")
    ] = None,
    max_swaps: Annotated[
        int | None, Option(metavar="N", help="Bring in at most this many cards.")
    ] = None,
    colours: Annotated[
        Names, Option("--colour", "--color", metavar="COLOUR", help="Use only these colours.")
    ] = None,
    size: options.Size = None,
    keep: Annotated[Names, Option(metavar="CARD", help="The deck must hold this card.")] = None,
    ban: Annotated[Names, Option(metavar="CARD", help="The deck may not hold this card.")] = None,
    owned: options.Owned = None,
    effort: options.Effort = "standard",
    agent: options.Agents = None,
    practice: options.StudyPractice = None,
    rules: options.Rules = None,
    changes: options.Changes = None,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
    as_json: options.AsJson = False,
) -> None:
    """Build the strongest deck against a field."""
    from decklab.render.build import show_build

    cards = open_pool(pool, rules, changes)
    work = partial(
        decklab.build,
        cards,
        against=chosen_decks(cards, against),
        start=cards.deck(start) if start else None,
        max_swaps=max_swaps,
        colours=colours or (),
        size=size,
        keep=keep or (),
        ban=ban or (),
        owned=cards.deck(owned) if owned else None,
        out=out,
    )
    playing = options.playing(agent, practice, seed, jobs, cluster)
    run_and_show(work, partial(show_build, out=out), as_json, effort=effort, **playing)
