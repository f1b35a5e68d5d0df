"""`decklab build`"""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import click

import decklab
from decklab.cli import options
from decklab.cli.inputs import Changes, Overrides, chosen_decks, open_pool
from decklab.cli.running import run_and_show


@click.command()
@options.pool_argument
@click.option("--out", type=options.PATH, metavar="FILE", help="Write the deck list here.")
@options.repeated(
    "--against", "--deck", metavar="DECK", help="The field. Default: the pool's decks."
)
@click.option("--from", "start", metavar="DECK", help="Improve this deck.")
@options.integer("--max-swaps", help="Bring in at most this many cards.")
@options.repeated(
    "--colour", "--color", "colours", metavar="COLOUR", help="Use only these colours."
)
@options.size
@options.repeated("--keep", metavar="CARD", help="The deck must hold this card.")
@options.repeated("--ban", metavar="CARD", help="The deck may not hold this card.")
@options.owned
@options.effort()
@options.studying
def build(
    pool: str,
    out: Path | None,
    against: Sequence[str],
    start: str | None,
    owned: str | None,
    rules: Overrides,
    changes: Changes,
    **keywords: Any,
) -> None:
    """Build the strongest deck against a field."""
    from decklab.render.build import show_build

    cards = open_pool(pool, rules, changes)
    field = chosen_decks(cards, against)
    first, collection = (cards.deck(name) if name else None for name in (start, owned))
    work = partial(decklab.build, cards, against=field, start=first, owned=collection, out=out)
    run_and_show(work, partial(show_build, out=out), **keywords)
