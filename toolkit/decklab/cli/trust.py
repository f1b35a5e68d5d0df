"""`decklab trust`"""

from typing import Annotated

from typer import Option

import decklab
from decklab.cli import options
from decklab.render.terminal import say


def trust(
    pool: options.Pool,
    revoke: Annotated[bool, Option("--revoke", help="Trust it no longer.")] = False,
) -> None:
    """Let the game.py in a pool's folder run. It can do anything that you can."""
    folder = decklab.trust(pool, revoke=revoke)
    say(f"The game.py in {folder} {'will no longer' if revoke else 'may now'} run.")
