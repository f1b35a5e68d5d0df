"""`decklab tune`"""

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import click

import decklab
from decklab.cli import options
from decklab.cli.inputs import Changes, Overrides, chosen_decks, open_pool
from decklab.cli.running import run_and_show
from decklab.model.escaping import file_stem


@click.command()
@options.pool_argument
@options.out_folder
@options.band
@options.repeated(
    "--goal",
    "goals",
    default=["matchups"],
    metavar="GOAL",
    help="What to balance: matchups (default), cards or seats.",
)
@options.integer("--players", default=2, help="The players in each game: 2 (default) or 3.")
@options.repeated("--only", "free", metavar="CARD|COLUMN=VALUE", help="Change no other cards.")
@options.integer("--max-change", metavar="POINTS", help="The most that one card may change by.")
@options.repeated("--lock", metavar="CARD", help="Leave this card as it is.")
@options.repeated("--unlock", metavar="CARD", help="Allow changes to a card that starts in play.")
@options.effort()
@options.only_decks
@options.studying
def tune(
    pool: str,
    out: Path | None,
    only: Sequence[str],
    free: Sequence[str],
    rules: Overrides,
    changes: Changes,
    **keywords: Any,
) -> None:
    """Find the smallest change that balances the decks. Writes a pool, by default POOL-tuned."""
    from decklab.render.tune import show_tune

    cards = open_pool(pool, rules, changes)
    out = out or Path(f"{file_stem(cards.name)}-tuned")
    work = partial(decklab.tune, cards, decks=chosen_decks(cards, only), only=free, out=out)
    tuned = run_and_show(work, partial(show_tune, out=out), **keywords)
    sys.exit(0 if tuned.reached else 1)
