"""`decklab check-game`"""

from typing import Annotated

from typer import Exit, Option

import decklab
from decklab.cli import options
from decklab.cli.inputs import open_pool, read_decks
from decklab.render.terminal import print_json


def check_game(
    pool: options.Pool,
    games: Annotated[int, Option(metavar="N", help="How many games to play.")] = 5_000,
    only: options.OnlyDecks = None,
    rules: options.Rules = None,
    changes: options.Changes = None,
    seed: options.Seed = 0,
    as_json: options.AsJson = False,
) -> None:
    """Play random games under every check, and list what never came into play."""
    from decklab.render.check_game import show_check

    cards = open_pool(pool, rules, changes)
    result = decklab.check_game(
        cards, read_decks(cards, only or []) or None, games=games, seed=seed
    )
    if as_json:
        print_json(result.to_dict())
    else:
        show_check(result.figures)
    raise Exit(0 if result.passed else 1)
