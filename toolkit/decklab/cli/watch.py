"""`decklab watch`"""

from collections.abc import Sequence
from typing import Any

import click

import decklab
from decklab.cli import options
from decklab.errors import DecklabError
from decklab.render.terminal import complain, print_json, say


@click.command()
@options.pool_argument
@options.band
@options.effort(default="quick")
@options.only_decks
@options.studying
def watch(pool: str, only: Sequence[str], as_json: bool, **keywords: Any) -> None:
    """On every save of a pool's files, show what changed and what it did."""
    from decklab.render.comparison import show_comparison

    saves = decklab.watch(pool, decks=only, **keywords)
    say(f"Watching {pool}. Save a change, or press Ctrl-C to stop.", stderr=True)
    for save in saves:
        if isinstance(save, DecklabError):
            complain(save.problems)
            say("Still watching. The next save is compared with the last good one.", stderr=True)
        elif as_json:
            print_json(save.to_dict(), indent=None)
        else:
            say()
            show_comparison(save.figures)
