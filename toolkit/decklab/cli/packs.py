"""`decklab packs`"""

from pathlib import Path
from typing import Annotated

from typer import Option

import decklab
from decklab.cli import options
from decklab.cli.inputs import open_pool
from decklab.render.terminal import print_json


def packs(
    pool: options.Pool,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Write the list of cards here.")
    ] = None,
    rules: options.Rules = None,
    changes: options.Changes = None,
    seed: Annotated[int, Option(metavar="N", help="Each seed gives another player's packs.")] = 0,
    as_json: options.AsJson = False,
) -> None:
    """Open one player's packs for a sealed event, as a list that --owned reads."""
    from decklab.api.command_lines import command_line, pool_words
    from decklab.render.packs import show_packs

    cards = open_pool(pool, rules, changes)
    result = decklab.packs(cards, seed=seed, out=out)
    if as_json:
        print_json(result.to_dict())
        return
    size = result.figures.deck_size
    building = command_line("build", *pool_words(cards), "--owned", out, "--size", size)
    show_packs(result.figures, out, building)
