"""`decklab sealed` and `decklab draft`"""

from functools import partial
from pathlib import Path
from typing import Any

import click

import decklab
from decklab.cli import options
from decklab.cli.inputs import Changes, Overrides, open_pool
from decklab.cli.running import run_and_show
from decklab.model.escaping import file_stem


@click.command()
@options.pool_argument
@options.out_folder
@options.effort()
@options.studying
def sealed(**keywords: Any) -> None:
    """Simulate sealed events, and write a page, by default into reports/POOL-sealed."""
    _hold("sealed", **keywords)


@click.command()
@options.pool_argument
@options.out_folder
@options.integer("--players", default=8, help="How many sit at the table.")
@options.effort()
@options.studying
def draft(**keywords: Any) -> None:
    """Simulate drafts, and write a page, by default into reports/POOL-draft."""
    _hold("draft", **keywords)


def _hold(
    kind: str, pool: str, out: Path | None, rules: Overrides, changes: Changes, **keywords: Any
) -> None:
    from decklab.render.limited import show_limited

    cards = open_pool(pool, rules, changes)
    out = out or Path("reports", f"{file_stem(cards.name)}-{kind}")
    work = partial(getattr(decklab, kind), cards, out=out)
    run_and_show(work, partial(show_limited, out=out), **keywords)
