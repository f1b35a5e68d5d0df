"""`decklab compare`"""

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import click

import decklab
from decklab.cli import options
from decklab.cli.inputs import (
    Changes,
    Overrides,
    chosen_decks,
    names_a_pool,
    open_pool,
    pool_of_decks,
)
from decklab.cli.running import run_and_show
from decklab.errors import InputError, read_each
from decklab.model.pool import Deck, Pool
from decklab.render.terminal import say


@click.command()
@click.argument("old", help="A pool, or a deck.")
@click.argument("new", required=False, help="Another. Without it: OLD with --set.")
@options.pool_option
@options.out_folder
@options.band
@click.option("--check", is_flag=True, help="Exit 1 if a matchup ends up lopsided.")
@options.effort()
@options.only_decks
@options.studying
def compare(
    old: str,
    new: str | None,
    pool: str | None,
    out: Path | None,
    check: bool,
    only: Sequence[str],
    rules: Overrides,
    changes: Changes,
    **keywords: Any,
) -> None:
    """Show what a change did: two pools, two decks, or a pool with and without --set."""
    from decklab.render.comparison import show_comparison

    if new is None and not (changes or rules or check):
        raise InputError("Give a second pool or deck to compare with, or a change with --set.")
    before, after = _sides(old, new, pool, rules, changes)
    field = chosen_decks(after if isinstance(after, Pool) else after.pool, only)
    work = partial(decklab.compare, before, after, decks=field, out=out)
    comparison = run_and_show(work, partial(show_comparison, out=out), **keywords)
    if check and not comparison.passed:
        say("Check failed: a matchup is lopsided, or a deck is not legal.", "red", stderr=True)
        sys.exit(1)


def _sides(
    old: str, new: str | None, pool: str | None, rules: Overrides, changes: Changes
) -> Sequence[Pool | Deck]:
    """`--set` changes the new pool. `--rule` holds for both, unless it is the only change."""
    if new is None or (pool is None and (names_a_pool(old) or names_a_pool(new))):
        before = decklab.load_pool(old, rules=rules if new or changes else None)
        return before, open_pool(new or old, rules, changes)
    cards = open_pool(pool or pool_of_decks([old, new]), rules, changes)
    return read_each(cards.deck, [old, new])
