"""`decklab validate`"""

import sys
from collections.abc import Sequence

import click

import decklab
from decklab.cli import options
from decklab.cli.inputs import (
    Changes,
    Overrides,
    can_only_be_a_pool,
    open_pool,
    pool_of_decks,
    read_decks,
)
from decklab.render.terminal import print_json


@click.command()
@click.argument(
    "decks", nargs=-1, metavar="[DECK]...", help="Deck files, decks of the pool, or - for stdin."
)
@options.pool_option
@options.owned
@options.rules_and_changes
@options.only_decks
@options.as_json
def validate(
    decks: Sequence[str],
    pool: str | None,
    owned: str | None,
    rules: Overrides,
    changes: Changes,
    only: Sequence[str],
    as_json: bool,
) -> None:
    """Check decks. With none, check the pool and all its decks, and read its cards back."""
    from decklab.render.validation import show_validation

    names = [*decks, *only]
    if pool is None and names and can_only_be_a_pool(names[0]):
        pool = names.pop(0)
    cards = open_pool(pool or pool_of_decks(names), rules, changes)
    collection = cards.deck(owned) if owned else None
    result = decklab.validate(cards, read_decks(cards, names) or None, owned=collection)
    if as_json:
        print_json(result.to_dict())
    else:
        show_validation(result.figures, with_cards=not names)
    sys.exit(0 if result.legal else 1)
