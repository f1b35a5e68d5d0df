"""`decklab validate`"""

from pathlib import Path
from typing import Annotated

import typer

import decklab
from decklab.cli import options
from decklab.cli.guessing import pool_of_decks
from decklab.formats.files import is_folder
from decklab.games.bundled import bundled_pools
from decklab.render.terminal import print_json
from decklab.render.validation import show_validation


def validate(
    decks: Annotated[
        list[str] | None,
        typer.Argument(metavar="[DECK]...", help="Deck files, decks of the pool, or - for stdin."),
    ] = None,
    pool: options.PoolOption = None,
    rule: options.RuleOptions = None,
    changes: options.Changes = None,
    only: options.OnlyDecks = None,
    as_json: options.AsJson = False,
) -> None:
    """Check decks. With none, check the pool and all its decks."""
    names = [*(decks or []), *(only or [])]
    if pool is None and names and (is_folder(Path(names[0])) or names[0] in bundled_pools()):
        pool = names.pop(0)
    cards = options.open_pool(pool or pool_of_decks(names), rule, changes)
    result = decklab.validate(cards, options.read_decks(cards, names) if names else None)
    if as_json:
        print_json(result.to_dict())
    else:
        show_validation(result.figures)
    raise typer.Exit(0 if result.legal else 1)
