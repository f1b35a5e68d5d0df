"""`decklab report`"""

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
from decklab.render.terminal import say


@click.command()
@options.pool_argument
@options.out_folder
@options.effort()
@options.only_decks
@options.studying
def report(
    pool: str,
    out: Path | None,
    only: Sequence[str],
    rules: Overrides,
    changes: Changes,
    **keywords: Any,
) -> None:
    """Write a balance report, by default into reports/POOL."""
    from decklab.render.report import show_report

    cards = open_pool(pool, rules, changes)
    out = out or Path("reports", file_stem(cards.name))
    work = partial(decklab.balance_report, cards, decks=chosen_decks(cards, only), out=out)
    try:
        run_and_show(work, partial(show_report, out=out), **keywords)
    except KeyboardInterrupt:
        say(f"Stopped. Run the same command to go on from the games kept in {out}.", stderr=True)
        raise
