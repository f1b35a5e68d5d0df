"""`decklab packs`"""

from pathlib import Path

import click

import decklab
from decklab.cli import options
from decklab.cli.inputs import Changes, Overrides, open_pool
from decklab.render.terminal import print_json


@click.command()
@options.pool_argument
@click.option("--out", type=options.PATH, metavar="FILE", help="Write the list of cards here.")
@options.rules_and_changes
@options.integer("--seed", default=0, help="Each seed gives another player's packs.")
@options.as_json
def packs(
    pool: str, out: Path | None, rules: Overrides, changes: Changes, seed: int, as_json: bool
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
