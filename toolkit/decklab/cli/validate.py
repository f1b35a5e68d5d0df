"""`decklab validate`"""

from typing import Annotated

from typer import Argument, Exit

import decklab
from decklab.cli import options
from decklab.cli.inputs import can_only_be_a_pool, open_pool, pool_of_decks, read_decks
from decklab.cli.options import Names
from decklab.render.terminal import print_json


def validate(
    decks: Annotated[
        Names, Argument(metavar="[DECK]...", help="Deck files, decks of the pool, or - for stdin.")
    ] = None,
    pool: options.PoolOfDecks = None,
    owned: options.Owned = None,
    rules: options.Rules = None,
    changes: options.Changes = None,
    only: options.OnlyDecks = None,
    as_json: options.AsJson = False,
) -> None:
    """Check decks. With none, check the pool and all its decks, and read its texts back."""
    from decklab.render.validation import show_validation

    names = (decks or []) + (only or [])
    if pool is None and names and can_only_be_a_pool(names[0]):
        pool = names.pop(0)
    cards = open_pool(pool or pool_of_decks(names), rules, changes)
    collection = cards.deck(owned) if owned else None
    result = decklab.validate(cards, read_decks(cards, names) or None, owned=collection)
    if as_json:
        print_json(result.to_dict())
    else:
        show_validation(result.figures, with_cards=not names)
    raise Exit(0 if result.legal else 1)
