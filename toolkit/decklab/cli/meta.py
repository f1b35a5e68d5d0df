"""`decklab meta`"""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import click

import decklab
from decklab.cli import options
from decklab.cli.inputs import Changes, Overrides, chosen_decks, open_pool
from decklab.cli.running import run_and_show
from decklab.errors import InputError
from decklab.model.escaping import file_stem


@click.command()
@options.pool_argument
@options.out_folder
@options.size
@options.effort()
@options.only_decks
@options.studying
def meta(
    pool: str,
    out: Path | None,
    only: Sequence[str],
    agent: Sequence[str] | None,
    rules: Overrides,
    changes: Changes,
    **keywords: Any,
) -> None:
    """Find the decks that players would end up with. Writes a pool, by default POOL-meta."""
    from decklab.render.meta import show_meta

    cards = open_pool(pool, rules, changes)
    out = out or Path(f"{file_stem(cards.name)}-meta")
    if agent and len(agent) > 1:
        raise InputError("meta makes new decks as it goes, so it takes one agent for all.")
    work = partial(decklab.meta, cards, decks=chosen_decks(cards, only), out=out)
    run_and_show(work, partial(show_meta, out=out), agent=agent and agent[0], **keywords)
